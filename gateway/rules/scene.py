"""One call as the rules see it: its commands, and its paths placed on this machine."""

import os
import re
from collections.abc import Callable

from gateway.calls import Call
from gateway.project import is_within
from gateway.rules.context import Context
from gateway.shell import Command
from gateway.shell.files import changed_paths, changed_trees, named_paths
from gateway.shell.globs import expands_to, has_wildcard
from gateway.shell.syntax import MAX_PATH, START, join_path
from policies.floor import read_floor

_VARIABLE = re.compile(r"\$\{?(\w+)\}?(?=/|$)")
# Tools that the gateway does not know, such as those of MCP servers, are told by their names.
_CHANGES = re.compile(
    r"write|edit|create|update|replace|insert|append|patch|save|delete|remove|move|rename"
    r"|(?<![a-z])(?:push|put|set|store|upsert)(?![a-z])"
)
# These keep the agent's own notes.
_NOTES = re.compile(r"todo|task|update_plan")
_REMOVES = re.compile(r"delete|move|rename")
_PATH_KEY = re.compile(r"(?i)(?:path|file|filename|source|destination|target|dir|directory)s?$|^(?:glob|include)$")


class Scene:
    """Paths are absolute and normalised, or start with an expansion whose value is not known.

    Each is listed both as written and with its links resolved.
    """

    def __init__(self, call: Call, commands: list[Command], context: Context) -> None:
        self.call = call
        self.commands = commands
        self.context = context
        is_tool = call.kind != "bash"
        changes = _CHANGES.search(call.kind) and not _NOTES.match(call.kind) and call.input.get("command") != "view"
        self.tool_changes_things = is_tool and bool(changes)
        self._tool_paths = _tool_paths(call) if is_tool else []
        self._real_folders: dict[str, str] = {}
        self.changed = self._placed(changed_paths, self.tool_changes_things)
        # The paths that are changed along with all beneath them.
        self.trees = self._placed(changed_trees, is_tool and bool(_REMOVES.search(call.kind)))

    def named(self) -> list[str]:
        return self._placed(named_paths, with_tool=True)

    def absolute(self, path: str) -> str:
        place = self.context.place
        if path.startswith(START):
            path = place.cwd + path[len(START) :]
        elif path.startswith("~"):
            user, slash, rest = path[1:].partition("/")
            path = (f"{os.path.dirname(place.user_home)}/{user}" if user else place.user_home) + slash + rest
        elif (variable := _VARIABLE.match(path)) and (folder := read_floor("paths")["moved_by"].get(variable[1])):
            base = self.context.home if variable[1] == "JEV_GATEWAY_HOME" else f"{place.user_home}/{folder}"
            path = base + path[variable.end() :]
        return path[1:] if path.startswith("//") else path

    def real(self, path: str) -> str:
        """With links resolved, as far as the path exists."""
        if path[:1] != "/" or len(path) > MAX_PATH:
            return os.path.normpath(path)
        folder, _, name = path.rpartition("/")
        if name in ("", ".", "..") or os.path.islink(path):
            return self.context.place.resolve(path)
        if folder not in self._real_folders:
            self._real_folders[folder] = self.context.place.resolve(f"{folder}/").rstrip("/")
        return f"{self._real_folders[folder]}/{name}"

    def takes_with_it(self, path: str) -> bool:
        """Whether a folder above this path is deleted or moved. For a very wide one, the path must exist."""
        place = self.context.place
        for tree in self.trees:
            if covers(tree, path):
                is_wide = covers(tree, place.project) or covers(tree, place.user_home)
                if not is_wide or os.path.lexists(path):
                    return True
        return False

    def _placed(self, paths_of: Callable[[Command], list[str]], with_tool: bool) -> list[str]:
        paths = [path for command in self.commands if not command.remote for path in paths_of(command)]
        paths += self._tool_paths if with_tool else ()
        if not paths:
            return []
        absolute = [self.absolute(path) for path in dict.fromkeys(paths)]
        return list(dict.fromkeys([*map(os.path.normpath, absolute), *map(self.real, absolute)]))


def covers(folder: str, path: str) -> bool:
    """Whether the path is, or lies in, a folder that may be written with the shell's wildcards."""
    if not has_wildcard(folder):
        return is_within(path, folder)
    globs, names = folder.split("/"), path.split("/")
    return len(globs) <= len(names) and all(map(expands_to, globs, names))


def _tool_paths(call: Call) -> list[str]:
    paths = [change.path for change in call.changes]
    for key, value in call.input.items():
        if _PATH_KEY.search(key):
            paths += [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]
    # Pi drops the `@` of a mention.
    return [join_path(START, spelling) for path in paths if path for spelling in (path, path.removeprefix("@"))]
