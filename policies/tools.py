"""One name for each kind of tool, whatever an agent calls it."""

import re

_SPELLINGS = {
    "bash": "bash sh zsh shell shell_command local_shell exec exec_command execute_command execute_bash container.exec"
    " run_command run_shell_command run_terminal_cmd run_terminal_command run_in_terminal terminal powershell"
    " monitor",
    "write": "write write_file write_to_file create_file",
    "edit": "edit edit_file multi_edit notebook_edit apply_patch apply_diff patch replace replace_in_file"
    " search_replace str_replace str_replace_editor str_replace_based_edit_tool",
    "read": "read read_file view_file",
    "jev_ask": "jev_ask",
    "proxy": "proxy",
}

# The fields of the tools the gateway understands. Any other tool's fields are the names of its arguments.
FIELDS = {
    "bash": ("command", "failure"),
    "write": ("path", "size", "content"),
    "edit": ("path", "size", "content"),
    "jev_ask": ("request",),
    "proxy": ("request",),
}


def _bare(name: str) -> str:
    return re.sub(r"[-_. ]", "", name)


_CANONICAL = {_bare(spelling): tool for tool, spellings in _SPELLINGS.items() for spelling in spellings.split()}


def canonical_tool(name: str) -> str:
    """`Bash` and `exec_command` are both `bash`. A name nobody listed is only lower-cased."""
    lowered = name.strip().lower()
    return _CANONICAL.get(_bare(lowered), lowered)
