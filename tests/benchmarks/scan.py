"""Scanning for the agent, beside Kingfisher's Python SDK: `python -m tests.benchmarks.scan [CALLS.jsonl]`.

Both get the same texts on one core, in turn, and the best of several rounds of CPU time counts. The texts are the
Python sources installed here, generated logs, and the tool outputs of a file of recorded calls.
"""

import json
import os
import random
import resource
import subprocess
import sys
import sysconfig
import tempfile
import time
import uuid
from pathlib import Path

from redactors import Audience, Redactor

ROUNDS = 5
SOURCE_CHARACTERS = 12_000_000
# What a user of the SDK would write for the same job as `redact`, short of replacing anything.
PEER_COMMAND = """
import sys, kingfisher_sdk as sdk
data = open(sys.argv[2], "rb").read()
sdk.Scanner(sdk.Rules(cache_dir=sys.argv[1])).scan(data)
sys.stdout.buffer.write(data)
"""


def source_files():
    paths = sorted(Path(sysconfig.get_path("purelib")).rglob("*.py"))
    random.Random(1).shuffle(paths)
    total = 0
    for path in paths:
        if total < SOURCE_CHARACTERS and 200 < path.stat().st_size < 400_000:
            text = path.read_text("utf-8", errors="replace")
            total += len(text)
            yield text


def logs(count=40, lines=1000):
    draw = random.Random(1)
    shapes = (
        lambda: f'10.0.{draw.randrange(9)}.7 - - "GET /api/orders/{draw.randrange(9999)}?page=2 HTTP/1.1" 200 512',
        lambda: f"INFO worker.tasks finished job={uuid.UUID(int=draw.getrandbits(128))} in {draw.random():.3f}s",
        lambda: json.dumps({"level": "warn", "msg": "slow query", "trace_id": draw.randbytes(16).hex()}),
        lambda: f"DEBUG cache miss for user:{draw.randrange(9999)}, loading from the database",
        lambda: f"tests/test_orders.py::test_total[{draw.randrange(99)}] PASSED",
    )
    for _ in range(count):
        yield "".join(f"2026-03-02T10:14:{line % 60:02}Z {draw.choice(shapes)()}\n" for line in range(lines))


def outputs(path):
    calls = map(json.loads, filter(str.strip, Path(path).read_text("utf-8").split("\n")))
    return [call["output"] for call in calls if isinstance(call.get("output"), str)]


def quickest(clock, *jobs):
    """The least time that each job took. They take turns, so that a busy machine slows them alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(ROUNDS):
        for at, job in enumerate(jobs):
            started = clock()
            job()
            best[at] = min(best[at], clock() - started)
    return best


def children_time():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def in_process(texts, peer):
    def ours():
        redactor = Redactor()
        for text in texts:
            redactor.redact(text, Audience.AGENT)

    return quickest(time.process_time, ours, lambda: [peer.scan(text) for text in texts])


def as_commands(texts, folder):
    file = Path(folder, "input.txt")
    file.write_text("\n".join(texts), "utf-8")
    commands = (
        [sys.executable, "-m", "gateway", "--home", f"{folder}/home", "redact", "--for", "agent", file],
        [sys.executable, "-c", PEER_COMMAND, f"{folder}/peer", file],
    )
    options = {"stdout": subprocess.DEVNULL, "check": True, "cwd": folder, "env": {"PATH": os.defpath}}
    return quickest(
        children_time, *(lambda command=command: subprocess.run(command, **options) for command in commands)
    )


def main(calls=None):
    import kingfisher_sdk

    work = {"source": list(source_files()), "logs": list(logs())}
    if calls:
        work["tool outputs"] = outputs(calls)
    print(f"{'':34}{'MB':>6}{'ours, MB/s':>12}{'Kingfisher':>12}{'ratio':>8}")
    with tempfile.TemporaryDirectory() as folder:
        peer = kingfisher_sdk.Scanner(kingfisher_sdk.Rules(cache_dir=f"{folder}/peer"))
        for name, texts in work.items():
            size = sum(len(text.encode()) for text in texts) / 1e6
            for way, (ours, theirs) in (
                ("in process", in_process(texts, peer)),
                ("as a command", as_commands(texts, folder)),
            ):
                print(f"{f'{name}, {way}':34}{size:6.1f}{size / ours:12.1f}{size / theirs:12.1f}{theirs / ours:7.1f}x")


if __name__ == "__main__":
    main(*sys.argv[1:])
