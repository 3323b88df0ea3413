"""The commands that git starts: aliases, configured helpers, and `foreach` and its kin."""

import re
import shlex
from collections.abc import Iterator, Mapping
from itertools import takewhile

from gateway.shell.options import arguments_of, git_options, split_arguments
from gateway.shell.syntax import Command, Word, joined

_HELPER_SETTINGS = (
    "core.pager",
    "core.editor",
    "core.sshcommand",
    "core.fsmonitor",
    "sequence.editor",
    "diff.external",
)
_HELPER_VARIABLES = ("GIT_PAGER", "GIT_EDITOR", "GIT_SSH_COMMAND", "GIT_SEQUENCE_EDITOR", "GIT_EXTERNAL_DIFF")
_PARAMETER = re.compile(r"'([^'=]++)'?='?([^']*+)'")
_MAX_SETTINGS = 64


def started_by_git(command: Command, variables: Mapping[str, Word]) -> Iterator[Word]:
    """Each is text for a shell. `variables` is git's environment."""
    subcommand, *rest = git_options(command).operands or [Word()]
    settings = {key.lower(): value for key, value in _settings(command, variables)}
    if alias := _expanded(subcommand, settings):
        yield Word(f"{alias} {shlex.join(rest)}")
    yield from (settings[key] for key in _HELPER_SETTINGS if key in settings)
    yield from (variables[name] for name in _HELPER_VARIABLES if name in variables)
    if subcommand == "config" and len(rest) > 1 and rest[-2].lower().startswith("alias."):
        # An alias is judged where it is made, since its later use shows only a name.
        yield Word(_expanded("new", {"alias.new": rest[-1]}))
    elif subcommand == "rebase":
        yield from arguments_of(command).values_of("-x", "--exec")
    elif subcommand in ("submodule", "bisect"):
        after = len(list(takewhile(lambda word: word not in ("foreach", "run"), rest))) + 1
        yield joined(split_arguments(rest[after:], (), leading=True).operands)


def _settings(command: Command, variables: Mapping[str, Word]) -> Iterator[tuple[str, Word]]:
    for number in range(_MAX_SETTINGS if "GIT_CONFIG_COUNT" in variables else 0):
        yield variables.get(f"GIT_CONFIG_KEY_{number}", ""), variables.get(f"GIT_CONFIG_VALUE_{number}", Word())
    if parameters := variables.get("GIT_CONFIG_PARAMETERS"):
        yield from ((key, parameters.rewritten(value)) for key, value in _PARAMETER.findall(parameters))
    for flag, setting in git_options(command).values:
        key, _, value = setting.partition("=")
        if flag in ("-c", "--config-env"):
            yield key, setting.after(len(key) + 1) if flag == "-c" else variables.get(value, Word())


def _expanded(subcommand: str, settings: dict[str, Word]) -> str:
    """The shell text that an alias stands for, or nothing. Each alias is used once, so a cycle ends."""
    text = ""
    while (value := settings.pop(f"alias.{subcommand.lower()}", None)) is not None:
        if value[:1] == "!":
            return f"{value[1:]} {text}"
        subcommand, _, more = value.strip().partition(" ")
        text = f"{more} {text}"
    return f"git {subcommand} {text}" if text else ""
