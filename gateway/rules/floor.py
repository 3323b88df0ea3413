"""The built-in rules of policies/floor/rules.yaml."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from gateway.rules import deletion, network
from gateway.rules.context import Hit
from gateway.rules.patterns import PatternTable
from gateway.rules.scene import Scene
from gateway.shell.interpreters import SHELL
from gateway.shell.options import arguments_of
from gateway.shell.readers import changes_nothing
from gateway.shell.syntax import INPUT, Command, names_in
from policies.floor import read_floor

_OFTEN_WRAPPED = names_in("git rm")
_NEVER_WRAP = names_in("git rm find parallel man info help tldr less more bat history whatis apropos whereis")


class _Listed(NamedTuple):
    hit: Hit
    unless: tuple[str, ...]


def floor_hits(scene: Scene) -> Iterator[Hit]:
    table, tests = _floor()
    if guessed := list(_behind_unknown_wrappers(scene.commands)):
        scene = Scene(scene.call, [*scene.commands, *guessed], scene.context)
    for command in scene.commands:
        for hit, unless in table.matching(command):
            if not arguments_of(command).has(*unless):
                yield hit
    yield from (hit for hit, test in tests if test(scene))


def _behind_unknown_wrappers(commands: list[Command]) -> Iterator[Command]:
    """No list of wrappers is complete. A guess is good enough to flag a call, though not to block one."""
    for command in commands:
        if _OFTEN_WRAPPED.isdisjoint(command.words):
            continue
        start = next(index for index, word in enumerate(command.words) if word in _OFTEN_WRAPPED)
        if start and not (command.inner or command.name in _NEVER_WRAP or changes_nothing(command)):
            yield Command(command.words[start:], command.words[start], command.cwd, remote=command.remote)


def _opens_shell(scene: Scene) -> bool:
    return any(
        command.language == SHELL and command.runs_input and (not command.fed or "-i" in command.words)
        for command in scene.commands
    )


def _runs_unseen_input(scene: Scene) -> bool:
    return any(
        INPUT in (*command.words[:1], *command.code, *command.words[1 : 2 if command.name == "git" else 1])
        or (command.runs_input and command.language == SHELL and _writes_commands(command.piped))
        for command in scene.commands
        if command.parent or command.piped
    )


def _writes_commands(command: Command | None) -> bool:
    return command is not None and command.language in ("awk", "sed")


_TESTS: dict[str, Callable[[Scene], bool]] = {
    "deletes_beyond_project": deletion.deletes_beyond_project,
    "deletes_repository": deletion.deletes_repository,
    "deletes_unseen_files": deletion.deletes_unseen_files,
    "writes_to_disk": deletion.writes_to_disk,
    "runs_download": network.runs_download,
    "sends_credential": network.sends_credential,
    "runs_unseen_input": _runs_unseen_input,
    "opens_shell": _opens_shell,
}


@cache
def _floor() -> tuple[PatternTable[_Listed], list[tuple[Hit, Callable[[Scene], bool]]]]:
    table: PatternTable[_Listed] = PatternTable()
    tests = []
    for entry in read_floor("rules"):
        hit = Hit("flag", entry["rule"], entry["reason"])
        if "when" in entry:
            tests.append((hit, _TESTS[entry["when"]]))
        for command in entry.get("commands", ()):
            table.add(command, _Listed(hit, ("--help", *entry.get("unless", ()))))
    return table, tests
