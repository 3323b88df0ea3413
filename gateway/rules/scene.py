"""One call as the rules see it: its commands, and its paths placed on this machine."""

import os
import re
from dataclasses import dataclass
from functools import cached_property

from gateway.calls import Call
from gateway.project import is_within
from gateway.rules.context import Context
from gateway.shell import Command
from gateway.shell.files import changed_paths, changed_trees, named_paths
from gateway.shell.globs import expands_to, has_wildcard
from gateway.shell.syntax import START, join_path
from policies.floor import read_floor

_VARIABLE = re.compile(r"\$\{?(\w+)\}?(?=/|$)")
# Tools that the gateway does not know, such as those of MCP servers, are told by their names.
_CHANGING_TOOL = re.compile(r"(?i)write|edit|create|update|replace|insert|append|patch|save|delete|remove|move|rename")
_PATH_KEY = re.compile(r"(?i)path|file|source|destination|target|dir|^glob$")
_MAX_PATH = 4096


@dataclass(frozen=True, repr=False)
class Scene:
    """Paths are absolute and normalised, or start with an expansion whose value is not known."""

    call: Call
    commands: list[Command]
    context: Context

    @property
    def tool_changes_things(self) -> bool:
        return self.call.kind in ("write", "edit") or bool(_CHANGING_TOOL.search(self.call.kind))

    @cached_property
    def named(self) -> list[str]:
        """Every path that the call names."""
        return self._placed([*self._tool_paths, *(path for one in self._local for path in named_paths(one))])

    @cached_property
    def changed(self) -> list[str]:
        by_tool = self._tool_paths if self.tool_changes_things and self.call.input.get("command") != "view" else []
        return self._placed([*by_tool, *(path for one in self._local for path in changed_paths(one))])

    @cached_property
    def trees(self) -> list[str]:
        """The paths that are changed along with all beneath them."""
        by_tool = self._tool_paths if re.search("delete|move|rename", self.call.kind) else []
        return self._placed([*by_tool, *(path for one in self._local for path in changed_trees(one))])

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
        if path[:1] != "/" or len(path) > _MAX_PATH:
            return os.path.normpath(path)
        if path not in self._resolved:
            self._resolved[path] = self.context.place.resolve(path)
        return self._resolved[path]

    def takes_with_it(self, path: str) -> bool:
        """Whether a folder above this path is deleted or moved. For a very wide one, the path must exist."""
        place = self.context.place
        for tree in self.trees:
            if covers(tree, path):
                is_wide = covers(tree, place.project) or covers(tree, place.user_home)
                if not is_wide or os.path.lexists(path):
                    return True
        return False

    @cached_property
    def _resolved(self) -> dict[str, str]:
        return {}

    @cached_property
    def _local(self) -> list[Command]:
        return [command for command in self.commands if not command.remote]

    @cached_property
    def _tool_paths(self) -> list[str]:
        if self.call.kind == "bash":
            return []
        paths = [change.path for change in self.call.changes]
        for key, value in self.call.input.items():
            if _PATH_KEY.search(key) and "text" not in key.lower():
                paths += [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]
        # Pi drops the `@` of a mention.
        return [join_path(START, spelling) for path in paths if path for spelling in {path, path.removeprefix("@")}]

    def _placed(self, paths: list[str]) -> list[str]:
        """Each path both as written and with its links resolved."""
        absolute = [self.absolute(path) for path in dict.fromkeys(paths)]
        return list(dict.fromkeys([*map(os.path.normpath, absolute), *map(self.real, absolute)]))


def covers(folder: str, path: str) -> bool:
    """Whether the path is, or lies in, a folder that may be written with the shell's wildcards."""
    if not has_wildcard(folder):
        return is_within(path, folder)
    globs, names = folder.split("/"), path.split("/")
    return len(globs) <= len(names) and all(map(expands_to, globs, names))
