"""A shell command, cut down to what decides a verdict. All text that leaves comes from `Scanned.show`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gateway.minimise.command_cuts import EVIDENCE, Allowances, Cut, Cutter
from gateway.shell import Script
from redactors import Scanned

_DID_NOT_FIT = "the command did not fit its budget"
_STAYS_PUT = re.compile(r"""cd (?:\./?|"\./?"|'\./?') ?(?:&&|;|\n)\s*(?=\S)""")
_PART_OF_PLACEHOLDER = re.compile(r"\A[A-Z0-9_]{0,70}\]|\[[A-Z0-9_]{0,70}\Z")
_LONGEST_MARK = len("[99999999 chars]")


@dataclass(frozen=True)
class ShortCommand:
    """`gaps` names what could not be parsed or did not fit."""

    text: str
    gaps: tuple[str, ...]


def shorten_command(script: Script, scanned: Scanned, budget: int, content_budget: int) -> ShortCommand:
    """`content_budget` is for the content of files that the command writes; at 0 only its size is told."""
    cutter = Cutter(script)
    unread = list(_unread_heredoc(script))
    for allowances in _ever_smaller(budget, content_budget):
        text = _render(scanned, sorted([*unread, *cutter.cuts(allowances)]) if unread else cutter.cuts(allowances))
        if len(text) <= budget:
            break
    gaps = script.gaps if allowances.code is None else [*script.gaps, _DID_NOT_FIT]
    return ShortCommand(text if len(text) <= budget else _squeezed(text, budget), tuple(gaps))


def _ever_smaller(budget: int, content_budget: int) -> Iterator[Allowances]:
    """Code is cut last, and only that loses evidence."""
    yield Allowances(content_budget, prose=50, data=180)
    yield Allowances(0, prose=20, data=60)
    for code in (budget * 3 // 4, budget // 3, budget // 10):
        yield Allowances(0, prose=20, data=60, code=code)


def _unread_heredoc(script: Script) -> Iterator[Cut]:
    """Past a limit, file content cannot be told from commands, so only the last line after a `<<` is sent."""
    if script.too_large and (opening := script.text.find("<<")) >= 0:
        start, end = script.text.find("\n", opening) + 1, script.text.rstrip().rfind("\n")
        if 0 < start < end:
            yield Cut(start, end)


def _render(scanned: Scanned, cuts: list[Cut]) -> str:
    pieces: list[str] = []
    position = 0
    for start, end, replacement in _merged(cuts, scanned.text):
        if end > position:
            start = max(start, position)
            pieces += scanned.show(position, start), _mark(end - start) if replacement is None else replacement
            position = end
    text = ("".join(pieces) + scanned.show(position)).strip()
    stays_put = _STAYS_PUT.match(text)
    return text[stays_put.end() :] if stays_put else text


def _merged(cuts: list[Cut], text: str) -> list[Cut]:
    """The words of one `echo` get one mark."""
    merged: list[Cut] = []
    for cut in cuts:
        last = merged[-1] if merged else None
        if last and last.replacement is cut.replacement is None and cut.start - last.end == 1 and text[last.end] == " ":
            cut = Cut(merged.pop().start, cut.end)
        merged.append(cut)
    return merged


def _squeezed(text: str, budget: int) -> str:
    """Redacted text cut to its head, its tail, and as much of the evidence between them as there is room for."""
    room = budget - 2 * _LONGEST_MARK
    if room <= 0:
        return _mark(len(text))[:budget]
    tail = len(text) - room // 4
    room -= room // 4
    kept = [(tail, len(text))]
    evidence = [match.span() for match in EVIDENCE.finditer(text, budget // 4, tail)]
    # Addresses and variables are common, so they give way to commands.
    for start, end in sorted(evidence, key=lambda span: (text[span[0]] in "$h", -span[0])):
        if room - (end - start + _LONGEST_MARK) >= budget // 4:
            room -= end - start + _LONGEST_MARK
            kept.append((start, end))
    pieces: list[str] = []
    position = 0
    for start, end in sorted([(0, room), *kept]):
        if start > position:
            pieces.append(_mark(start - position))
        pieces.append(_PART_OF_PLACEHOLDER.sub("", text[max(start, position) : end]))
        position = max(position, end)
    return "".join(pieces)


def _mark(size: int) -> str:
    return f"[{size} chars]"
