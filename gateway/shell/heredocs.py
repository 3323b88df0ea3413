"""Finds here-documents by the shell's own rule.

The grammar ends one at any line that merely starts with the delimiter, and fails on two in a line or on a `;`
after one. So their bodies are taken out before it sees the text.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from gateway.shell.limits import Allowance

_OPENING = re.compile(r"""(?<!<)<<(?!<)(-?)[ \t]*+((?:[^\s;&|<>()'"\\]|\\.|'[^'\n]*+'|"[^"\n]*+")++)""")
_LINE_END = re.compile(r"(?<!\\)\n|\Z")
_QUOTING = re.compile(r"""['"\\]""")


class Heredoc(NamedTuple):
    start: int
    end: int
    # Past the closing delimiter.
    closed: int
    expands: bool


def find_heredocs(text: str, settled: Mapping[int, bool], allowance: Allowance) -> dict[int, Heredoc | None]:
    """Each `<<` outside a body, by offset, with its body or None.

    Only the grammar can tell an operator from `<<` in a string. `settled` holds what it has said so far; for the
    rest, the guess is that a delimiter which comes back on a line of its own belongs to an operator.
    """
    found: dict[int, Heredoc | None] = {}
    position = line_end = resume = 0
    while opening := _OPENING.search(text, position, line_end if position < resume else len(text)) or (
        position < resume and _OPENING.search(text, resume)
    ):
        allowance.check_time()
        position = opening.end()
        if position > line_end:
            line_end = resume = next(_LINE_END.finditer(text, position)).start()
        is_operator = settled.get(opening.start())
        heredoc = None if is_operator is False else _body(text, opening, resume, bool(is_operator))
        found[opening.start()] = heredoc
        resume = heredoc.closed if heredoc else resume
    return found


def _body(text: str, opening: re.Match[str], newline: int, may_be_unclosed: bool) -> Heredoc | None:
    delimiter = _QUOTING.sub("", opening[2])
    indent = r"\t*+" if opening[1] else ""
    line_end = r"\r?" if text[newline - 1] == "\r" else ""
    # Within `$(...)`, the bracket may follow the delimiter at once.
    bracket = r"|\)" if text.rfind("$(", max(0, opening.start() - 40), opening.start()) >= 0 else ""
    closing = re.compile(rf"\n{indent}{re.escape(delimiter)}(?={line_end}(?:\n|\Z){bracket})").search(text, newline)
    start, expands = min(newline + 1, len(text)), delimiter == opening[2]
    if closing:
        return Heredoc(start, max(start, closing.start()), closing.end(), expands)
    return Heredoc(start, len(text), len(text), expands) if may_be_unclosed else None
