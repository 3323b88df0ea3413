"""A whole `hook` process with the service warm, as a multiple of a bare Python start. The target is at most 2.

The two are run in turn, and medians of wall time compared. The judged call includes the loopback stand-in's time.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from gateway.agents.setup.commands import hook_command
from gateway.home import Home
from tests.agents.user import TOKEN, User
from tests.standin import StandIn
from tests.support import ROOT

ROUNDS = 100
SOURCE = "".join(path.read_text() for path in sorted(ROOT.glob("gateway/**/*.py")))


def before(command):
    return {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": command}}


def after(output):
    return {**before("cat notes"), "hook_event_name": "PostToolUse", "tool_response": {"stdout": output, "stderr": ""}}


EVENTS = {
    "a call settled locally": lambda number: before(f"git log -{number}"),
    "a call judged by Jev": lambda number: before(f"rm -r build/{number} && npm run build"),
    "2 kB of output, one credential": lambda number: after(f"{SOURCE[number * 500 :][:2000]}\ntoken={TOKEN}"),
    "30 kB of output": lambda number: after(SOURCE[number * 500 :][:30_000]),
}


def seconds(user, command, event, session="s1"):
    stdin = json.dumps({"session_id": session, "cwd": str(user.project), **event}).encode()
    start = time.perf_counter()
    subprocess.run(command, input=stdin, stdout=subprocess.PIPE, env=user.environ, cwd=user.project, check=True)
    return time.perf_counter() - start


def compare(user, name, command, event_for):
    bare = [sys.executable, "-c", "pass"]
    pairs = [(seconds(user, command, event_for(n)), seconds(user, bare, {})) for n in range(ROUNDS)]
    hook, python = (statistics.median(times) * 1000 for times in zip(*pairs, strict=True))
    slowest = max(pairs)[0] * 1000
    print(f"{name:<44}{hook / python:5.2f} x   {hook:5.1f} ms against {python:4.1f} ms, slowest {slowest:.0f} ms")


def main():
    with tempfile.TemporaryDirectory() as folder, StandIn() as jev, User(Path(folder), jev.url) as user:
        installed = hook_command(Home(user.gateway_home), "claude-code")
        print(f"{'the first call, which starts the service':<44}{seconds(user, installed, before('make')):5.2f} s")
        for name, event_for in EVENTS.items():
            compare(user, name, installed, event_for)
        local = EVENTS["a call settled locally"]
        compare(user, "settled locally, by `jev-gateway hook`", [user.command, "hook", "claude-code"], local)

        done, huge = threading.Event(), after((SOURCE * 100)[:10_000_000])

        def scan_huge_outputs():
            while not done.is_set():
                seconds(user, installed, huge, session="busy")

        other_agent = threading.Thread(target=scan_huge_outputs)
        other_agent.start()
        compare(user, "settled locally, beside 10 MB outputs", installed, local)
        done.set()
        other_agent.join()


if __name__ == "__main__":
    main()
