"""Where a call happens: the project around its directory, and whether a path lies inside it."""

import os
import re
from dataclasses import dataclass

from policies.files import REPOSITORY_FILES, exists


@dataclass(frozen=True)
class Place:
    """Absolute paths. A recorded call may name directories that this machine does not have."""

    cwd: str
    project: str
    user_home: str

    @classmethod
    def around(cls, cwd: str, user_home: str) -> "Place":
        cwd = os.path.abspath(cwd)
        folder = cwd
        # A home directory under version control is not a project.
        while folder not in (user_home, os.path.dirname(folder)):
            if any(exists(f"{folder}/{marker}") for marker in (".git", *REPOSITORY_FILES)):
                return cls(cwd, folder, user_home)
            folder = os.path.dirname(folder)
        return cls(cwd, cwd, user_home)

    def resolve(self, path: str) -> str:
        """The absolute path, with `~`, links and `..` resolved."""
        if path == "~" or path.startswith("~/"):
            path = self.user_home + path[1:]
        absolute = os.path.join(self.cwd, path)
        try:
            return os.path.realpath(absolute)
        except ValueError:  # NUL or a lone surrogate: no such file can exist
            return os.path.normpath(absolute)

    def crosses_link(self, path: str) -> bool:
        """Whether a path that starts in the working directory is led elsewhere by a symbolic link."""
        inside = os.path.relpath(os.path.join(self.cwd, path), self.cwd)
        return not path.startswith("~") and self.resolve(path) != os.path.normpath(f"{self.resolve('.')}/{inside}")

    def contains(self, path: str) -> bool:
        return is_within(self.resolve(path), self.resolve(self.project))


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def without_home(path: str) -> str:
    """As the ledger keeps a path: without the user's name."""
    return re.sub(r"^/(?:home|Users)/[^/]+", "~", path)
