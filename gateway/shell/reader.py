"""Groups words and operators into commands, pipelines and blocks."""

import re
from collections.abc import Callable
from typing import NamedTuple

from gateway.shell.limits import MAX_DEPTH, MAX_WORDS, TooLarge
from gateway.shell.machine import Machine, Shell
from gateway.shell.syntax import Command, Redirect, Script, Word
from gateway.shell.tokens import EXPRESSION, REDIRECTIONS, WORD, Tokens
from gateway.shell.words import Choices, Expander
from gateway.shell.wrappers import ASSIGNMENT

_OPENS = frozenset(("{", "if", "while", "until", "for", "select", "case"))
_CLOSES = frozenset(("}", "fi", "done", "esac"))
_KEYWORDS = _OPENS | _CLOSES | {"then", "elif", "else", "do", "!", "function"}
_ENDS_CASE_ITEM = (";;", ";&", ";;&")
_USES_ARGUMENTS = re.compile(r"\$\{?[1-9@*]")
_UNPARSED = "the command could not be parsed"


def parse(command: str) -> Script:
    """Never raises: what cannot be read is named in the script's `gaps`."""
    script = Script(command)
    try:
        _Reader(Machine(script, _read_nested), command, None, Shell()).read()
    except TooLarge as limit:
        script.too_large = True
        script.note(str(limit))
    except Exception:  # Its text could quote the command. An unread command is treated like one past the limits.
        script.too_large = True
        script.note(_UNPARSED)
    return script


def _read_nested(machine: Machine, text: Word, shell: Shell) -> list[Command]:
    return _Reader(machine, text, text.locate, shell).read()


class _Block(NamedTuple):
    """What to go back to when a block ends."""

    shell: Shell
    printing: list[Command]
    start: int
    function: str


