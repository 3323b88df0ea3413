"""One layer of policy: its valid settings by dotted key, and a plain message for each of the rest."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from policies.document import UnreadablePolicy, read_document
from policies.schema import Policy, Rule, Section
from policies.tools import FIELDS, canonical_tool

TOOLS = "scope.tools."
Settings = dict[str, Any]


def _keys(model: type[Section], prefix: str = "") -> Iterator[str]:
    for name, info in model.model_fields.items():
        if isinstance(info.annotation, type) and issubclass(info.annotation, Section):
            yield from _keys(info.annotation, f"{prefix}{name}.")
        else:
            yield prefix + name


KEYS = tuple(key for key in _keys(Policy) if key not in ("scope.tools", "scope.limits"))
_SECTIONS = {key.rpartition(".")[0] for key in (*KEYS, TOOLS)} - {""}


@dataclass
class Layer:
    origin: str
    settings: Settings = field(default_factory=dict)
    faults: list[tuple[str, str]] = field(default_factory=list)


def to_policy(settings: Mapping[str, object]) -> Policy:
    nested: Settings = {}
    for key, value in settings.items():
        *sections, name = key.split(".", 2)
        place = nested
        for section in sections:
            place = place.setdefault(section, {})
        place[name] = value
    return Policy.model_validate(nested)


def value_of(policy: Policy, key: str) -> Any:
    value: Any = policy
    for name in key.split(".", 2):
        value = value[name] if isinstance(value, dict) else getattr(value, name)
    return value


def read_layer(path: Path, origin: str) -> Layer:
    layer = Layer(origin)
    try:
        document = read_document(path)
    except UnreadablePolicy as error:
        layer.faults.append(("", str(error)))
        document = error.intact
    for key, value in _flatten(document):
        if fault := _key_fault(key, value):
            layer.faults.append((key[:80], fault))
        else:
            _add_setting(layer, key, value)
    return layer


def _flatten(document: Mapping[object, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in document.items():
        key = prefix + (canonical_tool(str(name)) if prefix == TOOLS else str(name).strip().lower())
        if key in _SECTIONS and isinstance(value, dict | None):
            yield from _flatten(value or {}, key + ".")
        else:
            yield key, value


def _key_fault(key: str, value: object) -> str | None:
    if key == TOOLS[:-1]:
        return "must list each tool with its fields, such as `bash: [command, failure]`"
    if key in _SECTIONS:
        return f"must hold settings, such as `{next(k for k in KEYS if k.startswith(key)).removeprefix(key + '.')}`"
    if key in KEYS or key.startswith(TOOLS):
        return None
    known = [*KEYS, *sorted(_SECTIONS)]
    misplaced = [other for other in known if other.rpartition(".")[2] == key.rpartition(".")[2]]
    return "is not a setting" + (_suggestion(key, misplaced, 0) or _suggestion(key, known))


def _add_setting(layer: Layer, key: str, value: object) -> None:
    try:
        valid = value_of(to_policy({key: value}), key)
    except ValidationError as error:
        details = error.errors(include_url=False)
        layer.faults += [(_located(key, detail), _explain(detail)) for detail in details[:5]]
        bad = {part for detail in details for part in detail["loc"] if isinstance(part, int)}
        if bad and isinstance(value, list):
            # One mistyped rule must not switch off its neighbours.
            _add_setting(layer, key, [item for index, item in enumerate(value) if index not in bad])
        return
    if key in layer.settings and layer.settings[key] != valid:
        layer.faults.append((key, "is set twice, under two names for the same tool; keep one"))
    if key.startswith(TOOLS) and (faults := list(_tool_faults(key.removeprefix(TOOLS), valid))):
        # Left unset, so that the calls it was meant for are flagged rather than passed as out of scope.
        layer.faults += [(key, fault) for fault in faults]
    else:
        layer.settings[key] = valid


def _tool_faults(tool: str, fields: Iterable[str]) -> Iterator[str]:
    known = FIELDS.get(tool)
    if known is None:
        # `wirte: []` would otherwise leave writes in scope without a word.
        if not re.search(r"[*?\[]", tool) and (hint := _suggestion(tool, FIELDS, 0.75)):
            yield f"looks like a misspelt tool{hint} (for a tool really named so, write `{tool}*`)"
        return
    for name in fields:
        if name not in (*known, "*"):
            yield f"has no field `{name[:40]}`; its fields are {', '.join(known)}{_suggestion(name, known)}"


def _located(key: str, detail: ErrorDetails) -> str:
    inside = detail["loc"][len(key.split(".", 2)) :]
    return key + "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part[:40]}" for part in inside)


def _explain(detail: ErrorDetails) -> str:
    if detail["type"] == "extra_forbidden":
        return "is not part of a rule" + _suggestion(str(detail["loc"][-1]), Rule.model_fields)
    if detail["type"] == "tuple_type":
        return "should be a list, such as `[a, b]`, or `[]` for none"
    if detail["type"] == "string_type":
        return "should be text; put it in quotes"
    message = detail["msg"].removeprefix("Value error, ").removeprefix("Input ")
    if detail["type"] == "literal_error" and isinstance(detail["input"], str):
        return message + _suggestion(detail["input"].lower(), re.findall(r"'(.*?)'", message))
    return message


def _suggestion(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    matches = get_close_matches(word[:80], list(known), n=1, cutoff=cutoff)
    return f"; did you mean `{matches[0]}`?" if matches else ""
