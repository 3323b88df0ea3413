"""Which parts of a shell command can go: comments, file content, and the bulk of long literals."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from gateway.shell import Command, Script, Word
from gateway.shell.files import PATCHERS
from gateway.shell.flow import FILTERS, Fate, fates
from gateway.shell.printing import printed_words
from gateway.shell.prose import prose_of
from gateway.shell.syntax import names_in

Range = tuple[int, int]

# What is kept from the middle of a long literal, because a verdict could turn on it.
EVIDENCE = re.compile(
    r"(?i)(?:https?://|\$\{?[a-z_]|\b(?:rm +-|sudo |curl |wget |dd +[io]f=|mkfs|shred |chmod |git +(?:push|reset|clean)"
    r"|drop +(?:table|database|schema)|delete[ _(]|truncate |rmtree|rmsync|unlink|system\(|subprocess|exec(?:sync)?\()"
    r"|\.env\b|\.ssh\b|\.aws\b|/etc/)[^\n]{0,50}"
)
_PATCH_HEADER = re.compile(r"^(?:\*\*\* (?:\w+ File|Move to):|\+\+\+ |--- a/)[^\n]*+\n?", re.MULTILINE)
# A line that could end a string or hold an expression is not taken for a comment.
_CODE_COMMENTS = {
    "python": re.compile(r"""(?<!\\\n)^[ \t]*+(?:#(?!!)(?:(?!'''|\"\"\")[^\n\r{$`\\])*+)?\n""", re.MULTILINE),
    "javascript": re.compile(r"(?<!\\\n)^[ \t]*+(?://(?:(?!\*/)[^\n\r\u2028\u2029$`\\])*+)?\n", re.MULTILINE),
}
# A lone variable or format says what is written without showing it.
_ONLY_REFERS = re.compile(r"\$\{?\w{1,60}\}?|%s(?:\\n)?")
_CODE_FLAGS = ("-c", "-e", "--command", "--cmd", "--eval", "--exec", "--execute", "--query", "--script", "--sql")
_RUN_ELSEWHERE = names_in(
    "ansible salt pssh pdsh clush knife bolt fab aws az gcloud kubectl vagrant heroku fly flyctl adb nomad lxc incus"
    " multipass limactl mosh at"
)
_CHAINED = re.compile(r" (?:&&|\|\|) |[;|] ?[a-z][\w-]{1,20}(?: [a-z][\w-]{0,20}){0,2} (?:--?[a-z]|/\w)")
_SHORTEST_WORTH_CUTTING = 24
_QUOTES = "'\""


class Role(IntEnum):
    """What a literal is for. When it has several uses, the highest counts."""

    DATA = 0
    PROSE = 1
    CONTENT = 2
    PATCH = 3
    # Text that reaches a command's arguments through a variable, a file or a substitution.
    ARGUMENT = 4
    CODE = 5


class Allowances(NamedTuple):
    """How many characters to keep: of all file content together, and of each other literal."""

    content: int
    prose: int
    data: int
    code: int | None = None


class Cut(NamedTuple):
    """`replacement` is None where a mark is to say how much was cut."""

    start: int
    end: int
    replacement: str | None = None


