"""Follows what each command would do to the shell, and which further commands it would start. Nothing is run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from gateway.shell.embedded import embedded_commands
from gateway.shell.interpreters import SHELL, SQL, find_program
from gateway.shell.limits import MAX_CALLS, Allowance
from gateway.shell.options import arguments_of
from gateway.shell.printing import output_of
from gateway.shell.syntax import (
    MAX_PATH,
    START,
    Command,
    Redirect,
    Script,
    Started,
    Word,
    join_path,
    joined,
    program_name,
)
from gateway.shell.words import Choices
from gateway.shell.wrappers import ASSIGNMENT, started_by

_DEFAULTS = {"HOME": Word("~"), "TMPDIR": Word("/tmp"), "IFS": Word(" ")}
_DECLARES = frozenset(("export", "declare", "local", "readonly", "typeset"))
_IN_SAME_SHELL = frozenset(("eval", "source", ".", "builtin", "command", "time"))


@dataclass(slots=True, repr=False)
class Shell:
    """One shell's state. The last three fields describe the input of the next command, as in `Command`."""

    cwd: str = START
    variables: dict[str, Word] = field(default_factory=_DEFAULTS.copy)
    remote: bool = False
    parent: Command | None = None
    fed: bool = False
    piped: Command | None = None
    stdin: Word | None = None

    def child(self) -> "Shell":
        return Shell(self.cwd, self.variables.copy(), self.remote, self.parent, self.fed, self.piped, self.stdin)

    def look_up(self, name: str) -> Word | None:
        return Word(self.cwd) if name == "PWD" else self.variables.get(name)

    def assign(self, word: Word) -> None:
        if match := ASSIGNMENT.match(word):
            name, value = match[1], word.after(match.end())
            if value[:1] == "(" and value[-1] == ")":
                value = Choices.of([value.rewritten(item) for item in value[1:-1].split(None, 256)])
            elif match[2] and name in self.variables:
                value = joined([self.variables[name], value], "")
            self.variables[name] = value

    def enter(self, directory: str) -> None:
        self.variables["OLDPWD"] = Word(self.cwd)
        self.cwd = join_path(self.cwd, directory)
        if len(self.cwd) > MAX_PATH:
            self.cwd = "${unknown}"


class Machine:
    """Collects a script's commands. `read` parses nested shell text and returns the commands that print its output."""

    def __init__(self, script: Script, read: Callable[["Machine", Word, Shell], list[Command]]) -> None:
        self.script = script
        self.allowance = Allowance()
        # The bodies of the functions that use their arguments.
        self.functions: dict[str, Word] = {}
        self._calls_left = MAX_CALLS
        self._read = read
        self._files: dict[str, Word] = {}

    def read(self, text: Word, shell: Shell) -> list[Command]:
        self.allowance.descend()
        commands = self._read(self, text, shell)
        self.allowance.ascend()
        return commands

    def run(
        self, shell: Shell, words: list[Word], assignments: Sequence[Word] = (), redirects: Sequence[Redirect] = ()
    ) -> Command:
        self.allowance.spend(words=len(words), commands=1)
        command = Command(words, program_name(words[0]) if words else "", shell.cwd, assignments, redirects)
        command.remote, command.parent = shell.remote, shell.parent
        command.fed, command.piped, command.stdin = shell.fed, shell.piped, shell.stdin
        for descriptor, operator, target in redirects:
            if operator in ("<", "<<", "<<<") and descriptor in ("", "0"):
                command.fed, command.piped = True, target.sources[-1] if target.sources else None
                command.stdin = self._files.get(command.path(target)) if operator == "<" else target
        try:
            if words:
                self._follow(command, shell)
            else:
                for assignment in assignments:
                    shell.assign(assignment)
        finally:
            self.script.commands.append(command)
        return command

    def _follow(self, command: Command, shell: Shell) -> None:
        arguments = find_program(command, self._files)
        started: list[Started] = []
        for one in started_by(command, _environment(command, shell).variables):
            self.allowance.spend(characters=sum(map(len, one.what)) if isinstance(one.what, list) else 0)
            self.allowance.check_time()
            started.append(one)
        if command.language == SHELL:
            started += [Started(code, shares_input=not command.runs_input) for code in command.code]
        elif len(command.words) > 1 and command.words[0] in self.functions and self._calls_left:
            self._calls_left -= 1
            self._start(command, shell, Started(self.functions[command.words[0]]), command.words)
        if started:
            command.inner = [inner for one in started for inner in self._start(command, shell, one, arguments)]
            command.code = command.code or [one.what for one in started if isinstance(one.what, Word)]
        if command.language not in ("", SHELL, SQL):
            self._follow_code(command, shell)
        _change_shell(command, shell)
        command.output = output_of(command, self._files)
        if command.output is not None:
            self._remember_files(command, command.output)

    def _follow_code(self, command: Command, shell: Shell) -> None:
        # What is picked out of another language may not be shell at all, so it need not parse.
        gaps = self.script.gaps.copy()
        for code in command.code:
            for what in embedded_commands(code, command.language, self.allowance):
                self._start(command, shell, Started(what, shares_input=False), [])
        self.script.gaps = gaps

    def _start(self, parent: Command, outer: Shell, started: Started, arguments: list[Word]) -> list[Command]:
        shell = _environment(parent, outer).child()
        shell.parent = parent
        shell.fed, shell.piped, shell.stdin = (
            (parent.fed, parent.piped, parent.stdin) if started.shares_input else (True, None, None)
        )
        if arguments:
            shell.variables |= {str(number): word for number, word in enumerate(arguments[:10])}
            shell.variables["@"] = shell.variables["*"] = Choices.of(arguments[1:])
        if started.directory:
            shell.enter(started.directory)
        if started.remote:
            shell.remote, shell.cwd = True, "${remote}"
        if isinstance(started.what, Word):
            commands = self.read(started.what, shell)
        else:
            assignments = list(takewhile(ASSIGNMENT.match, started.what))
            self.allowance.descend()
            commands = [self.run(shell, started.what[len(assignments) :], assignments)]
            self.allowance.ascend()
        if parent.name in _IN_SAME_SHELL:
            outer.cwd, outer.variables = shell.cwd, shell.variables
        return commands

    def _remember_files(self, command: Command, text: Word) -> None:
        targets = [(operator == ">>", target) for _, operator, target in command.redirects if operator[0] == ">"]
        if command.name == "tee":
            arguments = arguments_of(command)
            targets += [(arguments.has("-a", "--append"), target) for target in arguments.operands]
        for appends, target in targets:
            path = command.path(target.removeprefix("./"))
            before = [self._files[path]] if appends and path in self._files else []
            self._files[path] = joined([*before, text], "\n")
            self.allowance.spend(characters=len(self._files[path]) if before else 0)


def _environment(command: Command, shell: Shell) -> Shell:
    """The shell as a command sees it, with the assignments written before it."""
    if command.assignments:
        shell = shell.child()
        for assignment in command.assignments:
            shell.assign(assignment)
    return shell


def _change_shell(command: Command, shell: Shell) -> None:
    name = command.name
    if name in ("cd", "pushd", "popd"):
        target = next(iter(arguments_of(command).operands), "~" if name == "cd" else "-")
        shell.enter(shell.variables.get("OLDPWD", "${OLDPWD}") if target == "-" else target)
    elif name in _DECLARES:
        for word in command.words[1:]:
            shell.assign(word)
    elif name in ("read", "unset"):
        for variable in arguments_of(command).operands:
            value = shell.variables[variable] = Word(f"${variable}" if name == "read" else "")
            value.sources = (command,)
