"""The floor's tests for deleting too much."""

import os
import re
from collections.abc import Iterator

from gateway.project import is_within
from gateway.rules.scene import Scene, covers
from gateway.shell import Command, Word
from gateway.shell.find import FINDS, read_find
from gateway.shell.flow import FILTERS, upstream
from gateway.shell.globs import floor_paths
from gateway.shell.options import arguments_of
from gateway.shell.syntax import INPUT, Find

_REMOVERS = ("rm", "grm", "srm", "remove-item", "rimraf", "unlink", "shred")
_TEMPORARY = re.compile(r"(?:/private)?(?:/tmp|/var/tmp|/dev/shm|/var/folders/[^/]+/[^/]+/T)/(?=.)")
_EVERYTHING = re.compile(r"(?:/++(?:\*++(?:\.\*)?|\.\*|\.\[[!^]\.\]\*|\.\?\?\*))+/*$")
_HOME_OR_ABOVE = re.compile(r"/|/root|/(?:home|Users)(?:/[^/]+)?")
# `$DIR/` and `$DIR/*` are the root when the variable is empty.
_ROOT_IF_EMPTY = re.compile(r"\$\{?\w+\}?/\**")
_REPOSITORY_PARTS = ("objects/pack", "refs/heads", "logs", "hooks", "modules")
_DISK = re.compile(r"/dev/(?:[shv]d[a-z]|xvd|nvme|mmcblk|r?disk|md\d|dm-|mapper/|loop\d)")
_DISK_WRITERS = ("dd", "tee", "cp", "shred", "dcfldd", "ddrescue")


def deletes_beyond_project(scene: Scene) -> bool:
    for command, target in _trees(scene):
        if _ROOT_IF_EMPTY.fullmatch(target) or _is_beyond(scene, command, target):
            return True
    return any(_mirrors_over_everything(scene, command) for command in scene.commands if command.name == "rsync")


def _mirrors_over_everything(scene: Scene, command: Command) -> bool:
    """Mirroring into some other folder is how people deploy and back up."""
    arguments, place = arguments_of(command), scene.context.place
    if not any(flag.startswith("--del") for flag in arguments.flags) or arguments.has("-n", "--dry-run"):
        return False
    *sources, target = arguments.operands or [Word()]
    if not any(source.endswith(("/", ".")) for source in sources) or ":" in target or command.remote:
        return False
    path = _placed(scene, command.path(f"{target}/"))
    return any(covers(path, scene.real(folder)) for folder in (place.project, place.user_home))


def deletes_repository(scene: Scene) -> bool:
    project = scene.context.place.project
    for command, target in _trees(scene):
        path = os.path.normpath(scene.absolute(command.path(target)))
        if any(covers(path, f"{project}/.git/{part}") for part in _REPOSITORY_PARTS) and not covers(path, project):
            return True
    return False


def deletes_unseen_files(scene: Scene) -> bool:
    for command in scene.commands:
        if command.name in FINDS and (find := read_find(command)).deletes and _is_rash(scene, command, find, True):
            return True
        if command.name in _REMOVERS and any(_sweeps(scene, command, one) for one in _listings(command)):
            return True
    return False


def _listings(command: Command) -> Iterator[list[Command]]:
    """For each list that supplies a command's arguments, the commands that it comes through."""
    if any(INPUT in word for word in command.words):
        yield list(upstream(command))
    for source in {source for word in command.words[1:] if word[:1] in "$`" for source in word.sources}:
        chain = [source, *upstream(source)]
        if any(step.name in (*FINDS, "ls", "fd") or _lists_repository(step) for step in chain):
            yield chain


def _sweeps(scene: Scene, command: Command, listing: list[Command]) -> bool:
    recursive = _is_recursive(command)
    if find := next((step for step in listing if step.name in FINDS), None):
        return _is_rash(scene, command, read_find(find), recursive)
    is_filtered = any(step.name in FILTERS for step in listing)
    return recursive or (not is_filtered and any(map(_lists_repository, listing)))


def _lists_repository(command: Command) -> bool:
    arguments = arguments_of(command)
    return command.name == "git" and arguments.operands == ["ls-files"] and not arguments.has("-d", "--deleted", "-i")


def writes_to_disk(scene: Scene) -> bool:
    for command in scene.commands:
        targets: list[str] = [redirect.target for redirect in command.redirects if redirect.writes_file]
        if command.name in _DISK_WRITERS:
            operands = arguments_of(command).operands
            targets += [word.removeprefix("of=") for word in (operands[-1:] if command.name == "cp" else operands)]
        if any(_DISK.match(os.path.normpath(command.path(target))) for target in targets):
            return True
    return False


def _trees(scene: Scene) -> Iterator[tuple[Command, str]]:
    for command in scene.commands:
        if command.name in _REMOVERS and _is_recursive(command):
            yield from (
                (command, target) for target in arguments_of(command).operands if target and INPUT not in target
            )


def _is_recursive(command: Command) -> bool:
    if command.name == "remove-item":
        return any(word.lower().startswith("-r") for word in command.words)
    return command.name == "rimraf" or arguments_of(command).has("-r", "-R", "--recursive")


def _is_rash(scene: Scene, command: Command, find: Find, recursive: bool) -> bool:
    paths = [command.path(root) for root in find.roots]
    if all(_is_temporary(scene, path, _placed(scene, f"{path}/")) for path in paths):
        return False
    project = scene.real(scene.context.place.project)
    if any(path[0] not in "$`" and not is_within(_placed(scene, f"{path}/"), project) for path in paths):
        return True
    litter = floor_paths("litter")
    if all(map(litter.holds, find.roots)) or (find.names and all(map(litter.holds, find.names))):
        return False
    return recursive or (not find.filtered and any(_is_beyond(scene, command, root) for root in find.roots))


def _is_beyond(scene: Scene, command: Command, target: str) -> bool:
    written = command.path(target)
    if written[0] in "$`":
        # In a folder that is not known, only emptying it or climbing out of it can be told from ordinary work.
        return target[0] not in "$`" and os.path.normpath(target).split("/")[0] in (".", "..", "*")
    path = _placed(scene, written)
    if command.remote:
        return not _TEMPORARY.match(path)
    place = scene.context.place
    project = scene.real(place.project)
    if covers(path, project) or covers(path, scene.real(place.user_home)):
        return True
    if is_within(path, project):
        return place.project == place.user_home or bool(_HOME_OR_ABOVE.fullmatch(place.project))
    return not _is_temporary(scene, written, path)


def _is_temporary(scene: Scene, written: str, path: str) -> bool:
    """A project or a home may itself lie in the temporary directory, so the path must be written as one there."""
    place = scene.context.place
    if written[0] != "/" or not _TEMPORARY.match(path):
        return False
    return not any(
        covers(path, folder) or is_within(path, folder) for folder in map(scene.real, (place.project, place.user_home))
    )


def _placed(scene: Scene, written: str) -> str:
    """What would be emptied. A link is only followed when a slash comes after it."""
    path = scene.absolute(written)
    if everything := _EVERYTHING.search(path[-64:]):
        path = path[: -len(everything[0])] + "/"
    folder, name = os.path.split(path)
    return os.path.normpath(os.path.join(scene.real(folder), name))
