"""Fitting text that is already redacted into a budget. Every cut is marked."""

import json

from redactors import JSON, PLACEHOLDER

CUT = "…"
_LONGEST_PLACEHOLDER = 90


def fit(text: str, budget: int) -> str:
    """The start and the end of the text, since either can matter. A placeholder stays whole or goes."""
    if len(text) <= budget:
        return text
    if budget < len(CUT):
        return ""
    room = budget - len(CUT)
    head = _outside_placeholder(text, room - room // 3)[0]
    tail = _outside_placeholder(text, len(text) - room // 3)[1]
    return text[:head] + CUT + text[tail:]


def fit_value(value: JSON, budget: int) -> JSON:
    """A nested value that is too long is cut as its JSON text, so that nothing escapes by being deep."""
    text = (
        value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
    )
    return value if len(text) <= budget else fit(text, budget)


def _outside_placeholder(text: str, at: int) -> tuple[int, int]:
    for match in PLACEHOLDER.finditer(text, max(0, at - _LONGEST_PLACEHOLDER), at + _LONGEST_PLACEHOLDER):
        if match.start() < at < match.end():
            return match.span()
    return at, at
