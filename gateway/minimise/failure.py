"""The lines of a failed command's output that explain the failure."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from gateway.minimise.cuts import CUT, fit
from redactors import Scanned

_MAX_LINES = 4
_LINE_CHARS = 160
# How much of a line is read to rank it, and how many different lines are compared.
_READ_CHARS = 400
_MAX_CANDIDATES = 5000

_COLOUR = re.compile(r"\x1b\[[0-9;?]{0,32}[A-Za-z]")
_LINE = re.compile(r"\S[^\r\n]*")
_CAUSE = re.compile(
    r"(?i:denied|not (?:found|permitted|allowed|authori[sz]ed|recogni[sz]ed|installed|defined|a git)|no such"
    r"|refused|timed? ?out|unauthori[sz]ed|forbidden|rate.limit|too many|unavailable|unreachable|no space|out of memory"
    r"|(?:unknown|unrecogni[sz]ed|invalid|illegal|unexpected) \w|cannot |can't |could ?n[o']t |unable to |missing"
    r"|already (?:in use|exists)|segmentation fault|\brejected|\bconflict|does ?n[o']t exist|undefined|expired"
    r"|violat(?:es|ion)|deadlock)|^(?:[a-z_]\w*\.)+[A-Z]\w+: "
    r"|\w(?:Error|Exception)\b|\bE[A-Z]{4,}\b(?<!ERROR)|ありません|見つかりません|できません|拒否"
)
_ERROR = re.compile(
    r"(?i:\berr(?:or|eur)?\b|\bfatal\b|\bpanic|\bfail(?:ed|ure|s)?\b|\bassert|\bfehler|^usage:|\bkilled\b)"
    r"|^E  |^not ok|[✗✘✖×]|エラー|失敗|例外"
)
# An agent's own closing line, frames, warnings, passing tests and rules explain nothing.
_NOISE = re.compile(
    r"(?i:^(?:command |process )?(?:exited with|exit) (?:code|status):? -?\d+\.?$|^command aborted"
    r"|^(?:\S+ ){0,3}?\W?(?:warn(?:ing)?|info|debug|notice)\b|\b0 (?:errors?|fail)|complete log of this run)"
    r'|^at \S|^File "|^Traceback|^[✓✔]|^ok\b|\bPASS(?:ED)?\b|^\W*$|^\d* *\|'
)
# How a program reports an error, as opposed to a line of a file that mentions one.
_REPORTED = re.compile(r"(?:\S*/)?[\w.-]{1,20}: ")
_VARYING = re.compile(r"^\S*[/.]\S*:|\d+|'[^']*'|\"[^\"]*\"")


@dataclass
class _Line:
    start: int
    end: int
    rank: int
    repeats: int = 1


def failure_excerpt(scan: Callable[[], Scanned], output: str, budget: int, *, errors_only: bool = False) -> str:
    """Empty if nothing explains the failure; the output is then not even scanned."""
    lines = _candidates(output)
    if errors_only:
        lines = [line for line in lines if line.rank and _REPORTED.match(output, line.start)]
    ranked = _most_telling(lines)
    if not ranked or budget <= 0:
        return ""
    scanned = scan()
    chosen: dict[int, str] = {}
    covered = 0
    room = budget - len(CUT)
    for line in ranked:
        folded = f" (×{line.repeats})" if line.repeats > 1 else ""
        text = " ".join(_COLOUR.sub("", scanned.show(line.start, line.end)).split())
        text = fit(text, min(_LINE_CHARS, room - len(folded)) if not chosen else _LINE_CHARS) + folded
        if len(text) <= room:
            chosen[line.start] = text
            room -= len(text) + 1
            covered += line.repeats
    shown = "\n".join(text for _, text in sorted(chosen.items()))
    return shown + CUT if shown and covered <= output.strip().count("\n") else shown


def _candidates(output: str) -> list[_Line]:
    """Lines that differ only in numbers, quoted names or the file they point at count as repeats."""
    lines: dict[str, _Line] = {}
    for match in _LINE.finditer(output):
        text = _COLOUR.sub("", match[0][:_READ_CHARS]).strip()
        shape = _VARYING.sub("", text)
        if shape in lines:
            lines[shape].repeats += 1
        elif not _NOISE.search(text):
            if len(lines) == _MAX_CANDIDATES:
                lines = {shape: line for shape, line in lines.items() if line.rank}
                lines = dict(list(lines.items())[: _MAX_CANDIDATES // 2])
            lines[shape] = _Line(*match.span(), 2 * bool(_CAUSE.search(text)) + bool(_ERROR.search(text)))
    return list(lines.values())


def _most_telling(lines: list[_Line]) -> list[_Line]:
    """Compilers put the cause first and tracebacks put it last, so both ends come before the middle."""
    errors = [line for line in lines if line.rank]
    if not errors:
        return lines[:-3:-1]
    best = max(line.rank for line in errors)
    strongest = [line for line in errors if line.rank == best]
    ordered = [strongest[-1], strongest[0], *sorted(errors, key=lambda line: -line.rank)]
    return list({line.start: line for line in ordered}.values())[:_MAX_LINES]
