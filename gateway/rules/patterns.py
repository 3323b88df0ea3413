"""A command as a rule writes it, such as `git push --force`, and the commands that it matches."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from gateway.shell import Command, Word, parse
from gateway.shell.globs import Glob
from gateway.shell.options import arguments_of
from gateway.shell.syntax import START, Arguments, names_in, program_name

_FORCE, _RECURSIVE = ("-f", "--force"), ("-r", "-R", "--recursive")
_SAME_FLAGS = {
    **dict.fromkeys(("rm", "cp", "mv"), (_FORCE, _RECURSIVE)),
    **dict.fromkeys(("chmod", "chown"), (("-R", "--recursive"),)),
    "git": (_FORCE, ("-d", "--delete")),
    "docker": (_FORCE,),
    "kubectl": (("-n", "--namespace"),),
    "npm": (_FORCE, ("-g", "--global")),
}
# These have no subcommands, so a rule's first word may stand anywhere among their operands.
_TAKE_FILES = names_in("rm rmdir mv cp ln cat touch tee chmod chown kill killall pkill ssh scp rsync dropdb make")
_SUBCOMMAND = re.compile(r"[a-z][\w:-]*\*?")
# One dash before a whole word, as in `-delete`, rather than before several letters, as in `-rf`.
_LONG_WITH_ONE_DASH = re.compile(r"-[a-z][a-z-]{4,}|-exec|-name|-type")
# The spelling of Claude Code's permission rules.
_PERMISSION_RULE = re.compile(r"Bash\((.*?)(?::\*)?\)|(.*):\*", re.DOTALL)

Value = TypeVar("Value")


class Pattern:
    """Flags match in any order and spelling, operands in order; the command may have more of both."""

    def __init__(self, rule: Command) -> None:
        self.program = Glob(rule.name or "*")
        self._whole = [word for word in rule.words[1:] if _LONG_WITH_ONE_DASH.fullmatch(word)]
        rule.words, rule.arguments = [word for word in rule.words if word not in self._whole], None
        arguments = arguments_of(rule)
        same = _SAME_FLAGS.get(rule.name, ())
        self._flags = [next((names for names in same if flag in names), (flag,)) for flag in arguments.flags - {"-*"}]
        self._values = [Glob(value) for _, value in arguments.values if value]
        self._operands = [Glob(_plain(operand)) for operand in arguments.operands if operand != "*"]
        self._assignments = [Glob(word) for word in rule.assignments]
        self._targets = [Glob(_plain(redirect.target)) for redirect in rule.redirects]
        first = arguments.operands[0] if arguments.operands else ""
        self._has_subcommand = rule.name not in _TAKE_FILES and bool(_SUBCOMMAND.fullmatch(first.lower()))

    def matches(self, command: Command) -> bool:
        """Leaves the program's name to the caller, who can look it up."""
        arguments = arguments_of(command)
        if self._has_subcommand and not any(map(self._operands[0].matches, _possible_subcommands(command))):
            return False
        if not all(_has_flag(arguments, names) for names in self._flags):
            return False
        values = [value for _, value in arguments.values]
        operands = map(_plain, _with_branches(arguments) if command.name == "git" else [*arguments.operands, *values])
        return (
            # All globs draw on one iterator, so they match in order.
            all(any(map(glob.matches, operands)) for glob in self._operands)
            and all(any(word.partition("=")[0] == whole for word in command.words) for whole in self._whole)
            and _each_matches(self._values, [*values, *arguments.operands])
            and _each_matches(self._assignments, command.assignments)
            and _each_matches(self._targets, [_plain(redirect.target) for redirect in command.redirects])
        )


class PatternTable(Generic[Value]):
    """Many rules of one command each, looked up by program. A program's name may end in `*`."""

    def __init__(self) -> None:
        self._by_program: dict[str, list[tuple[Pattern, Value]]] = {}
        self._stems: tuple[str, ...] = ()

    def add(self, rule: str, value: Value) -> None:
        [pattern] = patterns_of(rule)
        program = pattern.program.pattern
        self._by_program.setdefault(program, []).append((pattern, value))
        if program.endswith("*"):
            self._stems = tuple({*self._stems, program[:-1]})

    def matching(self, command: Command) -> list[Value]:
        entries = self._by_program.get(command.name, [])
        if command.name.startswith(self._stems):
            stem = next(stem for stem in self._stems if command.name.startswith(stem))
            entries = entries + self._by_program[f"{stem}*"]
        return [value for pattern, value in entries if pattern.matches(command)]


@lru_cache(maxsize=4096)
def patterns_of(rule: str) -> tuple[Pattern, ...]:
    """One for each command of the rule: `curl | sh` has two."""
    if spelled := _PERMISSION_RULE.fullmatch(rule):
        rule = spelled[1] or spelled[2] or "*"
    script = parse(rule)
    commands = [
        command for command in script.commands if command.parent is None and (command.words or command.redirects)
    ]
    if script.gaps or not commands:
        words = [Word(word) for word in rule.split() or [rule]]
        commands = [Command(words, program_name(words[0]), START)]
    return tuple(map(Pattern, commands))


def matches_rule(rule: str, commands: Sequence[Command]) -> bool:
    return all(
        any(pattern.program.matches(command.name) and pattern.matches(command) for command in commands)
        for pattern in patterns_of(rule)
    )


def _possible_subcommands(command: Command) -> list[Word]:
    """The first operand, and the next too for as long as each could be the value of a flag."""
    operands = arguments_of(command).operands
    if command.name == "git":
        return operands[:1]
    after_flag = {
        id(word)
        for before, word in zip(command.words, command.words[1:], strict=False)
        if (before[:1] == "-" and "=" not in before) or word[:1] == "+"
    }
    last = next((index for index, operand in enumerate(operands) if id(operand) not in after_flag), len(operands))
    return operands[: last + 1]


def _with_branches(arguments: Arguments) -> list[str]:
    """`git push origin HEAD:main` and `+main` both push to `main`."""
    if arguments.operands[:1] != ["push"]:
        return [*arguments.operands]
    branches = (word.rpartition(":")[2].lstrip("+").removeprefix("refs/heads/") for word in arguments.operands)
    return [name for pair in zip(arguments.operands, branches, strict=True) for name in dict.fromkeys(pair)]


def _has_flag(arguments: Arguments, names: tuple[str, ...]) -> bool:
    if names[0].endswith("*"):
        return any(flag.startswith(names[0][:-1]) for flag in arguments.flags)
    return arguments.has(*names)


def _each_matches(globs: Sequence[Glob], words: Sequence[str]) -> bool:
    return all(any(map(glob.matches, words)) for glob in globs)


def _plain(operand: str) -> str:
    return operand.rstrip("/").removeprefix("./") or operand[:1]
