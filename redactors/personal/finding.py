"""What a detector is, and what it reports."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple


class Finding(NamedTuple):
    start: int
    end: int
    entity: str
    # Its form or position proves that it holds a name or a user name, which is worth hiding wherever it recurs.
    certain: bool = False


class Detector(NamedTuple):
    """`find` is called only on text that matches `trigger`, an RE2 pattern that matches wherever it could succeed."""

    entities: tuple[str, ...]
    trigger: str
    find: Callable[[str], Iterable[Finding]]


def follows(cue: re.Pattern[str], text: str, start: int, reach: int = 40) -> bool:
    """Whether `cue` occurs shortly before `start`. A cue that ends in `\\Z` must lead right up to it."""
    return cue.search(text, max(0, start - reach), start) is not None
