"""A rule is a cue that Hyperscan finds, and a reader that Python runs only where the cue was found."""

import re
import string
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from redactors.lazy import regex
from redactors.spans import Category, Span

Reader = Callable[[str, int], Iterable[Span]]
Extent = Callable[[str, int, int], tuple[int, int]]
StretchReader = Callable[[str, int, int], Iterable[Span]]

# What `cat -n`, `grep -n`, a diff or a quotation puts before each line.
LINE_PREFIX = r"(?:[ ]*\d+(?:\t|→|:|-|[ ]?│[ ])|[\w./-]+?[:-]\d+[:-]|[\w-]*[./][\w./-]+:(?![\s\d])|[-+<>](?!-\w))?"
WORD_CHARACTERS = string.ascii_letters + string.digits + "_-"
LONGEST_LOOK_BACK = 200
_CONTEXT = 500
_OPERATOR = 4
_MOST_CONTEXTS = 64


class Rule(NamedTuple):
    """`read` takes the text and the offsets at which any of the cues ends."""

    cues: tuple[str, ...]
    read: Callable[[str, Sequence[int]], Iterator[Span]]


def after(*cues: str) -> Callable[[Reader], Rule]:
    """A rule that reads at the end of each cue. To stay linear, a reader looks only a fixed way past what it finds."""

    def make(reader: Reader) -> Rule:
        def read(text: str, ends: Sequence[int]) -> Iterator[Span]:
            done = -1
            for end in ends:
                if end > done:
                    done = end
                    for span in reader(text, end):
                        done = max(done, span.end)
                        yield span

        return Rule(cues, read)

    return make


def around(extent: Extent, *cues: str) -> Callable[[StretchReader], Rule]:
    """A rule that reads the stretch around each cue. Stretches never overlap, so no text is read twice."""

    def make(reader: StretchReader) -> Rule:
        def read(text: str, ends: Sequence[int]) -> Iterator[Span]:
            barren: dict[tuple[str, str], int] = {}
            hidden_to = 0
            for start, end in stretches(extent, text, ends):
                if end + _CONTEXT < hidden_to:  # Deep inside a secret, a cue is only part of it.
                    continue
                context = text[max(0, end - _CONTEXT) : end], text[end : end + _CONTEXT]
                # In text that repeats itself, what held nothing a moment ago holds nothing now.
                is_repeat = context in barren and end - barren[context] <= LONGEST_LOOK_BACK
                if not is_repeat and (spans := list(reader(text, start, end))):
                    yield from spans
                    if spans[-1].category is Category.SECRET and spans[-1].start <= end + _OPERATOR:
                        hidden_to = spans[-1].end
                elif len(barren) < _MOST_CONTEXTS:
                    barren[context] = end
                else:
                    barren.clear()

        return Rule(cues, read)

    return make


def stretches(extent: Extent, text: str, ends: Iterable[int]) -> Iterator[tuple[int, int]]:
    """`extent` takes the text, a cue's end, and the end of the last stretch, before which it may not begin."""
    done = 0
    for at in ends:
        if at > done:
            start, done = extent(text, at, done)
            yield start, done


def line_start(text: str, at: int, floor: int = 0) -> int:
    """The start of the line, or a fixed way back on a very long one."""
    floor = max(floor, at - LONGEST_LOOK_BACK)
    return text.rfind("\n", floor, at) + 1 or floor


def line_end(text: str, at: int, longest: int = 2000) -> int:
    end = text.find("\n", at, at + longest)
    return min(len(text), at + longest) if end < 0 else end


def whole_line(text: str, at: int, floor: int) -> tuple[int, int]:
    return text.rfind("\n", floor, at - 1) + 1 or floor, line_end(text, at - 1, len(text))


def lines_after(text: str, at: int) -> Iterator[tuple[int, int]]:
    """Each line after the one that holds `at`, without its prefix and its line ending. A very long line ends them."""
    end = line_end(text, at)
    while text.startswith("\n", end):
        start, end = end + 1, line_end(text, end + 1)
        yield after_prefix(text, start, end), end - text.endswith("\r", start, end)


def after_prefix(text: str, start: int, end: int) -> int:
    return reach(_PREFIX, text, start, min(end, start + LONGEST_LOOK_BACK))


def reach(pattern: re.Pattern[str], text: str, at: int, limit: int | None = None) -> int:
    """Where a match that starts at `at` ends, or `at` if there is none."""
    match = pattern.match(text, at, len(text) if limit is None else limit)
    return match.end() if match else at


def reach_back(characters: str, text: str, at: int, floor: int) -> int:
    """Where the run of these characters that ends at `at` begins."""
    while at > floor:
        start = max(floor, at - 128)
        if kept := len(text[start:at].rstrip(characters)):
            return start + kept
        at = start
    return at


_PREFIX = regex(LINE_PREFIX)
