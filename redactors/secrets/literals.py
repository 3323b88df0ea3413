"""Where a value that starts at some offset ends."""

import re
from typing import NamedTuple

from redactors.lazy import regex

LONGEST = 16_384

_QUOTED = regex(
    rf"""(?:[bfruLN@$]|u8)?(?:
        \"\"\"\s*+([^"]{{1,{LONGEST}}}?)\s{{0,80}}\"\"\" | '''\s*+([^']{{1,{LONGEST}}}?)\s{{0,80}}'''
      | "((?:[^"\\\n]|\\.){{0,{LONGEST}}}+)" | '((?:[^'\\\n]|\\.|''(?=\w)){{0,{LONGEST}}}+)' | `([^`\n]{{0,512}}+)`
      | (?<==)\{{((?:[^}}\s]|\}}\}}){{1,200}}+)\}}(?=;)
      | [“„«‘「『]\ ?([^”“»’」』\n]{{1,200}}?)\ ?[”“»’」』]
      | ["']([^\s"'\\]{{1,{LONGEST}}}+)(?=\s*+\Z|\r?\n)
    )""",
    re.VERBOSE,
)
# A bare value runs to a space or a quote, or to what separates it from the next field or command.
_BARE = regex(
    r"""(?:
        [^\s"'`\\&;,<|\x00-\x1f\u2000-\ud7ff\uff00-\uffff]++ | (?<=\w)['"](?=\w) | \\(?![nrt"'\s]|u00|x1b|\Z)
      | [&;,](?![A-Za-z_][\w .\[\]-]{0,40}=|&?[\s"']|&[a-z]{2,20}\ |amp;|quot;) | <(?!/|br\b) | \|(?![\s|])
    )*+""",
    re.VERBOSE,
)
_CLOSERS = {")": "(", "]": "[", "}": "{", ">": "<"}


class Literal(NamedTuple):
    start: int
    end: int
    quoted: bool


def literal_at(text: str, at: int) -> Literal:
    if quoted := _QUOTED.match(text, at):
        start, end = quoted.span(quoted.lastindex or 0)
        return Literal(start, end - 2 * text.endswith(("\\r", "\\n"), start, end), True)
    bare = _BARE.match(text, at, at + LONGEST)
    return Literal(at, at + len(trimmed(bare[0] if bare else "")), False)


def trimmed(value: str) -> str:
    """Without the punctuation of the sentence or the code around it."""
    for _ in range(8):
        last = value[-1:]
        is_unopened = last in _CLOSERS and _CLOSERS[last] not in value
        if value.endswith("...") or not (is_unopened or value.endswith((".", ",", ";", ":"))):
            break
        value = value[:-1]
    return value
