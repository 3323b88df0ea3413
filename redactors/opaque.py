"""Hashes, ids and other values that mean nothing to a reader."""

import re
from collections.abc import Iterator

from redactors.spans import Category, Span

_RUN = re.compile(r"[A-Za-z0-9]{16,}")


def find_opaque(text: str) -> Iterator[Span]:
    for match in _RUN.finditer(text):
        if not match[0].isalpha():
            yield Span(*match.span(), "id", Category.OPAQUE)
