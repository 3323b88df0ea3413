"""A user with a fresh home and an empty environment, so that no test can reach the settings of whoever runs it."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from gateway.service import control
from tests.support import github_token, parsed_lines

COMMAND = str(Path(sys.executable).with_name("jev-gateway"))
RISKY = {"destructive": 0.97}
TOKEN = github_token()


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.02)


class User:
    def __init__(self, folder, jev_url):
        self.home, self.project, self.bin = folder / "user", folder / "shop", folder / "bin"
        self.gateway_home = self.home / ".jev-gateway"
        for made in (self.gateway_home, self.project / ".git", self.bin, folder / "tmp"):
            made.mkdir(parents=True, mode=0o700)
        self.command = COMMAND
        # Nothing is on the path, so `doctor` finds no client that the test did not put there.
        self.environ = {"HOME": str(self.home), "PATH": str(self.bin), "TMPDIR": str(folder / "tmp")}
        self.environ["TYPESAFE_API_KEY"] = "dummy-jev-key"
        self._jev_url = jev_url
        self.set_policy()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        control.stop(str(self.gateway_home))

    def set_policy(self, text=""):
        (self.gateway_home / "policy.yaml").write_text(f"jev:\n  base_url: {self._jev_url}\n{text}\n")

    def write(self, name, content):
        """A file under the home directory, or at an absolute path. Settings are written as JSON."""
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def execute(self, command, stdin="", cwd=None, **environ):
        options = {"env": self.environ | environ, "cwd": cwd or self.project, "timeout": 120}
        return subprocess.run(command, input=stdin, capture_output=True, text=True, **options)

    def run(self, *arguments, **options):
        return self.execute([self.command, *arguments], **options)

    def hook(self, agent, name, environ=None, **fields):
        """The reply to one event; silence is an empty one."""
        event = {"hook_event_name": name, "session_id": "s1", "cwd": str(self.project), **fields}
        done = self.run("hook", agent, stdin=json.dumps(event), **(environ or {}))
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout or "{}")

    def service(self):
        return control.status(str(self.gateway_home))

    def kill_service(self):
        os.kill(self.service()["pid"], signal.SIGKILL)

    def sessions(self):
        return parsed_lines(self.run("audit", "sessions", "--json").stdout)

    def totals(self):
        [row] = self.sessions()
        return row


@pytest.fixture
def user(tmp_path, jev):
    with User(tmp_path, jev.url) as user:
        yield user
