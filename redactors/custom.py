"""The user's own patterns and terms. They run on RE2, so that none can take more than linear time."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from redactors.decoding import decode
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


def find_own(text: str, patterns: tuple[str, ...], terms: tuple[str, ...]) -> Iterator[Span]:
    """What the user keeps from Jev, as it is written and through any escapes."""
    if not (patterns or terms):
        return
    decoded = decode(text)
    for kind, wanted in (("custom", patterns), ("term", _any_of(terms))):
        yield from find_patterns(text, wanted, kind, Category.CUSTOM)
        if decoded.text != text:
            for span in find_patterns(decoded.text, wanted, kind, Category.CUSTOM):
                yield Span(*decoded.source_span(span.start, span.end), kind, Category.CUSTOM)


@lru_cache(maxsize=64)
def _any_of(terms: tuple[str, ...]) -> tuple[str, ...]:
    longest_first = sorted(filter(str.strip, terms), key=len, reverse=True)
    escaped = (r"[\s_.-]*".join(map(re.escape, term.split())) for term in longest_first)
    return ("(?i)" + "|".join(escaped),) if longest_first else ()


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> Any:
    import re2  # Most policies have no pattern.

    options = re2.Options()
    options.log_errors = False
    return re2.compile(pattern, options)
