"""What `doctor` reports, and the checks that all agents share."""

import json
import os
import secrets
import string
import subprocess
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from gateway.agents.setup.changes import Plan
from gateway.agents.setup.commands import TIMEOUT_SECONDS, is_ours, listed_hooks

_MARKER = "made up by doctor"


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "note", "warning", "problem"]
    text: str


def probe(what: str, command: list[str], cwd: Path, event_with: Callable[[str], dict[str, Any]]) -> Finding:
    """Send a made-up credential through an installed command, as the output of a call that succeeded."""
    token = "ghp_" + "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(36))
    call = {
        "session_id": f"doctor-{os.getpid()}",
        "cwd": str(cwd),
        "tool_name": "Bash",
        "tool_input": {"command": "cat doctor"},
    }
    event = json.dumps({**call, **event_with(f"{_MARKER}\nGITHUB_TOKEN={token}\n")})
    try:
        done = subprocess.run(command, input=event, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        done = None
    if done is None or done.returncode:
        return Finding("problem", f"{what} does not run; install again")
    if _MARKER in done.stdout and token not in done.stdout:
        return Finding("ok", f"{what} masked a made-up credential")
    if "withheld this output" in done.stdout:
        return Finding("problem", f"{what} withholds all output, as its checks fail; reinstall the package")
    if "did not mask" in done.stdout:
        return Finding("warning", f"{what} found a made-up credential and left it, as `on_exposure` is `flag`")
    return Finding("problem", f"{what} let a made-up credential through")


def probe_hooks(path: Path, events: Iterable[str], cwd: Path, response: Callable[[str], Any]) -> Iterator[Finding]:
    commands = {event: command for event, command in listed_hooks(path) if is_ours(command)}
    if missing := [event for event in events if event not in commands]:
        yield Finding("problem", f"{path} has no hook for {', '.join(missing)}; install again")
    if command := commands.get("PostToolUse"):
        shell = ["/bin/sh", "-c", command]
        yield probe(
            "the hook", shell, cwd, lambda out: {"hook_event_name": "PostToolUse", "tool_response": response(out)}
        )


def outdated(plan: Plan) -> Iterator[Finding]:
    for change in plan.changes:
        if change.is_needed():
            yield Finding("warning", f"{change.path} is not as this version and home would install it; install again")


def other_jev_hooks(paths: Iterable[Path]) -> Iterator[Finding]:
    for path in dict.fromkeys(paths):
        if any("jev" in command.lower() and not is_ours(command) for _, command in listed_hooks(path)):
            yield Finding("warning", f"{path} has another Jev hook, and what that sends is not redacted")
