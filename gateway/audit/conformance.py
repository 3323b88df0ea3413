"""Whether what left stayed within a given policy, whichever policy was in force at the time."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from pydantic import ValidationError

from gateway.audit.wording import moment
from gateway.ledger.reader import Reader, Record
from gateway.ledger.selection import Selection
from policies.schema import Scope

_EXAMPLES = 10
# The scope field behind each key of a state. A key that is not listed stands for itself, so it fails the check.
_FIELD_OF = {
    "cwd": "command",
    "error": "failure",
    **dict.fromkeys(("write", "edit", "delete", "resolves_to", "outside_project", "overwrites"), "path"),
    **dict.fromkeys(("bytes", "lines"), "size"),
    **dict.fromkeys(("added", "removed"), "content"),
}


@dataclass(frozen=True)
class Limits:
    """What a policy lets leave. `base_url` is set only if the policy names one."""

    name: str
    scope: Scope
    base_url: str | None = None


@dataclass
class Conformance:
    name: str
    requests: int = 0
    breaches: int = 0
    examples: list[str] = field(default_factory=list)
    # For each policy in force that allowed more than the limits do, what more.
    wider_policies: dict[str, list[str]] = field(default_factory=dict)


def conformance(reader: Reader, selection: Selection, limits: Limits) -> Conformance:
    result, in_force = Conformance(limits.name), set()
    allows = cache(lambda tool, name: limits.scope.task if name == "task" else limits.scope.allows(tool, name))
    for record in reader.records(selection, "attempt", "decision"):
        in_force.add(record.policy)
        if not record.was_sent:
            continue
        result.requests += 1
        excess = sorted(name for name in _sent_fields(record) if not allows(record.tool, name))
        if limits.base_url and not str(record.detail.get("destination")).startswith(f"{limits.base_url}/"):
            excess.append(f"to {record.detail.get('destination')}")
        result.breaches += bool(excess)
        if excess and len(result.examples) < _EXAMPLES:
            result.examples.append(
                f"entry {record.seq}, {moment(record.time)}, session {record.session}:"
                f" {record.tool} sent {', '.join(excess)}"
            )
    for digest in in_force:
        scope = recorded_scope(reader.policy(digest))
        if wider := _beyond(scope, limits.scope) if scope else ["an unreadable scope"]:
            result.wider_policies[digest] = wider
    return result


def recorded_scope(policy: Record | None) -> Scope | None:
    try:
        return policy and Scope.model_validate(policy.detail.get("scope"))
    except ValidationError:
        return None


def scope_table(scope: Scope) -> dict[str, tuple[str, ...]]:
    """Each tool, or pattern of tools, that may send anything, with its fields."""
    tools = (tool for table in (scope.tools, *scope.limits) for tool in table)
    return {tool: fields for tool in tools if (fields := scope.fields(tool))}


def _beyond(scope: Scope, limit: Scope) -> list[str]:
    table = scope_table(scope)
    tools = dict.fromkeys((*table, *limit.tools))
    wider = [f"{tool} {name}" for tool in tools for name in scope.fields(tool) if not limit.allows(tool, name)]
    return [*wider, "task"] if table and scope.task and not limit.task else wider


def _sent_fields(attempt: Record) -> set[str]:
    """Read from the body itself while it is kept, as well as from the sizes that were recorded with it."""
    if attempt.detail.get("purpose") in ("ask", "models"):
        return {"request"}
    try:
        recorded = {str(sizes["name"]) for sizes in attempt.detail["fields"]}
        return recorded.union(_state_fields(json.loads(attempt.body)["state"]) if attempt.body else ())
    except (ValueError, TypeError, LookupError, AttributeError):
        return {"something unreadable"}


def _state_fields(state: dict[str, Any]) -> Iterator[str]:
    for key, value in state.items():
        if key == "files":
            yield from (name for file in value for name in _state_fields(file))
        elif key == "arguments":
            yield from value
        elif key not in ("tool", "…") and (_FIELD_OF.get(key), value) != ("path", "a file"):
            yield _FIELD_OF.get(key, key)
