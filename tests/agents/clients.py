"""The real clients, from `.ci/install-clients`, each set up to talk to the scripted model."""

import fcntl
import json
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time
from contextlib import contextmanager
from pathlib import Path

CLIENTS = Path(os.environ.get("JEV_GATEWAY_CLIENTS") or Path(__file__).parents[2] / ".clients")
ISOLATED = "JEV_GATEWAY_TEST_IS_ISOLATED"
PROMPT = "Tidy up the build folder"
MCP_SERVER = {"command": sys.executable, "args": [str(Path(__file__).with_name("mcp_server.py"))]}

_ESCAPES = re.compile(r"\x1b(?:\[[0-9;?<>=]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\))|\s")


class Client:
    def __init__(self, user, model):
        self.user, self.model = user, model
        user.environ["PATH"] += f":{CLIENTS}/node/bin:/usr/bin:/bin"

    def install(self):
        assert len(Path("/proc/net/route").read_text().splitlines()) <= 1, "this is no loopback-only network"
        done = self.user.run("install", self.agent)
        assert done.returncode == 0, done.stderr
        self._installed = True

    def run(self, *script, prompt=PROMPT, options=()):
        """One headless run, in which the model takes these steps."""
        self.model.script = list(script)
        done = self.user.execute([*self._command(), *self.headless, *options, prompt])
        assert done.returncode == 0, done.stdout + done.stderr
        assert not self.model.script
        return done

    @contextmanager
    def started(self, *options, **streams):
        process = subprocess.Popen(
            [*self._command(), *options], env=self.user.environ, cwd=self.user.project, **streams
        )
        with process:
            try:
                yield process
            finally:
                process.kill()

    @contextmanager
    def terminal(self, *options):
        self.user.environ["TERM"] = "xterm-256color"
        ours, theirs = pty.openpty()
        fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("HHHH", 50, 200, 0, 0))
        with self.started(*options, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True):
            os.close(theirs)
            yield Terminal(ours)
        os.close(ours)

    def _command(self):
        if not hasattr(self, "_installed"):
            self.install()
        return self.command()


class Terminal:
    def __init__(self, descriptor):
        self._descriptor, self._unread = descriptor, b""

    def expect(self, text, seconds=60):
        """Spaces are ignored, since clients draw them by moving the cursor."""
        deadline = time.monotonic() + seconds
        while text.replace(" ", "") not in (shown := _ESCAPES.sub("", self._unread.decode(errors="replace"))):
            assert time.monotonic() < deadline, f"{text!r} is not in {shown[-2000:]!r}"
            if select.select([self._descriptor], [], [], 0.1)[0]:
                self._unread += os.read(self._descriptor, 65536)

    def press(self, keys):
        self._unread = b""
        os.write(self._descriptor, keys.encode())

    def enter(self, line):
        self.press(line)
        self.expect(line.lstrip("!"))
        self.press("\r")


class Pi(Client):
    agent = "pi"
    headless = ("-p",)

    def __init__(self, user, model):
        super().__init__(user, model)
        provider = {
            "baseUrl": f"{model.url}/v1",
            "api": "openai-completions",
            "apiKey": "dummy",
            "models": [{"id": "m"}],
        }
        user.write(".pi/agent/models.json", {"providers": {"fake": provider}})
        user.environ["PI_OFFLINE"] = "1"

    def command(self):
        return [CLIENTS / "node/bin/node", CLIENTS / "node_modules/.bin/pi", "--model", "fake/m"]

    def shell(self, command):
        return "bash", {"command": command}

    @contextmanager
    def rpc(self):
        with self.started("--mode", "rpc", stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
            yield PiRpc(process)


class PiRpc:
    def __init__(self, process):
        self._process = process
        self.shown = []

    def send(self, until, confirm=None, **message):
        """Returns the message of type `until`, having answered any question with `confirm`."""
        self._write(message)
        for line in map(json.loads, self._process.stdout):
            if line["type"] == until:
                return line
            if line["type"] == "extension_ui_request":
                self.shown.append(line)
                if line["method"] == "confirm":
                    self._write({"type": "extension_ui_response", "id": line["id"], "confirmed": confirm})
        raise AssertionError("Pi ended")

    def prompt(self, confirm=None):
        self.send("agent_settled", confirm, type="prompt", message=PROMPT)

    def jev(self, words=""):
        self.send("response", type="prompt", message=f"/jev {words}")
        return self.last("notify")["message"]

    def last(self, method):
        return next(shown for shown in reversed(self.shown) if shown["method"] == method)

    def _write(self, message):
        print(json.dumps(message), file=self._process.stdin, flush=True)


class ClaudeCode(Client):
    agent = "claude-code"
    headless = ("-p",)

    def __init__(self, user, model):
        super().__init__(user, model)
        user.environ |= {"ANTHROPIC_BASE_URL": model.url, "ANTHROPIC_API_KEY": "dummy"}
        user.environ["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"] = "1"
        user.write(".claude/settings.json", {"permissions": {"allow": ["Bash", "mcp__demo"]}})
        onboarded = {"hasCompletedOnboarding": True, "customApiKeyResponses": {"approved": ["dummy"]}}
        self.state = {**onboarded, "projects": {str(user.project): {"hasTrustDialogAccepted": True}}}
        user.write(".claude.json", self.state)

    def command(self):
        program = min(CLIENTS.glob("node_modules/@anthropic-ai/claude-code-linux-*/claude"))
        return [program, "--permission-mode", "manual"]

    def shell(self, command):
        return "Bash", {"command": command}


class Codex(Client):
    agent = "codex"
    headless = ("exec", "--skip-git-repo-check", "-s", "danger-full-access")

    def __init__(self, user, model):
        super().__init__(user, model)
        user.environ["FAKE_KEY"] = "dummy"
        (user.bin / "codex").symlink_to(CLIENTS / "node_modules/.bin/codex")
        self.config = user.write(
            ".codex/config.toml",
            f'model = "gpt-5.5"\nmodel_provider = "fake"\n[features]\nplugins = false\n[analytics]\nenabled = false\n'
            f'[model_providers.fake]\nname = "fake"\nbase_url = "{model.url}/v1"\n'
            'wire_api = "responses"\nenv_key = "FAKE_KEY"\n',
        )

    def install(self, trust=True):
        super().install()
        if trust:
            self.trust()

    def trust(self):
        """As the user would in /hooks."""
        ask = "from gateway.agents.setup.codex import *; print(json.dumps(hooks_seen_by_codex(Path.cwd())))"
        for hook in json.loads(self.user.execute([sys.executable, "-I", "-c", ask]).stdout):
            self.configure(f'[hooks.state."{hook["key"]}"]\ntrusted_hash = "{hook["currentHash"]}"')

    def configure(self, text):
        self.config.write_text(f"{self.config.read_text()}{text}\n")

    def command(self):
        return [self.user.bin / "codex"]

    def shell(self, command):
        return "exec_command", {"cmd": command, "login": False}
