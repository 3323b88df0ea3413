"""A tool call, and what it does, in terms that are the same for every agent."""

import os
import re
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from policies import canonical_tool

_COMMAND_KEYS = ("command", "cmd", "script", "commands")
_DIRECTORY_KEYS = ("workdir", "cwd", "dir_path", "directory", "working_directory")
_PATH_KEYS = ("path", "file_path", "filePath", "notebook_path", "target_file", "absolute_path", "filename")
_NEW_KEYS = ("content", "contents", "file_text", "new_string", "newString", "newText", "new_str", "new_source")
_OLD_KEYS = ("old_string", "oldString", "oldText", "old_str")
_PATCH_KEYS = ("command", "input", "patch", "patchText", "diff")
_PATCH_HEADER = re.compile(r"^\*\*\* (Add File|Update File|Delete File|Move to): *(.*?)\r?$", re.MULTILINE)
_RUNS_COMMANDS = re.compile(r"bash|shell|terminal|exec|command|process|ssh|(?<![a-z])run")
_SHELLS = ("sh", "bash", "zsh", "dash")

Operation = Literal["write", "edit", "delete"]


@dataclass(frozen=True)
class FileChange:
    operation: Operation
    path: str
    added: str = ""
    removed: str = ""


@dataclass(frozen=True)
class Call:
    """`tool` and `input` are as the agent gave them. `task` is the user's last message, if it came with the call."""

    tool: str
    input: Mapping[str, Any]
    cwd: str
    task: str = ""

    @cached_property
    def kind(self) -> str:
        return canonical_tool(self.tool)

    @cached_property
    def command(self) -> str | None:
        """The shell command, if this call runs one."""
        return self.any_command if self.kind == "bash" else None

    @cached_property
    def any_command(self) -> str | None:
        """Likewise, also from a tool that is only told to be a shell by its name, as an MCP server's is."""
        if not _RUNS_COMMANDS.search(self.kind):
            return None
        command = next((self.input[key] for key in _COMMAND_KEYS if key in self.input), None)
        if isinstance(command, list) and all(isinstance(word, str) for word in command):
            is_script = len(command) == 3 and os.path.basename(command[0]) in _SHELLS and command[1] in ("-c", "-lc")
            return str(command[2]) if is_script else shlex.join(command)
        return command if isinstance(command, str) else None

    @cached_property
    def directory(self) -> str:
        """Where the call runs: some shell tools take a directory of their own."""
        return os.path.normpath(os.path.join(self.cwd, _text(self.input, _DIRECTORY_KEYS)))

    @cached_property
    def changes(self) -> tuple[FileChange, ...]:
        """The files that a write, an edit or a patch changes."""
        if self.kind not in ("write", "edit"):
            return ()
        path = _text(self.input, _PATH_KEYS)
        patch = _text(self.input, _PATCH_KEYS)
        if not path:
            return tuple(patch_changes(patch))
        if self.kind == "write" or patch == "create":
            return (FileChange("write", path, _text(self.input, _NEW_KEYS)),)
        listed = self.input.get("edits")
        edits = [self.input, *(edit for edit in (listed if isinstance(listed, list) else ()) if isinstance(edit, dict))]
        added = [*(_text(edit, _NEW_KEYS) for edit in edits), _marked_lines(patch, "+")]
        removed = [*(_text(edit, _OLD_KEYS) for edit in edits), _marked_lines(patch, "-")]
        return (FileChange("edit", path, "\n".join(filter(None, added)), "\n".join(filter(None, removed))),)

    @cached_property
    def named_path(self) -> str | None:
        """The path argument of any tool, such as the file that a read opens."""
        return _text(self.input, _PATH_KEYS) or None

    @property
    def description(self) -> str:
        """What a person would recognise the call by. It is raw."""
        if self.command is not None:
            return self.command
        changed = ", ".join(change.path for change in self.changes)
        return f"{self.tool} {changed or self.named_path or ''}".strip()


def patch_changes(patch: str) -> Iterator[FileChange]:
    """The changes of an `apply_patch` envelope. A move deletes one path and writes another."""
    parts = _PATCH_HEADER.split(patch)[1:]
    sections = list(zip(parts[::3], parts[1::3], parts[2::3], strict=True))
    for index, (verb, path, body) in enumerate(sections):
        moved = index + 1 < len(sections) and sections[index + 1][0] == "Move to"
        if verb == "Delete File" or moved:
            yield FileChange("delete", path)
        else:
            operation: Operation = "edit" if verb == "Update File" else "write"
            yield FileChange(operation, path, _marked_lines(body, "+"), _marked_lines(body, "-"))


def _text(arguments: Mapping[str, Any], keys: tuple[str, ...]) -> str:
    return next((value for key in keys if isinstance(value := arguments.get(key), str)), "")


def _marked_lines(patch: str, mark: str) -> str:
    return "\n".join(line[1:] for line in patch.splitlines() if line.startswith(mark))
