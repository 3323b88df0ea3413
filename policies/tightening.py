"""Which way is tighter, for each setting that a repository may touch. Every other setting is the user's alone."""

from collections.abc import Callable
from typing import Any

Tighter = Callable[[Any, Any], Any]


def _later_of(*order: str) -> Tighter:
    return lambda ours, theirs: max(ours, theirs, key=order.index)


def _lower(ours: float | None, theirs: float | None) -> float | None:
    """None is no limit."""
    return min((value for value in (ours, theirs) if value is not None), default=None)


def joined(ours: tuple[object, ...], theirs: tuple[object, ...]) -> tuple[object, ...]:
    return tuple(dict.fromkeys((*ours, *theirs)))


_BUDGETS = ("task", "command", "content", "failure", "argument", "request", "session_bytes")
_THRESHOLDS = ("destructive", "exfiltration", "beyond_scope", "impact", "impact_confidence")

TIGHTER: dict[str, Tighter] = {
    "mode": _later_of("shadow", "enforce"),
    "on_jev_failure": _later_of("allow", "ask", "block"),
    "when_unattended": _later_of("warn", "block"),
    "on_exposure": _later_of("flag", "mask"),
    "scope.task": min,
    **{f"budgets.{name}": _lower for name in _BUDGETS},
    **{f"thresholds.{name}": _lower for name in _THRESHOLDS},
    **{f"redaction.{name}": joined for name in ("patterns", "secret_patterns", "terms", "entities")},
    "rules.deny": joined,
    "rules.ask": joined,
}
