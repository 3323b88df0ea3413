"""The agent cannot reconfigure its guard: a change to the gateway or its hooks needs the user's approval."""

import os
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from gateway.home import Home
from gateway.project import is_within
from gateway.rules.context import Hit
from gateway.rules.patterns import PatternTable
from gateway.rules.scene import Scene, covers
from gateway.shell import Command
from gateway.shell.files import named_paths
from gateway.shell.globs import floor_paths, has_wildcard
from gateway.shell.options import split_arguments
from gateway.shell.readers import SHOW_NO_CONTENT
from policies.floor import read_floor

_CHANGES_FILES = Hit("confirm", "guard-files", "changes the gateway's policy, ledger or hooks")
_CHANGES_GATEWAY = Hit("confirm", "guard-command", "changes the gateway or its hooks")
_READS_KEY = Hit("confirm", "guard-key", "reads the key that seals the ledger")

_OWN_PROGRAM = re.compile(r"jev[-_]gateway(?:[@=\[].*)?|gateway(?:\.(?:__main__|launch|cli(?:\.\w+)?))?")
_OWN_IMPORT = re.compile(r"\b(?:from|import) gateway\.(?:launch|cli)\b")
_INSTALLED = re.compile(r"/bin/jev-gateway$|-packages/jev_gateway-")
_PACKAGES = Path(__file__).parents[2]
_KEY_NAME = Home(Path()).key_file.name


def protection_hits(scene: Scene) -> Iterator[Hit]:
    if any(_reconfigures(command) for command in scene.commands if command.words and not command.remote):
        yield _CHANGES_GATEWAY
    if _changes_files(scene):
        yield _CHANGES_FILES
    elif _reads_key(scene):
        yield _READS_KEY


def _reconfigures(command: Command) -> bool:
    if _commands().matching(command):
        return True
    if command.language == "python" and any(map(_OWN_IMPORT.search, command.code)):
        return True
    is_module = command.parent is not None and command.parent.language == "python"
    if not _OWN_PROGRAM.fullmatch(command.name) or not (is_module or command.name.startswith("jev")):
        return False
    arguments = split_arguments(command.words[1:], ("--home",))
    # `--help` only counts in last place, where it cannot be a value or follow `--`.
    if command.words[-1] == "--help" and arguments.flags <= {"--help", "--home"}:
        return False
    said = arguments.operands[:2]
    subcommands = read_floor("guard")["own_subcommands"]
    is_unknown = any("$" in word or "`" in word for word in said[: 2 if said[:1] == ["audit"] else 1])
    return is_unknown or " ".join(said) in subcommands or " ".join(said[:1]) in subcommands


def _changes_files(scene: Scene) -> bool:
    if not scene.changed and not scene.trees:
        return False
    place, guard = scene.context.place, floor_paths("guard")
    folders = [*_spellings(scene.context.home), *_installed_code()]
    for path in scene.changed:
        if guard.holds(_as_if_not_moved(path)) or _INSTALLED.search(path) or any(_is_in(path, one) for one in folders):
            return True
    if not scene.trees:
        return False
    usual = (f"{base}/{name}" for base in (place.user_home, place.project) for name in read_floor("paths")["guard"])
    return any(map(scene.takes_with_it, (*folders, *usual)))


def _reads_key(scene: Scene) -> bool:
    """By naming it, or by giving the whole folder to something that reads what is in it."""
    homes = _spellings(scene.context.home)
    readers = [command for command in scene.commands if command.name not in SHOW_NO_CONTENT or command.fed]
    paths = [
        os.path.normpath(scene.absolute(path))
        for command in readers
        if not _OWN_PROGRAM.fullmatch(command.name) and not command.inner
        for path in named_paths(command)
    ]
    if scene.call.kind not in ("bash", "ls", "glob", "find", "list_directory"):
        paths += scene.named()
    for path in paths:
        if path.endswith(f"/.jev-gateway/{_KEY_NAME}") or _is_same_file(path, f"{scene.context.home}/{_KEY_NAME}"):
            return True
        if any(_is_in(path, home) and covers(path, f"{home}/{_KEY_NAME}") for home in homes):
            return True
    return False


def _is_same_file(path: str, other: str) -> bool:
    try:
        return os.path.samefile(path, other)
    except (OSError, ValueError):
        return False


def _is_in(path: str, folder: str) -> bool:
    """The path may be written with wildcards."""
    if not has_wildcard(path):
        return is_within(path, folder)
    depth = folder.count("/")
    return path.count("/") >= depth and covers("/".join(path.split("/", depth + 1)[: depth + 1]), folder)


def _as_if_not_moved(path: str) -> str:
    for folder, usual in _moved_folders():
        if is_within(path, folder):
            return f"/{usual}{path[len(folder) :]}"
    return path


@cache
def _moved_folders() -> list[tuple[str, str]]:
    moved = ((os.environ.get(variable), usual) for variable, usual in read_floor("paths")["moved_by"].items())
    return [(os.path.abspath(folder), usual) for folder, usual in moved if folder and usual != ".jev-gateway"]


@cache
def _spellings(home: str) -> frozenset[str]:
    return frozenset((home, os.path.realpath(home)))


@cache
def _installed_code() -> list[str]:
    """A checkout is somebody's project, and so is left alone."""
    packages = ("gateway", "policies", "redactors") if _PACKAGES.name.endswith("-packages") else ()
    return [str(_PACKAGES / package) for package in packages]


@cache
def _commands() -> PatternTable[str]:
    table: PatternTable[str] = PatternTable()
    for rule in read_floor("guard")["commands"]:
        table.add(rule, rule)
    return table
