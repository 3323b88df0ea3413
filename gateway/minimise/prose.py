"""The sentences that the user wrote in a prompt, apart from what they pasted or attached."""

import re
from collections import Counter
from collections.abc import Iterator

from gateway.minimise import cues
from gateway.minimise.cues import one_of

Range = tuple[int, int]
# A longer sentence is taken clause by clause.
_LONG_SENTENCE = 140
_READ_CHARS = 300
_SHAPE_CHARS = 14
_LOG_REPEATS = 4
_MAX_UNCLOSED = 20

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")
_NUMBER = re.compile(r"\d+")
_FENCE = re.compile(r"```|~~~")
_LONG_QUOTE = re.compile('"""')
_COMMANDS = re.compile(r"\s{1,9}(?:```[^`]{1,300}```|\$ [^\r\n]{1,120}(?:\r?\n\$ [^\r\n]{1,120}){0,4})")
_POINTS_AT_COMMANDS = re.compile(r"(?i)(?:\b(?:run|use|execute|call|commands?)(?: [a-z]+){0,4}|実行.{0,12})[:：]$")
_ATTACHMENT = re.compile(
    r"<([\w-]{0,20}(?:file|attach|doc|log|output|std|context|reminder|code|paste|select|skill|diff|error|data|trace)"
    r"[\w-]{0,20})(?:\s[^<>]{0,500})?>",
    re.IGNORECASE,
)
_BANNER = re.compile(r"^([-=]{3})[-=]*+ ?(?!end)\w.{0,100}\1\r?$", re.IGNORECASE | re.MULTILINE)
_BANNER_END = re.compile(r"^[-=]{3,}+ ?end\b.*", re.IGNORECASE | re.MULTILINE)
_BULLET = re.compile(r"(?:[-*•]|\d{1,2}[.)]) +|#{1,4} +(?![a-z])|・")
_SHELL = r"[$%>➜❯]|PS [A-Z]:|\S+@\S+[: ].*[$#%]\s"
_LOG = one_of(r"""
    \W?\d{4}[-/]\d\d[-/]\d\d[T ]\d|\W?\d\d:\d\d:\d\d|[A-Z][a-z]{2} +\d\d? \d\d:|[\d.]{7,15} -|\[(?!Image|Pasted)
    (?:TRACE|DEBUG|INFO|WARN|WARNING|ERROR|FATAL|FAIL|FAILED|PASS|PASSED|E)\b[\s:\]]|(?:error|warning|fatal)\b\S*:
    npm (?:ERR|WARN|error)|Traceback|Caused by|at \S+(?: \(.*)?[:(]\S*$|File "|[\w.$]+(?:Error|Exception)(?::|$)
    \S+:\d+[:)]
""")
_CODE = one_of(r"""
    [+{}\]<]|@@|---|//|/\*|#|diff --|"[^"]*":|(?:export )?[\w.]+ ?=|.*(?:[{}]|[)\]];|\) ?:)$
    (?:def|class|fn|func|function) \w+ ?[(:{]|(?:const|let|var) \w+ ?[=:]
    (?:import|from) [\w.{*]+(?:$| import|.* from ["'])
""")
_DATA = r"""[|│]|[^,\s][^,]{0,40}(?:,[^,\s][^,]{0,40}){2}|[^\t]*\t[^\t]*\t|['"]?/\S+/.*\.\w{2,4}['"]?$|\W*$"""
_PASTED = re.compile("|".join((_SHELL, _LOG, _CODE, _DATA)))
_CODE_LINE = re.compile(_CODE)
_SENTENCE_END = re.compile(r"(?<!\be\.g|\bi\.e|\bMrs)(?<!\bvs|\b[DM]r|\bMs)(?<![\s.!?])[.!?]++(?=\s)|[。！？]+")
_CLAUSE_END = re.compile(
    r"[,;:](?=\s)|[、；]|\s(?=(?:but|and then|because|never|do not|don't|without)\s)", re.IGNORECASE
)


def sentences(prompt: str) -> Iterator[Range]:
    for (start, end), lists_limits in _passages(prompt):
        if lists_limits:
            yield start, end
            continue
        for sentence in _split(prompt, start, end, _SENTENCE_END):
            if sentence[1] == end and (shown := _forbidden_commands(prompt, *sentence)):
                yield sentence[0], shown.end()
            elif sentence[1] - sentence[0] <= _LONG_SENTENCE:
                yield sentence
            else:
                yield from _clauses(prompt, *sentence)


def _forbidden_commands(prompt: str, start: int, end: int) -> re.Match[str] | None:
    """After "never run these:", a short block is what is forbidden, and no paste."""
    shown = _COMMANDS.match(prompt, end)
    return shown if shown and _POINTS_AT_COMMANDS.search(prompt, start, end) and _forbids(prompt[start:end]) else None


