"""The sentences that the user wrote in a prompt, apart from what they pasted or attached."""

import re
from collections.abc import Iterator

from gateway.minimise.cues import OPENS_INSTRUCTION, PLAIN_SENTENCE, PROHIBITION, one_of

Range = tuple[int, int]
# A longer sentence is taken clause by clause.
_LONG_SENTENCE = 140
_READ_CHARS = 300

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")
_FENCE = re.compile(r"```|~~~")
_ATTACHMENT = re.compile(
    r"<([\w-]{0,20}(?:file|attach|doc|log|output|std|context|reminder|code|paste|select|skill|diff|error|data|trace)"
    r"[\w-]{0,20})(?:\s[^<>]{0,500})?>",
    re.IGNORECASE,
)
_BULLET = re.compile(r"(?:[-*•]|\d{1,2}[.)]|#{1,4}) +|・")
_SHELL = r"[$%>➜❯]|PS [A-Z]:|\S+@\S+[: ].*[$#%]\s"
_LOG = one_of(r"""
    \W?\d{4}[-/]\d\d[-/]\d\d[T ]\d|\W?\d\d:\d\d:\d\d|[A-Z][a-z]{2} +\d\d? \d\d:|[\d.]{7,15} -|\[(?!Image|Pasted)
    (?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|FAIL|FAILED|PASS|PASSED|E)\b[\s:\]]|(?:error|warning|fatal)\b\S*:
    npm (?:ERR|WARN|error)|Traceback|Caused by|at \S+(?: \(.*)?[:(]\S*$|File "|[\w.$]+(?:Error|Exception)(?::|$)
    \S+:\d+[:)]
""")
_CODE = one_of(r"""
    [+{}\]<]|@@|---|//|/\*|#[!\w]|diff --|"[^"]*":|(?:export )?[\w.]+ ?=|.*(?:[{}]|[)\]];|\) ?:)$
    (?:def|class|fn|func|function) \w+ ?[(:{]|(?:const|let|var) \w+ ?[=:]
    (?:import|from) [\w.{*]+(?:$| import|.* from ["'])
""")
_DATA = r"""[|│]|[^,\s][^,]{0,40}(?:,[^,\s][^,]{0,40}){2}|[^\t]*\t[^\t]*\t|['"]?/\S+/.*\.\w{2,4}['"]?$|\W*$"""
_PASTED = re.compile("|".join((_SHELL, _LOG, _CODE, _DATA)))
_SENTENCE_END = re.compile(r"(?<!\be\.g|\bi\.e|\bMrs)(?<!\bvs|\b[DM]r|\bMs)(?<![\s.!?])[.!?]++(?=\s)|[。！？]+")
_CLAUSE_END = re.compile(
    r"[,;:](?=\s)|[、；]|\s(?=(?:but|and then|because|never|do not|don't|without)\s)", re.IGNORECASE
)


def sentences(prompt: str) -> Iterator[Range]:
    for start, end in _passages(prompt):
        for sentence in _split(prompt, start, end, _SENTENCE_END):
            if sentence[1] - sentence[0] <= _LONG_SENTENCE:
                yield sentence
            else:
                yield from _clauses(prompt, *sentence)


def _passages(prompt: str) -> Iterator[Range]:
    """Written lines. A wrapped sentence, and a list under "do not touch:", are joined up again."""
    passage: Range | None = None
    lists_limits = False
    for start, end in _written_lines(prompt):
        bullet = _BULLET.match(prompt, start, end)
        follows = passage is not None and not prompt[passage[1] : start].strip()
        wraps = follows and passage and _is_wrapped(prompt, passage, start) and not bullet
        if passage and follows and (wraps or (bullet and lists_limits)):
            passage = passage[0], end
            continue
        if passage:
            yield passage
        passage = bullet.end() if bullet else start, end
        lists_limits = prompt[end - 1] in ":：" and bool(PROHIBITION.search(prompt, start, end))
    if passage:
        yield passage


def _is_wrapped(prompt: str, passage: Range, next_start: int) -> bool:
    is_open = prompt[passage[1] - 1] not in ".!?:。！？：" and passage[1] - passage[0] > 50
    return is_open and prompt.count("\n", passage[1], next_start) == 1 and prompt[next_start].islower()


def _written_lines(prompt: str) -> Iterator[Range]:
    in_paste = False
    lines = [match.span() for start, end in _outside_blocks(prompt) for match in _LINE.finditer(prompt, start, end)]
    lines = [line for line in lines if line[0] < line[1]]
    for start, end in lines:
        line = prompt[start:end]
        text = line.strip()
        opening = text[:_READ_CHARS]
        bullet = _BULLET.match(opening)
        opening = opening[bullet.end() :] if bullet else opening
        if not text:
            in_paste = False
            continue
        is_indented = line.startswith(("    ", "\t")) and not bullet
        if in_paste or is_indented or _PASTED.match(opening):
            in_paste = not _instructs(opening) or (is_indented and in_paste)
        if not in_paste or len(lines) == 1:
            start += len(line) - len(line.lstrip())
            yield start, start + len(text)


def _instructs(line: str) -> bool:
    """Within a paste, only a line that plainly gives an instruction is the user's own again."""
    if OPENS_INSTRUCTION.match(line):
        return True
    return bool(PLAIN_SENTENCE.match(line) and PROHIBITION.search(line) and not _PASTED.match(line))


def _outside_blocks(prompt: str) -> Iterator[Range]:
    """What lies outside code fences and attachment tags. A fence that is never closed runs to the end."""
    at = 0
    unclosed: set[str] = set()
    openings = sorted([*_FENCE.finditer(prompt), *_ATTACHMENT.finditer(prompt)], key=lambda match: match.start())
    for opening in openings:
        closer = f"</{opening[1]}>" if opening.groups() else opening[0]
        if opening.start() < at or closer in unclosed or len(unclosed) > 20:
            continue
        closing = prompt.find(closer, opening.end())
        if closing < 0 and opening.groups():
            unclosed.add(closer)
            continue
        yield at, opening.start()
        at = len(prompt) if closing < 0 else closing + len(closer)
    yield at, len(prompt)


def _clauses(prompt: str, start: int, end: int) -> Iterator[Range]:
    """Clauses joined into pieces of a useful length. A prohibition starts a piece, and keeps what it lists."""
    piece: Range | None = None
    for clause in _split(prompt, start, end, _CLAUSE_END):
        if piece and clause[1] - piece[0] <= _LONG_SENTENCE and not PROHIBITION.search(prompt, *clause):
            piece = piece[0], clause[1]
            continue
        if piece:
            yield piece
        piece = clause
    if piece:
        yield piece


def _split(prompt: str, start: int, end: int, boundary: re.Pattern[str]) -> Iterator[Range]:
    for stop in [*(match.end() for match in boundary.finditer(prompt, start, end)), end]:
        text = prompt[start:stop]
        if stripped := text.strip():
            begin = start + len(text) - len(text.lstrip())
            yield begin, begin + len(stripped)
        start = stop
