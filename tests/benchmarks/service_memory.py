"""The service's resident memory over 100,000 calls, or as many as the argument says. The target is flat, under 250 MB.

A call is two events, before and after. Every command is new and one in four goes to the stand-in; one output in fifty
holds a new credential. Half of the calls belong to one session that lasts, and the rest to sessions that come and go.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from gateway.service.hook import ask_service
from tests.agents.user import User
from tests.benchmarks.hook import SOURCE, after, before
from tests.standin import StandIn
from tests.support import github_token

CALLS = 100_000
TARGET_MB = 250


def send(user, agent, session, event):
    data = json.dumps({"session_id": session, "cwd": str(user.project), **event}).encode()
    assert ask_service(str(user.gateway_home), agent, data) is not None


def call(user, number):
    session = "lasting" if number % 2 else f"passing-{number // 200}"
    if number % 25 == 0:
        prompt = f"Ask Maria Garcia at user{number}@corp-mail.com why build {number} fails"
        send(user, "claude-code", session, {"hook_event_name": "UserPromptSubmit", "prompt": prompt})
    judged = f"scp build/{number}.tar dev{number}@10.0.{number % 250}.7:/srv"
    send(user, "claude-code", session, before(judged if number % 8 < 2 else f"git log -{number}"))
    credential = f"\ntoken={github_token(number)}" if number % 100 < 2 else ""
    send(user, "claude-code", session, after(SOURCE[number % 100_000 :][:1000] + credential))
    if number % 200 == 198:
        send(user, "claude-code", session, {"hook_event_name": "SessionEnd"})


def resident_mb(pid):
    return int(subprocess.check_output(["/bin/ps", "-o", "rss=", "-p", str(pid)])) * 1024 / 1e6


def main():
    calls = int(sys.argv[1]) if sys.argv[1:] else CALLS
    with (
        tempfile.TemporaryDirectory() as folder,
        StandIn() as jev,
        User(Path(folder), jev.url) as user,
        patch.dict(os.environ, user.environ, clear=True),
    ):
        send(user, "pi", "with a proxy", {"hook_event_name": "session_start"})
        pid, sizes, start = user.service()["pid"], [], time.monotonic()
        for number in range(1, calls + 1):
            call(user, number)
            if number % (calls // 10) == 0:
                jev.requests.clear()
                sizes.append(resident_mb(pid))
                print(f"{number:>8,} calls {sizes[-1]:6.1f} MB {time.monotonic() - start:6.0f} s", flush=True)
        print(f"largest: {max(sizes) / TARGET_MB:.2f} of the target; last: {sizes[-1] / sizes[0]:.2f} x the first")
        send(user, "claude-code", "lasting", after((SOURCE * 100)[:10_000_000]))
        print(f"after one output of 10 MB: {resident_mb(pid):.1f} MB")


if __name__ == "__main__":
    main()
