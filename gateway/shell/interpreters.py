"""Shells, interpreters and database clients, and where each takes its program from."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from gateway.shell.options import split_arguments
from gateway.shell.syntax import Command, Word, joined

SHELL = "shell"
SQL = "sql"


class _Interpreter(NamedTuple):
    language: str
    # The flags whose value is code, those whose value is a file of code, and the others that take a value.
    inline: tuple[str, ...]
    from_file: tuple[str, ...]
    valued: tuple[str, ...]
    # What the operands are: a `script` and its arguments, `code` and then files, or a `database` and then code.
    operands: str


_TABLE = (
    ("python pypy py ipython", "python", "-c", "-m", "-W -X", "script"),
    ("node nodejs bun tsx ts-node zx", "javascript", "-e -p --eval --print", "", "-r --require --import", "script"),
    ("perl", "perl", "-e -E", "", "-I -M -m -F", "script"),
    ("ruby", "ruby", "-e", "", "-I -r", "script"),
    ("php", "php", "-r", "-f", "-d -c", "script"),
    ("lua luajit rscript julia osascript elixir", "other", "-e --eval", "", "-l", "script"),
    ("expect", "other", "-c", "-f", "", "script"),
    ("awk gawk mawk nawk", "awk", "-e --source", "-f --file", "-F -v -i --assign --field-separator", "code"),
    ("sed gsed", "sed", "-e --expression", "-f --file", "", "code"),
    ("psql pgcli", SQL, "-c --command", "-f --file", "-d -h -p -U -v", "none"),
    ("mysql mariadb mycli", SQL, "-e --execute", "", "-h -u -P -D", "none"),
    ("sqlcmd clickhouse-client clickhouse snowsql trino", SQL, "-q -Q --query --execute", "-i -f", "", "none"),
    ("mongo mongosh cqlsh cockroach", SQL, "-e --eval --execute", "-f --file", "", "none"),
    ("sqlite duckdb sqlplus bq", SQL, "-c", "", "", "database"),
    ("redis-cli valkey-cli cypher-shell", SQL, "", "", "-h -p -a -n -u", "statement"),
)
_INTERPRETERS = {
    name: _Interpreter(language, tuple(inline.split()), tuple(from_file.split()), tuple(valued.split()), operands)
    for names, language, inline, from_file, valued, operands in _TABLE
    for name in names.split()
}
_SHELLS = frozenset(("sh", "bash", "zsh", "dash", "ksh", "mksh", "ash", "fish", "csh", "tcsh"))
_STANDARD_INPUT = ("-", "/dev/stdin", "/dev/fd/0")
_ONLY_INFORMS = ("--version", "--help", "--check")
_SHEBANG = re.compile(r"#!.{0,80}?\b(python|node|perl|ruby|php)")


def find_program(command: Command, files: Mapping[str, Word]) -> list[Word]:
    """Fills in the command's language and code, and returns the arguments of a shell's code, from `$0` on.

    `files` holds what the script has written so far: a file that it then runs is code too.
    """
    name, arguments = command.name, []
    if name in _SHELLS:
        arguments = _shell(command)
    elif interpreter := _INTERPRETERS.get(name.rstrip("0123456789.")):
        _interpreter(command, interpreter)
    elif name == "eval":
        command.language, command.code = SHELL, [joined([word for word in command.words[1:] if word != "--"])]
    elif command.words[0] in ("source", ".") and len(command.words) > 1:
        command.language, command.script = SHELL, command.words[1]
    elif name in ("pwsh", "powershell", "deno"):
        command.language, command.code, command.runs_input = "other", command.words[1:], len(command.words) == 1
    elif "/" in command.words[0] and (text := files.get(command.path(command.words[0].removeprefix("./")))):
        shebang = _SHEBANG.match(text)
        command.language, command.code = _INTERPRETERS[shebang[1]].language if shebang else SHELL, [text]
    if command.script in _STANDARD_INPUT:
        command.script, command.runs_input = None, True
    if command.script and (text := _text_of(command, command.script, files)):
        command.code = [text]
    elif command.runs_input and command.stdin is not None:
        command.code = [command.stdin]
    return arguments


def _text_of(command: Command, script: Word, files: Mapping[str, Word]) -> Word | None:
    if script.startswith("<(") and script.sources:
        return script.sources[0].output
    return files.get(command.path(script.removeprefix("./")))


def _shell(command: Command) -> list[Word]:
    words = [Word("-" + word[1:]) if word[:1] == "+" and word[1:].isalpha() else word for word in command.words[1:]]
    arguments = split_arguments(words, ("-o", "-O", "--rcfile", "--init-file"), leading=True)
    # With `-n` it only checks the syntax.
    if not arguments.flags.isdisjoint(("-n", *_ONLY_INFORMS)):
        return []
    command.language = SHELL
    if not arguments.flags.isdisjoint(("-c", "--command")):
        command.code = arguments.operands[:1]
        return arguments.operands[1:]
    if arguments.operands and "-s" not in arguments.flags:
        command.script = arguments.operands[0]
        return arguments.operands
    command.runs_input = True
    return [command.words[0], *arguments.operands]


def _interpreter(command: Command, interpreter: _Interpreter) -> None:
    language, inline, from_file, valued, kind = interpreter
    words = [Word("-e") if word == "-pe" and language == "javascript" else word for word in command.words[1:]]
    arguments = split_arguments(words, (*inline, *from_file, *valued), leading=kind == "script")
    operands = [word for word in arguments.operands if word]
    command.language = language
    given = [(flag, value) for flag, value in arguments.values if flag in inline or flag in from_file]
    # Whatever follows Python's `-c` or `-m` is for the program.
    given = given[:1] if language == "python" else given
    command.code = [value for flag, value in given if flag in inline]
    command.script = next((value for flag, value in given if flag in from_file), None)
    if command.code or command.script or not arguments.flags.isdisjoint(_ONLY_INFORMS):
        return
    if kind == "script":
        command.script = operands[0] if operands else None
    elif kind != "none":
        command.code = operands[:1] if kind == "code" else operands[kind == "database" :]
    command.runs_input = not (command.code or command.script or kind == "code")
