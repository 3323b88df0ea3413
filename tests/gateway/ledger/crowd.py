"""Many processes that send through one ledger, and are killed at random moments or left to finish.

python -m tests.gateway.ledger.crowd HOME PROCESSES CALLS [kill]
"""

import multiprocessing
import random
import sys
import time

from gateway import Call, Gateway

# Forked, so that the detectors are loaded once.
processes = multiprocessing.get_context("fork")


def work(home, number, calls, under_way):
    with Gateway(home) as gateway:
        session = gateway.session(f"s{number % 3}")
        for call in range(calls):
            verdict = session.before(Call("bash", {"command": f"make é{'x' * call} JOB={number}"}, "/srv/shop"))
            assert verdict.judged_by == "jev", verdict.reasons
            under_way.send(None)


def main(home, count, calls, kill=None):
    import httpx  # noqa: F401

    Gateway(home, offline=True).warm_up()
    chance, crowd = random.Random(0), []
    for number in range(int(count)):
        started, under_way = processes.Pipe(duplex=False)
        crowd.append((processes.Process(target=work, args=(home, number, int(calls), under_way)), started))
        crowd[-1][0].start()
    for process, started in crowd:
        if kill:
            started.poll(30)
            time.sleep(chance.uniform(0, 0.03))
            process.kill()
        process.join()
    sys.exit(any(process.exitcode != (-9 if kill else 0) for process, _ in crowd))


if __name__ == "__main__":
    main(*sys.argv[1:])
