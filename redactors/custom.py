"""The user's own patterns and terms. They run on RE2, so that none can take more than linear time."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import re2

from redactors.spans import Category, Span


def find_patterns(text: str, patterns: tuple[str, ...], kind: str, category: Category) -> Iterator[Span]:
    if not patterns:
        return
    # RE2 takes only valid Unicode; a question mark for each lone surrogate keeps the offsets.
    valid = text if text.isascii() else text.encode(errors="replace").decode()
    for pattern in patterns:
        for match in _compiled(pattern).finditer(valid):
            if match.end() > match.start():
                yield Span(match.start(), match.end(), kind, category)


def find_terms(text: str, terms: tuple[str, ...]) -> Iterator[Span]:
    return find_patterns(text, _any_of(terms), "term", Category.CUSTOM)


@lru_cache(maxsize=64)
def _any_of(terms: tuple[str, ...]) -> tuple[str, ...]:
    longest_first = sorted(filter(str.strip, terms), key=len, reverse=True)
    escaped = (r"\s+".join(map(re2.escape, term.split())) for term in longest_first)
    return ("(?i)" + "|".join(escaped),) if longest_first else ()


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    return re2.compile(pattern, options)