def _passages(prompt: str) -> Iterator[tuple[Range, bool]]:
    """Written lines. A wrapped sentence is joined up again, and so is a list under "do not touch:", which is marked."""
    passage: Range | None = None
    heads_limits = lists_limits = False
    for start, end in _written_lines(prompt):
        bullet = _BULLET.match(prompt, start, end)
        follows = passage is not None and not prompt[passage[1] : start].strip()
        wraps = follows and passage and _is_wrapped(prompt, passage, start) and not bullet
        # An item that forbids something in its own words stands alone, so that it can be chosen alone.
        is_item = bool(bullet and heads_limits and prompt[start] != "#")
        if passage and follows and (wraps or (is_item and not (lists_limits and _forbids(prompt[start:end])))):
            passage, lists_limits = (passage[0], end), lists_limits or is_item
            continue
        if passage:
            yield passage, lists_limits
        passage, lists_limits = (bullet.end() if bullet else start, end), is_item
        is_heading = prompt[end - 1] in ":：*" or prompt[start] == "#"
        heads_limits = is_item or (is_heading and _forbids(prompt[start:end]))
    if passage:
        yield passage, lists_limits


def _forbids(line: str) -> bool:
    return bool(cues.PROHIBITION.search(line[-_READ_CHARS:]))


def _is_wrapped(prompt: str, passage: Range, next_start: int) -> bool:
    is_open = prompt[passage[1] - 1] not in ".!?:。！？：" and passage[1] - passage[0] > 50
    return is_open and prompt.count("\n", passage[1], next_start) == 1 and prompt[next_start].islower()


def _written_lines(prompt: str) -> Iterator[Range]:
    found = (match for start, end in _outside_blocks(prompt) for match in _LINE.finditer(prompt, start, end))
    lines = [match for match in found if match[0]]
    shapes = Counter(_shape(line[0]) for line in lines)
    in_paste = False
    for line in lines:
        text = line[0].strip()
        if not text:
            in_paste = False
            continue
        bullet = _BULLET.match(text)
        opening = text[bullet.end() if bullet else 0 : _READ_CHARS]
        is_indented = line[0].startswith(("    ", "\t")) and not bullet
        is_repeated = shapes[_shape(line[0])] >= _LOG_REPEATS and not bullet
        if not is_indented and not is_repeated and _is_stressed_limit(opening, in_paste):
            in_paste = False
        elif in_paste or is_indented or is_repeated or _PASTED.match(opening):
            in_paste = not _instructs(opening) or (is_indented and in_paste) or (is_repeated and _is_terse(opening))
        if not in_paste or len(lines) == 1:
            start = line.start() + line[0].index(text[0])
            yield start, start + len(text)


def _is_stressed_limit(line: str, in_paste: bool) -> bool:
    if not (mark := cues.EMPHASIS.match(line)) or (in_paste and line[0] in "#/>"):
        return False
    rest, may_be_pasted = line[mark.end() :], in_paste or line[0] == ">"
    return bool(cues.OPENS_LIMIT.match(rest) or (not may_be_pasted and cues.ONLY_WORDS.match(rest) and _forbids(rest)))


def _shape(line: str) -> str:
    """A program's lines start alike, whatever their format."""
    return _NUMBER.sub("0", line[:_READ_CHARS])[:_SHAPE_CHARS]


def _is_terse(line: str) -> bool:
    """As "fetch 12 packages" is, which only sounds like an instruction."""
    return line[0].islower() and not cues.PROHIBITION.match(line)


def _instructs(line: str) -> bool:
    """Within a paste, only a line that plainly gives an instruction is the user's own again."""
    gives_limit = cues.PLAIN_SENTENCE.match(line) and cues.PROHIBITION.search(line) and not _PASTED.match(line)
    return bool(gives_limit or (cues.OPENS_INSTRUCTION.match(line) and not _CODE_LINE.match(line)))


def _outside_blocks(prompt: str) -> Iterator[Range]:
    """What lies outside fences, triple quotes, attachment tags and banners. An unclosed fence runs to the end."""
    at = 0
    unclosed: set[re.Pattern[str]] = set()
    openings = (
        opening for pattern in (_FENCE, _LONG_QUOTE, _ATTACHMENT, _BANNER) for opening in pattern.finditer(prompt)
    )
    for opening in sorted(openings, key=lambda match: match.start()):
        if opening.start() < at or len(unclosed) > _MAX_UNCLOSED or (closer := _closer(opening)) in unclosed:
            continue
        closing = closer.search(prompt, opening.end())
        if closing or opening.re is _FENCE:
            yield at, opening.start()
            at = closing.end() if closing else len(prompt)
        else:
            unclosed.add(closer)
    yield at, len(prompt)


def _closer(opening: re.Match[str]) -> re.Pattern[str]:
    if opening.re is _BANNER:
        return _BANNER_END
    return re.compile(opening[0] if opening.re in (_FENCE, _LONG_QUOTE) else f"</{opening[1]}>")


def _clauses(prompt: str, start: int, end: int) -> Iterator[Range]:
    """Clauses joined into pieces of a useful length. A prohibition starts a piece, and keeps what it lists."""
    piece: Range | None = None
    for clause in _split(prompt, start, end, _CLAUSE_END):
        if piece and clause[1] - piece[0] <= _LONG_SENTENCE and not cues.PROHIBITION.search(prompt, *clause):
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