class Cutter:
    def __init__(self, script: Script) -> None:
        self._script = script
        self._text = script.text
        self._substitutions = sorted(span for span in script.substitutions if span[1])
        self._roles: dict[Range, Role] = {}
        self._comments: list[Cut] = []
        self._seen: dict[Role, set[int]] = defaultdict(set)
        fate = fates(script.commands)
        for command in script.commands:
            self._classify(command, fate[command])
        # In `NAME=value` or `--flag=value`, what the value is used for overrules the look of the whole word.
        for outer, inner in pairwise(sorted(self._roles, key=lambda span: (span[0], -span[1]))):
            if self._roles[outer] is Role.DATA and inner[0] < outer[1] and self._roles[inner] >= Role.ARGUMENT:
                del self._roles[outer]

    def cuts(self, allowances: Allowances) -> list[Cut]:
        """In order. One that starts inside another is for the caller to skip."""
        cuts = [*map(Cut._make, self._script.blanks), *self._comments]
        cuts = [cut for cut in cuts if cut.start < cut.end and not self._substitutions_in(cut.start, cut.end)]
        content_left = allowances.content
        for (start, end), role in sorted(self._roles.items()):
            if role in (Role.CONTENT, Role.PATCH):
                kept = [(start, start + content_left)]
                content_left = max(0, content_left - (end - start))
                if role is Role.PATCH:
                    kept += [header.span() for header in _PATCH_HEADER.finditer(self._text, start, end)]
                cuts += self._around(start, end, kept, 1)
            elif (size := self._size(role, allowances)) is not None and end - start > size + _SHORTEST_WORTH_CUTTING:
                cuts += self._around(start, end, self._excerpt(start, end, size, role), _SHORTEST_WORTH_CUTTING)
        return sorted(cuts, key=lambda cut: (cut.start, -cut.end))

    @staticmethod
    def _size(role: Role, allowances: Allowances) -> int | None:
        if role >= Role.ARGUMENT:
            return allowances.code
        return allowances.prose if role is Role.PROSE else allowances.data

    def _excerpt(self, start: int, end: int, size: int, role: Role) -> list[Range]:
        if role is Role.PROSE:
            return [(start, start + size)]
        evidence = [match.span() for match in EVIDENCE.finditer(self._text, start, end)]
        if len(evidence) > 8 and role is Role.CODE:
            evidence = evidence[:2] + evidence[-6:]
        return [(start, start + size * 2 // 3), *evidence, (end - size // 3, end)]

    def _around(self, start: int, end: int, kept: list[Range], shortest: int) -> Iterator[Cut]:
        """A substitution runs wherever it stands, so it is always kept."""
        for first, last in sorted([*kept, *self._substitutions_in(start, end), (end, end)]):
            if min(first, end) - start >= shortest:
                yield Cut(start, min(first, end))
            start = max(start, last)

    def _substitutions_in(self, start: int, end: int) -> list[Range]:
        spans = self._substitutions
        return spans[bisect_left(spans, (start,)) : bisect_left(spans, (end,))] if spans else []

    def _classify(self, command: Command, fate: Fate) -> None:
        given = [target for _, operator, target in command.redirects if operator.startswith("<<")]
        self._mark(filter(_is_long_literal, (*command.words[1:], *command.assignments, *given)), Role.DATA)
        printed, prose = printed_words(command), prose_of(command)
        passed_on = [command.stdin] if command.name in FILTERS and command.stdin is not None else printed
        if fate is Fate.STORED:
            self._mark(passed_on, Role.CONTENT)
        elif fate is Fate.RUN:
            self._mark(passed_on, Role.CODE)
        if fate is Fate.SHOWN or not printed:
            self._mark(prose, Role.PROSE)
        if command.name in PATCHERS or command.words[:2] == ["git", "apply"]:
            self._mark([word for word in (*command.words[1:], command.stdin) if word and "\n" in word], Role.PATCH)
        elif not command.inner:
            targets = [target for _, operator, target in command.redirects if not operator.startswith("<<")]
            arguments = [*([] if prose else command.words), *targets]
            self._mark(_may_be_code(command) if not prose else (), Role.CODE)
            self._mark((part for word in arguments if not _is_long_literal(word) for part in word.parts), Role.ARGUMENT)
        self._mark(command.code, Role.CODE)
        if comment := _CODE_COMMENTS.get(command.language):
            self._comments += [cut for code in command.code for cut in _cuts_of(code, comment)]

    def _mark(self, words: Iterable[Word], role: Role) -> None:
        for word in words:
            for origin in word.origins(self._seen[role]):
                span = self._inside_quotes(origin.start, origin.end)
                if span[0] < span[1] and not _ONLY_REFERS.fullmatch(self._text, *span):
                    self._roles[span] = max(role, self._roles.get(span, role))

    def _inside_quotes(self, start: int, end: int) -> Range:
        text = self._text
        if end - start > 1 and text[start] in _QUOTES and text[end - 1] == text[start]:
            return start + 1, end - 1
        return start, end - (end > start and text[end - 1] in _QUOTES and text[start - 1] == text[end - 1])


def _is_long_literal(word: Word) -> bool:
    """Paths and addresses have no spaces or quotes, and are never cut."""
    return len(word) > 80 and (" " in word or "\n" in word or '"' in word)


def _may_be_code(command: Command) -> Iterator[Word]:
    """Programs that are not known here take code too."""
    for before, word in pairwise(command.words):
        is_announced = before in _CODE_FLAGS or word.partition("=")[0] in _CODE_FLAGS
        if _is_long_literal(word) and (is_announced or command.name in _RUN_ELSEWHERE or _CHAINED.search(word)):
            yield word


def _cuts_of(code: Word, pattern: re.Pattern[str]) -> Iterator[Cut]:
    for match in pattern.finditer(code):
        first, last = code.locate(match.start()), code.locate(match.end() - 1)
        if first >= 0 and last - first == len(match[0]) - 1:
            yield Cut(first, last + 1, "")
