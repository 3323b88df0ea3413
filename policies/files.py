"""Finding the policy files that bear on a directory. This runs on every call, so it keeps system calls few."""

import os
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

REPOSITORY_FILES = (".jev-gateway.yaml", ".jev-gateway.yml")

Stamp = tuple[int, int, int] | None


class PolicyFiles(NamedTuple):
    user: tuple[str, ...]
    repository: tuple[str, ...]


def policy_files(user_file: Path, *folders: str | Path) -> PolicyFiles:
    """The user's files that exist, and the repositories' in or above any of the folders, outermost first."""
    user = os.fspath(user_file)
    candidates = _candidates(frozenset((os.path.abspath(folder), stamp(folder)) for folder in set(folders)))
    return PolicyFiles(
        tuple(filter(exists, (user.removesuffix(".yaml") + ".yml", user))), tuple(filter(exists, candidates))
    )


@lru_cache(maxsize=256)
def _candidates(folders: frozenset[tuple[str, Stamp]]) -> tuple[str, ...]:
    """A folder's stamp changes when a link on the way to it does."""
    starts = {Path(folder) for folder, _ in folders}
    for start in list(starts):
        with suppress(ValueError):
            starts.add(Path(os.path.realpath(start)))
    above = {folder for start in starts for folder in (start, *start.parents)}
    return tuple(str(folder / name) for folder in sorted(above) for name in REPOSITORY_FILES)


def exists(path: str) -> bool:
    """A dangling link counts."""
    try:
        return os.access(path, os.F_OK, follow_symlinks=False)
    except ValueError:  # NUL or a lone surrogate
        return False


def stamp(path: str | Path) -> Stamp:
    """Changes when the file does."""
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return None
    return found.st_ino, found.st_size, found.st_ctime_ns
