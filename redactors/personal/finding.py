"""What a detector is, and what it reports."""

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
    # Stands in for `find` on a shell command, whose programs and arguments the judge must see.
    find_in_command: Callable[[str], Iterable[Finding]] | None = None
    # Given the whole text and not a window of it, since a header rules its rows however far below they are.
    far_sighted: bool = False
