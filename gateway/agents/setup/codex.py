"""Codex: hooks in the user's `hooks.json`. Codex skips them until the user trusts them, which is left to the user."""

import json
import subprocess
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gateway.agents.setup.changes import Plan, config_folder
from gateway.agents.setup.commands import hook_command, is_ours, listed_hooks, set_hooks
from gateway.agents.setup.findings import Finding, other_jev_hooks, outdated, probe_hooks
from gateway.home import Home

GAPS = (
    "MCP errors, the output of a command that is still running, and input typed into one reach no hook; "
    "the terminal and the transcript stay raw"
)

_EVENTS: dict[str, dict[str, object]] = {
    "SessionStart": {},
    "UserPromptSubmit": {},
    "PreToolUse": {},
    "PostToolUse": {},
    "SessionEnd": {"timeout": 3},  # the longest that Codex accepts
}
_HOW_TO_TRUST = "start Codex, enter /hooks and trust them"
_APP_SERVER_SECONDS = 15


def install(home: Home) -> Plan:
    changes = set_hooks(_hooks_file(), hook_command(home, "codex"), _EVENTS)
    return Plan(changes, [f"Codex silently skips new and changed hooks. To be protected, {_HOW_TO_TRUST}."])


def uninstall() -> Plan:
    return Plan(set_hooks(_hooks_file(), [], {}))


def is_installed() -> bool:
    return any(is_ours(command) for _, command in listed_hooks(_hooks_file()))


def examine(home: Home, cwd: Path) -> Iterator[Finding]:
    yield from probe_hooks(_hooks_file(), _EVENTS, cwd, str)
    yield _trust(cwd)
    yield from other_jev_hooks([_hooks_file(), cwd / ".codex" / "hooks.json"])
    yield from outdated(install(home))


def hooks_seen_by_codex(cwd: Path) -> list[dict[str, Any]]:
    """Ours, each with its `key`, `currentHash` and `trustStatus`. Raises OSError, ValueError or LookupError."""
    requests = [
        {"id": 1, "method": "initialize", "params": {"clientInfo": {"name": "jev-gateway", "version": "1"}}},
        {"method": "initialized"},
        {"id": 2, "method": "hooks/list", "params": {"cwds": [str(cwd)]}},
    ]
    pipe = subprocess.PIPE
    with subprocess.Popen(["codex", "app-server"], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as server:
        assert server.stdin and server.stdout
        watchdog = threading.Timer(_APP_SERVER_SECONDS, server.terminate)
        watchdog.start()
        try:
            server.stdin.write("".join(json.dumps(request) + "\n" for request in requests).encode())
            server.stdin.flush()
            answer: Any = next((line for line in map(json.loads, server.stdout) if line.get("id") == 2), {})
        finally:
            watchdog.cancel()
            server.terminate()
    return [hook for place in answer["result"]["data"] for hook in place["hooks"] if is_ours(hook.get("command"))]


def _trust(cwd: Path) -> Finding:
    try:
        hooks = hooks_seen_by_codex(cwd)
    except (OSError, ValueError, LookupError):
        return Finding("warning", f"cannot ask `codex app-server` whether the hooks are trusted; {_HOW_TO_TRUST}")
    if not hooks or not all(hook.get("enabled", True) for hook in hooks):
        return Finding("problem", "Codex has the hooks switched off here; see /hooks, and [features] in config.toml")
    if any(hook.get("trustStatus") not in ("trusted", "managed") for hook in hooks):
        return Finding("problem", f"the hooks are not trusted, so Codex skips them; {_HOW_TO_TRUST}")
    return Finding("ok", "Codex trusts the hooks")


def _hooks_file() -> Path:
    return config_folder("CODEX_HOME", "~/.codex") / "hooks.json"
