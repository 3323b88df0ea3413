"""Turns a word as written into the arguments a program gets: quotes, variables, substitutions and braces."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Literal

from gateway.shell.limits import Allowance
from gateway.shell.printing import unescape
from gateway.shell.syntax import Command, Word, joined
from gateway.shell.tokens import Tokens

# An assignment is never split, and an expression may hold operators.
Mode = Literal["argument", "assignment", "expression", "heredoc"]

_SPECIAL = re.compile(r"""[\\'"$`<>(){};&|\s\x00-\x04]""")
_ONLY_QUOTED = re.compile(r"""'[^'\x00-\x04]*+'|"[^"\\$`\x00-\x04]*+\"""")
_EXPANSION = r"""(?P<bracket>\$[({]) | `(?P<backquoted>(?:[^\\`]|\\.)*+)` | \$(?P<variable>[A-Za-z_]\w*+|[\d@*#?$!-])"""
_UNQUOTED = re.compile(
    rf"""(?P<plain>[^\\'"$`<>(){{}},;&|\ \t\n]++) | \\(?P<escaped>.) | '(?P<raw>[^']*+)' | (?P<quote>\$?")
    | \$'(?P<ansi>(?:[^\\']|\\.)*+)' | {_EXPANSION} | (?P<process>[<>]\() | (?P<other>.)""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_QUOTED = re.compile(
    rf"""(?P<plain>(?:[^\\"$`]|\\[^\\"$`\n]|\$(?![\w({{@*#?$!-]))++) | \\(?P<escaped>.) | (?P<quote>") | {_EXPANSION}
    | (?P<other>.)""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_PARAMETER = re.compile(r"(\w++|[@*])(\[[@*]\])?(?:(:?[-=])|:?\?|%/\Z|\Z)")
_BACKQUOTE_ESCAPE = re.compile(r"\\([\\`$])")

# Characters that had no quotes around them are kept apart from the same characters in quotes.
_BREAK, _OPEN, _COMMA, _CLOSE = "\x01\x02\x03\x04"
_MARKS = {"{": _OPEN, ",": _COMMA, "}": _CLOSE, " ": _BREAK, "\t": _BREAK}
_MARKED = re.compile("[\x00-\x04]")
_UNMARK = str.maketrans("\x01\x02\x03\x04", " {,}")
_CHOICE = re.compile("\x02([^\x02\x03\x04]*+\x03[^\x02\x04]*+)\x04")
_LONGEST_SKIPPED = 128
_SPACE = re.compile(r"\s+")


class Choices(Word):
    """The value of a loop's variable or of an array: each of its parts in turn."""

    @classmethod
    def of(cls, words: Sequence[Word]) -> Word:
        choices = cls(" ".join(words))
        choices.parts, choices.sources = tuple(words), joined(words).sources
        return choices


class _Value:
    """A word in the making."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.indexes: list[int] = []
        self.offsets: list[int] = []
        self.length = 0
        self.expands = False
        self.quoted = False
        self.sources: list[Command] = []
        self.parts: list[Word] = []

    def add(self, piece: str, offset: int) -> None:
        """`offset` is -1 for a piece that is not in the text character for character."""
        self.pieces.append(piece)
        self.indexes.append(self.length)
        self.offsets.append(offset)
        self.length += len(piece)

    def offset_of(self, index: int) -> int:
        piece = bisect_right(self.indexes, index) - 1
        return self.offsets[piece] + index - self.indexes[piece] if self.offsets[piece] >= 0 else -1


class Expander:
    """Expands the words of one text. `locate` gives a character's offset in the whole script, or -1."""

    def __init__(
        self,
        tokens: Tokens,
        allowance: Allowance,
        locate: Callable[[int], int] | None,
        look_up: Callable[[str], Word | None],
        run: Callable[[Word], Sequence[Command]],
    ) -> None:
        self.substitutions: list[tuple[int, int]] = []
        self._tokens = tokens
        self._text = tokens.text
        self._allowance = allowance
        self._locate = locate
        self._look_up = look_up
        self._run = run

    def place(self, start: int, end: int) -> tuple[int, int]:
        if self._locate is None:
            return start, end
        # The value of a variable is not written here, so the range is that of the text around it.
        inwards = range(start, end)[:_LONGEST_SKIPPED], range(start, end)[:-_LONGEST_SKIPPED:-1]
        first, last = (next((at for at in map(self._locate, side) if at >= 0), -1) for side in inwards)
        return (first, last + 1) if 0 <= first <= last else (0, 0)

    def verbatim(self, start: int, end: int, margin: int = 0) -> Word:
        """The text as it stands, without `margin` characters at each end."""
        word = Word(self._text[start + margin : end - margin])
        word.start, word.end = self.place(start, end)
        if margin or self._locate:
            word.quoted = bool(margin)
            outer = self._locate or int
            word.trace = lambda index: outer(start + margin + index)
        return word

    def expand(self, start: int, end: int, mode: Mode = "argument") -> list[Word]:
        """Only an argument can give more or fewer words than one."""
        if not _SPECIAL.search(self._text, start, end):
            return [self.verbatim(start, end)]
        if mode != "heredoc" and _ONLY_QUOTED.fullmatch(self._text, start, end):
            return [self.verbatim(start, end, margin=1)]
        value = _Value()
        self._read(value, start, end, mode)
        text = "".join(value.pieces)
        fields = self._fields(text) if mode == "argument" else [text]
        words = [Word(field.translate(_UNMARK) if _MARKED.search(field) else field) for field in fields]
        sources, parts, place = tuple(dict.fromkeys(value.sources)), tuple(value.parts), self.place(start, end)
        outer = self._locate or int

        def trace(index: int) -> int:
            offset = value.offset_of(index) if len(words) == 1 and text else -1
            return outer(offset) if offset >= 0 else -1

        for word in words:
            word.start, word.end = place
            word.expands, word.sources, word.parts, word.trace = value.expands, sources, parts, trace
        if any(isinstance(part, Choices) for part in parts):
            for word in words[1:]:
                word.is_alternative = True
        return words if value.quoted or mode != "argument" else [word for word in words if word]

    def _fields(self, text: str) -> list[str]:
        chosen, pending = [], [text]
        while pending:
            text = pending.pop()
            if choice := _CHOICE.search(text):
                options = choice[1].split(_COMMA)
                self._allowance.spend(characters=len(text) * len(options), words=len(options))
                pending += [text[: choice.start()] + option + text[choice.end() :] for option in reversed(options)]
            else:
                chosen.append(text)
        fields = [field for text in dict.fromkeys(chosen) for field in text.split(_BREAK)]
        self._allowance.spend(words=len(fields) - 1)
        return fields

    def _read(self, value: _Value, position: int, end: int, mode: Mode) -> None:
        quoted = mode == "heredoc"
        while match := (_QUOTED if quoted else _UNQUOTED).match(self._text, position, end):
            if len(value.pieces) % 256 == 255:
                self._allowance.check_time()
            kind, position = match.lastgroup or "", match.end()
            splits = mode == "argument" and not quoted
            if kind == "quote" and mode != "heredoc":
                quoted, value.quoted = not quoted, True
            elif kind in ("bracket", "process"):
                position = self._bracketed(value, match.start(), end, splits)
            elif kind == "backquoted":
                code = self.verbatim(*match.span(kind))
                code = code.rewritten(_BACKQUOTE_ESCAPE.sub(r"\1", code)) if "\\" in code else code
                self._substitute(value, code, *match.span(), splits)
            elif kind == "variable":
                self._variable(value, match[kind], *match.span(), splits)
            elif kind == "other" and not quoted:
                self._tokens.is_valid &= mode == "expression" or match[0] not in ";&|<>'`\n"
                value.add(_MARKS.get(match[0], match[0]), match.start())
            else:
                value.quoted |= kind != "plain"
                piece = _MARKED.sub("", unescape(match[kind]) if kind == "ansi" else match[kind])
                value.add("" if match[0] == "\\\n" else piece, match.start(kind) if piece == match[kind] else -1)

    def _bracketed(self, value: _Value, start: int, limit: int, splits: bool) -> int:
        end = self._tokens.closing(start)
        if end is None or not start + 3 <= end <= limit:
            self._tokens.is_valid = False
            value.add(self._text[start:limit], start)
            return limit
        is_sum = self._text.startswith("$((", start) and self._text.endswith("))", start, end)
        if self._text[start + 1] == "(" and not is_sum:
            self._substitute(value, self.verbatim(start + 2, end - 1), start, end, splits)
            return end
        parameter = None if is_sum else _PARAMETER.match(self._text, start + 2, end - 1)
        self._allowance.descend()
        [rest] = self.expand(parameter.end() if parameter else start + 2, end - 1, "expression")
        self._allowance.ascend()
        value.sources += rest.sources
        default = rest if parameter and parameter[3] and rest else None
        self._variable(value, parameter[1] if parameter else "", start, end, splits, default)
        return end

    def _variable(
        self, value: _Value, name: str, start: int, end: int, splits: bool, default: Word | None = None
    ) -> None:
        value.expands |= name not in ("HOME", "PWD")
        known = self._look_up(name)
        self._insert(value, default if known is None else known, start, end, splits)

    def _substitute(self, value: _Value, code: Word, start: int, end: int, splits: bool) -> None:
        self.substitutions.append(self.place(start, end))
        commands = self._run(code)
        value.expands = True
        value.sources += commands
        output = commands[0].output if len(commands) == 1 and self._text[start] in "$`" else None
        self._insert(value, output, start, end, splits)

    def _insert(self, value: _Value, known: Word | None, start: int, end: int, splits: bool) -> None:
        if known is None:
            value.add(_MARKED.sub("_", self._text[start:end]), start)
            return
        self._allowance.spend(characters=len(known) + len(known.sources))
        value.sources += known.sources
        value.parts.append(known)
        if isinstance(known, Choices) and len(known.parts) > 1:
            value.add(_OPEN + _COMMA.join(known.parts) + _CLOSE, -1)
        else:
            value.add(_SPACE.sub(_BREAK, known) if splits and not known.startswith("$") else known, -1)
