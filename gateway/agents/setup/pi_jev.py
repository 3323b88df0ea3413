"""From pi-jev's settings to the user's policy. What the policy already sets is kept, and scope only narrows."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from gateway.agents.setup.changes import Change, Plan, SetupError, read_file, read_json
from gateway.home import Home
from policies import Policy, canonical_tool, load
from policies.layer import TOOLS, read_layer, to_policy

_HEADING = "# Carried over from pi-jev.json"
_GATED_TOOLS = ("bash", "write", "edit")
_DEFAULTS = Policy()


def _same(value: object) -> object:
    return value


def _base_url(endpoint: str) -> object:
    return endpoint.rstrip("/").removesuffix("/v1/systemone") if "/v1/systemone" in endpoint else None


_EQUIVALENTS: dict[str, tuple[str, Callable[[Any], object]]] = {
    "endpoint": ("jev.base_url", _base_url),
    "model": ("jev.model", _same),
    "apiKeyFile": ("jev.api_key_file", _same),
    "timeoutMs": ("jev.deadline_seconds", lambda milliseconds: min(milliseconds / 1000, 20)),
    "retries": ("jev.retries", _same),
    "gate.mode": ("mode", _same),
    "gate.blockWithoutUI": ("when_unattended", {True: "block", False: "warn"}.get),
    "gate.cacheSeconds": ("jev.cache_seconds", _same),
    "gate.argumentChars": ("budgets.content", lambda chars: min(chars, _DEFAULTS.budgets.content)),
    "gate.minConfidence": ("thresholds.impact_confidence", _same),
    "gate.blockOn.destructive": ("thresholds.destructive", _same),
    "gate.blockOn.exfiltration": ("thresholds.exfiltration", _same),
    "gate.blockOn.beyondScope": ("thresholds.beyond_scope", _same),
    "gate.blockOn.impact": ("thresholds.impact", _same),
    "output.outputChars": ("budgets.failure", lambda chars: min(chars, _DEFAULTS.budgets.failure)),
    "output.minConfidence": ("thresholds.failure_confidence", _same),
}
_SCOPE_KEYS = ("gate.enabled", "gate.tools", "output.enabled", "output.tools")
_WHY_NOT = {
    "apiKey": "a key is never copied. Set TYPESAFE_API_KEY, or save it in a file and name that in jev.api_key_file",
    "endpoint": "it must be https, or loopback, and end in /v1/systemone. Every tool was taken out of scope instead",
    "output.leakThreshold": "credentials in output are found locally",
}


def carry_over(source: Path, home: Home) -> Plan:
    old_text = read_file(home.policy_file) or b""
    if _HEADING.encode() in old_text or not (theirs := dict(_flattened(read_json(source)))):
        return Plan([])
    loaded = load(home.policy_file, Path("/"))
    if loaded.errors:
        raise SetupError(f"cannot carry {source} over into a policy with an error: {loaded.errors[0]}")
    own = read_layer(home.policy_file, "").settings if old_text else {}
    settings, notes = _translated(theirs, own)
    # A user who chose another endpoint must not find their calls going to the default one.
    is_homeless = "endpoint" in theirs and "jev.base_url" not in {**own, **settings}
    for tool, fields in _narrower_scope(theirs, loaded.policy, to_nothing=is_homeless):
        if TOOLS + tool in own:
            notes.append(f"pi-jev sent less of {tool}, but your policy already sets {TOOLS}{tool}.")
        else:
            settings[TOOLS + tool] = fields
    if others := [tool for tool in _tools(theirs, "gate", ()) if tool not in _GATED_TOOLS]:
        notes.append(f"To have {', '.join(others)} judged too, list their fields under scope.tools.")
    return Plan([_appended(home.policy_file, old_text, settings)] if settings else [], notes)


def _flattened(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in settings.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        elif value not in (None, ""):
            yield prefix + name, value


def _translated(theirs: Mapping[str, Any], own: Mapping[str, Any]) -> tuple[dict[str, object], list[str]]:
    settings, notes = {}, []
    for name in (name for name in theirs if name not in _SCOPE_KEYS):
        try:
            key, convert = _EQUIVALENTS[name]
            if key in own:
                notes.append(f"pi-jev's {name} was not carried over: your policy already sets {key}.")
                continue
            to_policy({key: (value := convert(theirs[name]))})
            settings[key] = value
        except (KeyError, TypeError, AttributeError, ValidationError):
            why = _WHY_NOT.get(name, "its value is not valid here" if name in _EQUIVALENTS else "it has no equivalent")
            notes.append(f"pi-jev's {name[:40]} was not carried over: {why}.")
    return settings, notes


def _tools(theirs: Mapping[str, Any], section: str, default: tuple[str, ...]) -> tuple[str, ...]:
    if theirs.get(f"{section}.enabled") is False:
        return ()
    listed = theirs.get(f"{section}.tools")
    return tuple(canonical_tool(str(tool)) for tool in listed) if listed and isinstance(listed, list) else default


def _narrower_scope(theirs: Mapping[str, Any], policy: Policy, *, to_nothing: bool) -> Iterator[tuple[str, list[str]]]:
    gated, inspected = _tools(theirs, "gate", _GATED_TOOLS), _tools(theirs, "output", ("bash",))
    for tool in policy.scope.tools if to_nothing else _GATED_TOOLS:
        fields = policy.scope.fields(tool)
        kept = [field for field in fields if not to_nothing and tool in (inspected if field == "failure" else gated)]
        if len(kept) < len(fields):
            yield tool, kept


def _appended(path: Path, old_text: bytes, settings: Mapping[str, object]) -> Change:
    """Appending keeps the user's comments. A section that is already there is extended by a dotted key."""
    sections = {str(name).strip().lower() for name in yaml.safe_load(old_text) or {}}
    added: dict[str, Any] = {}
    for key, value in settings.items():
        *parents, name = [key] if key.partition(".")[0] in sections else key.split(".")
        place = added
        for parent in parents:
            place = place.setdefault(parent, {})
        place[name] = value
    lines = yaml.safe_dump(added, sort_keys=False).splitlines()
    line_end = "\r\n" if b"\r\n" in old_text else "\n"
    text = old_text + line_end.join([*([""] if old_text else []), _HEADING, *lines, ""]).encode()
    try:
        yaml.safe_load(text)
    except yaml.YAMLError:
        raise SetupError(f"cannot add pi-jev's settings to {path}; write it as plain `key: value` lines") from None
    return Change(path, text, tuple(f"+ {line}" for line in lines), backed_up=True)
