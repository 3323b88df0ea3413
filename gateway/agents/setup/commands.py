"""The hook command, and the two places it is installed in: a hooks file, and a JavaScript shim."""

import json
import re
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from gateway.agents import wording
from gateway.agents.setup.changes import Change, SetupError, json_like, read_file, read_json
from gateway.home import Home
from gateway.launch import isolated_python

# A hook gives up well before this.
TIMEOUT_SECONDS = 60

# As `install` writes it, or as someone would by hand.
_OUR_COMMAND = re.compile(r"(?:jev-gateway|gateway\.launch|-m gateway)\b.* hook (?:claude-code|codex)\s*$", re.DOTALL)
_SHIM_HEAD = "const INSTALLED = "


def hook_command(home: Home, agent: str) -> list[str]:
    return [*isolated_python("gateway.launch"), "--home", str(home.path), "hook", agent]


def is_ours(command: object) -> bool:
    return isinstance(command, str) and bool(_OUR_COMMAND.search(command))


def listed_hooks(path: Path) -> Iterator[tuple[str, str]]:
    """The event and the command of each hook in a file."""
    for event, groups in _hooks_of(path, read_json(path)).items():
        for group in groups:
            yield from ((event, str(hook.get("command", ""))) for hook in group.get("hooks", []))


def set_hooks(path: Path, command: list[str], events: Mapping[str, Mapping[str, object]]) -> list[Change]:
    """Leave the file with our hook on just these events, each with its options. Other hooks keep their places."""
    settings = read_json(path)
    old = _hooks_of(path, settings)
    new = dict(old)
    summary = []
    for event in {**old, **events}:
        hook = {"type": "command", "command": shlex.join(command), "timeout": TIMEOUT_SECONDS, **events.get(event, {})}
        groups = _with_only(old.get(event, []), {"hooks": [hook]} if event in events else None)
        if groups != old.get(event, []):
            summary.append(f"{'+' if event in events else '-'} {event} hook")
            new[event] = groups
            if not groups:
                del new[event]
    if not summary:
        return []
    settings["hooks"] = new
    if not new:
        del settings["hooks"]
    shown = (*summary, f"each runs: {shlex.join(command)}") if events else tuple(summary)
    return [Change(path, json_like(path, settings), shown, backed_up=True)]


def _with_only(groups: list[dict[str, Any]], ours: dict[str, Any] | None) -> list[dict[str, Any]]:
    """Ours takes the place of its predecessor, since Codex knows a trusted hook by its position."""
    kept = []
    for group in groups:
        others = [hook for hook in group.get("hooks", []) if not is_ours(hook.get("command"))]
        if len(others) == len(group.get("hooks", [])):
            kept.append(group)
        elif others:
            kept.append({**group, "hooks": others})
        elif ours:
            kept.append(ours)
            ours = None
    return [*kept, ours] if ours else kept


def _hooks_of(path: Path, settings: Mapping[str, Any]) -> dict[str, list[dict[str, Any]]]:
    def are_objects(value: object) -> bool:
        return isinstance(value, list) and all(isinstance(item, dict) for item in value)

    hooks = settings.get("hooks") or {}
    if not isinstance(hooks, dict):
        raise SetupError(f"{path}: `hooks` should be an object with a list for each event")
    for event, groups in hooks.items():
        if not (are_objects(groups) and all(are_objects(group.get("hooks", [])) for group in groups)):
            raise SetupError(f'{path}: `hooks.{event[:40]}` should look like [{{"hooks": [{{...}}]}}]')
    return hooks


def shim(path: Path, home: Home, agent: str, **constants: object) -> Change:
    """A copy, with what it needs to know on its first line, so that it still fails closed once the package is gone."""
    cause = "its hook did not answer, and the user should run `jev-gateway doctor`"
    installed = {
        "command": hook_command(home, agent),
        "timeoutMs": TIMEOUT_SECONDS * 1000,
        "noAnswer": {"unchecked": wording.unchecked(cause), "withheld": wording.withheld(cause)},
        **constants,
    }
    source = (Path(__file__).parent.with_name("shims") / f"{agent}.js").read_text(encoding="utf-8")
    return Change(path, f"{_SHIM_HEAD}{json.dumps(installed)};\n{source}".encode())


def shim_command(path: Path) -> list[str]:
    first_line = (read_file(path) or b"").decode(errors="replace").partition("\n")[0]
    try:
        return list(json.loads(first_line.removeprefix(_SHIM_HEAD).rstrip(";\r"))["command"])
    except (ValueError, LookupError, TypeError):
        raise SetupError(f"{path} is missing or damaged; install again") from None
