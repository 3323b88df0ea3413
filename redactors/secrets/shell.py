"""A value without quotes may hold any character, except in a shell command, where the next command ends it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from redactors.lazy import regex
from redactors.spans import Span

_PLAIN_WORDS = regex(r"(?:[a-z./~_-]{1,40}+\d?(?:[\s;&|<>()]++|\Z))++")
_BETWEEN_COMMANDS = " \t\r\n;&|<>("


def within_commands(text: str, spans: list[Span], breaks: Sequence[int]) -> Iterator[Span]:
    """`breaks` are the offsets, in order, of programs and redirections' targets. Only plain words are given back."""
    for span in spans:
        following = bisect_left(breaks, span.start + (not text.endswith("= ", 0, span.start)))
        at = breaks[following] if following < len(breaks) else span.end
        if at >= span.end or not _PLAIN_WORDS.fullmatch(text, at, span.end):
            yield span
        elif value := text[span.start : at].rstrip(_BETWEEN_COMMANDS):
            yield span._replace(end=span.start + len(value))
