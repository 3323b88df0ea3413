"""The one thing every detector returns: where a value is, and what kind it is."""

from bisect import bisect_right
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple


class RedactionError(Exception):
    """Redaction could not finish, so the text must not be used. The message holds none of it."""


class Category(IntEnum):
    """What a span holds. Where spans overlap, the lowest category names the result."""

    SECRET = 0
    CUSTOM = 1
    PERSONAL = 2
    OPAQUE = 3
    PATH = 4


class Span(NamedTuple):
    """Character offsets into the scanned text. `kind` is lower snake case, such as `github_token`."""

    start: int
    end: int
    kind: str
    category: Category
    # Fixed text that stands in instead of a numbered placeholder, such as `~` for a home directory.
    replacement: str | None = None


def merge(spans: Iterable[Span]) -> list[Span]:
    """Join overlapping spans, so that the text is replaced once and no part of any value is left."""
    merged: list[Span] = []
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        if not merged or span.start >= merged[-1].end:
            merged.append(span)
            continue
        last = merged[-1]
        namer = span if span.category < last.category else last
        merged[-1] = namer._replace(start=last.start, end=max(last.end, span.end))
    return merged


def outside(spans: list[Span], places: list[tuple[int, int]]) -> list[Span]:
    """The spans that do not lie wholly inside any of the places, which are in order."""

    def is_inside(span: Span) -> bool:
        following = bisect_right(places, span.start, key=lambda place: place[0])
        return following > 0 and span.end <= places[following - 1][1]

    return [span for span in spans if not is_inside(span)] if places else spans
