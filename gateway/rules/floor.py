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
from gateway.shell.syntax import INPUT
from policies.floor import read_floor


class _Listed(NamedTuple):
    hit: Hit
    unless: tuple[str, ...]


def floor_hits(scene: Scene) -> Iterator[Hit]:
    table, tests = _floor()
    for command in scene.commands:
        for hit, unless in table.matching(command):
            if not arguments_of(command).has(*unless):
                yield hit
    yield from (hit for hit, test in tests if test(scene))


def _opens_shell(scene: Scene) -> bool:
    return any(
        command.language == SHELL and command.runs_input and (not command.fed or "-i" in command.words)
        for command in scene.commands
    )


def _runs_unseen_input(scene: Scene) -> bool:
    return any(command.words[0] == INPUT for command in scene.commands if command.words)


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