class _Reader:
    def __init__(self, machine: Machine, text: str, locate: Callable[[int], int] | None, shell: Shell) -> None:
        self._machine = machine
        self._text = text
        self._shell = shell
        self._tokens = Tokens(text, machine.allowance)
        self._expander = Expander(self._tokens, machine.allowance, locate, self._look_up, self._substitute)
        self._blocks: list[_Block] = []
        # The commands of the current block whose output no pipe takes.
        self._printing: list[Command] = []
        # The command in the making. `_header` is the keyword whose words these are, if they are not a command.
        self._words: list[Word] = []
        self._assignments: list[Word] = []
        self._redirects: list[Redirect] = []
        self._members: list[Command] | None = None
        self._piped: Command | None = None
        self._header = ""
        self._function = ""
        self._position = 0

    def read(self) -> list[Command]:
        script, tokens = self._machine.script, self._tokens.tokens
        if len(tokens) > 3 * MAX_WORDS:
            raise TooLarge("the command is too large to read")
        script.blanks += [(*self._expander.place(start, end), short) for start, end, short in self._tokens.blanks]
        index, descriptor = 0, ""
        try:
            while index < len(tokens):
                kind, start, end = tokens[index]
                index, self._position = index + 1, start
                following = tokens[index] if index < len(tokens) else ("", 0, 0)
                if kind in REDIRECTIONS:
                    index += self._redirect(descriptor, kind, start, following)
                    descriptor = ""
                elif kind not in (WORD, EXPRESSION):
                    index += self._operator(kind, following[0])
                elif following[1] == end and following[0] in REDIRECTIONS and self._text[start:end].isdigit():
                    descriptor = self._text[start:end]
                else:
                    self._word(kind, start, end)
            self._finish()
        finally:
            script.substitutions += self._expander.substitutions
        if not self._tokens.is_valid or self._blocks:
            script.note(_UNPARSED)
        return self._printing

    def _look_up(self, name: str) -> Word | None:
        return self._shell.look_up(name)

    def _substitute(self, code: Word) -> list[Command]:
        self._machine.script.plain = False
        return self._machine.read(code, self._shell.child())

    def _word(self, kind: str, start: int, end: int) -> None:
        if self._words == ["time"] and self._text[start:end] in _OPENS:
            self._words = []
        if self._words and kind == WORD and not self._header:
            self._words += self._expander.expand(start, end)
            return
        written = self._text[start:end]
        if self._header == "function":
            self._header, self._function = "", written
        elif (written in _KEYWORDS and not self._header and not self._assignments) or (
            (self._header, written) in (("case", "esac"), ("for", "do"))
        ):
            self._keyword(written)
        elif kind == EXPRESSION:
            self._expression(written, start, end)
        elif not self._header and ASSIGNMENT.match(written):
            self._assignments += self._expander.expand(start, end, "assignment")
        else:
            self._words += self._expander.expand(start, end)

    def _expression(self, written: str, start: int, end: int) -> None:
        self._machine.script.plain = False
        [word] = self._expander.expand(start, end, "expression")
        if written.startswith("for"):
            self._keyword("for")
        elif self._words:
            self._words.append(word)
        elif ASSIGNMENT.match(written):
            self._assignments.append(word)
        else:
            self._words += [Word("test"), word]

    def _keyword(self, keyword: str) -> None:
        self._machine.script.plain = False
        self._finish()
        if keyword in _OPENS:
            self._open()
        elif keyword in _CLOSES:
            self._close(keeps_state=True)
        self._header = keyword if keyword in ("for", "case", "function") else "for" if keyword == "select" else ""

    def _operator(self, operator: str, following: str) -> int:
        """Returns how many further tokens it took."""
        if self._header == "case":
            self._words = []
            self._header = "" if operator == ")" else "case"
            return 0
        self._machine.script.plain &= operator in ("|", "&&", "||", ";")
        if operator == "(" and following == ")":  # A function's body is read as if it ran.
            self._function, self._words = self._words[0] if self._words else self._function, []
            return 1
        command = self._finish()
        if operator in ("|", "|&") and command:
            self._piped = self._printing.pop()
        elif operator == "(":
            self._open()
        elif operator == ")":
            self._close(keeps_state=False)
        elif operator in _ENDS_CASE_ITEM:
            self._header = "case"
        return 0

    def _redirect(self, descriptor: str, operator: str, start: int, following: tuple[str, int, int]) -> int:
        if operator.endswith("&-") or following[0] != WORD:
            self._tokens.is_valid &= operator.endswith("&-")
            return 0
        if heredoc := self._tokens.heredocs.get(start):
            expand = self._expander.expand
            body = expand(*heredoc[:2], "heredoc") if heredoc.expands else [self._expander.verbatim(*heredoc[:2])]
            self._redirects.append(Redirect(descriptor, "<<", body[0]))
        else:
            [target] = self._expander.expand(*following[1:], "assignment")
            self._redirects.append(
                Redirect(descriptor, "<<<" if self._text.startswith("<<<", start) else operator, target)
            )
        return 1

    def _open(self) -> None:
        if len(self._blocks) > 4 * MAX_DEPTH:
            raise TooLarge("the command is nested too deeply to read")
        self._blocks.append(_Block(self._shell, self._printing, self._position + 1, self._function))
        self._shell, self._printing, self._function = self._next_shell(), [], ""

    def _close(self, keeps_state: bool) -> None:
        if not self._blocks:
            self._tokens.is_valid = False
            return
        inside, self._members = self._shell, self._printing
        self._shell, self._printing, start, function = self._blocks.pop()
        if function and self._text[start - 1] in "{(" and _USES_ARGUMENTS.search(self._text, start, self._position):
            self._machine.functions[function] = self._expander.verbatim(start, self._position)
        if keeps_state:
            self._shell.cwd, self._shell.variables = inside.cwd, inside.variables

    def _next_shell(self) -> Shell:
        shell = self._shell.child()
        if self._piped:
            shell.fed, shell.piped, shell.stdin = True, self._piped, self._piped.output
            self._piped = None
        return shell

    def _finish(self) -> Command | None:
        command = None
        if self._header == "for":
            if self._words:
                self._shell.variables[self._words[0]] = Choices.of(self._words[2:] or [Word(f"${self._words[0]}")])
        elif self._header != "case" and (self._words or self._assignments or self._redirects or self._members):
            shell = self._next_shell() if self._piped else self._shell
            command = self._machine.run(shell, self._words, self._assignments, self._redirects)
            if self._members:
                command.inner = self._members
                command.output = self._members[0].output if len(self._members) == 1 else None
            self._printing.append(command)
        self._words, self._assignments, self._redirects, self._members, self._header = [], [], [], None, ""
        return command
