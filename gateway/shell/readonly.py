"""Whether a command provably only reads, and reads nothing private, so that it needs no judgment."""

import posixpath
import re

from gateway.shell.files import named_paths
from gateway.shell.find import read_find
from gateway.shell.globs import is_credential
from gateway.shell.options import arguments_of
from gateway.shell.readers import SEARCHERS, SHOW_NO_CONTENT, changes_nothing
from gateway.shell.syntax import Command, Redirect, Script

_SYSTEM_FOLDERS = ("", "/bin", "/usr/bin")
# Where settings and credentials live: the system's folders, and the hidden ones in a home directory.
_HOME = r"(?:~(?!\+)[^/]*|/root|/home/[^/]+|/Users/[^/]+)"
_PRIVATE = re.compile(rf"(?:/private)?/(?:etc|proc|sys|dev|run|var/(?!tmp|folders)\w+)(?:/|$)|{_HOME}/(?:\.|Library)")
# A search from here takes in other people's files, or other projects'.
_WIDE = re.compile(rf"(?:/[^/]*|{_HOME}|\.\.(?:/\.\.)*)(?:/\*+)?$")
_SEEKS_SECRET = re.compile(
    r"(?i)passw|secret|credential|api.?key|private.?key|access.?(?:key|token)|_token|AKIA|BEGIN "
)


def only_reads(script: Script) -> bool:
    return script.plain and not script.gaps and all(map(_is_harmless, script.commands))


def _is_harmless(command: Command) -> bool:
    if not command.words or command.assignments or command.inner or not changes_nothing(command):
        return False
    folder, _, program = command.words[0].rpartition("/")
    if program != command.name or folder not in _SYSTEM_FOLDERS or command.words[0] == f"/{program}":
        return False
    if any(word.expands for word in command.words) or not all(map(_discards, command.redirects)):
        return False
    return not _reads_private(command)


def _discards(redirect: Redirect) -> bool:
    return redirect.target in (("1", "2") if redirect.operator == ">&" else ("/dev/null",))


def _reads_private(command: Command) -> bool:
    name = command.name
    if len(command.words) == 1 and name != "rg":
        return False
    paths = [*named_paths(command)]
    descends = name in ("rg", "find", "fd") or (name not in SHOW_NO_CONTENT and _is_recursive(command))
    if name == "find":
        paths += read_find(command).names
    elif descends:
        if name in SEARCHERS and any(map(_SEEKS_SECRET.search, command.words)):
            return True
        paths += [command.cwd] if len(arguments_of(command).operands) < 2 else []
    for path in paths:
        path = _normal(path)
        if is_credential(path) or (descends and _WIDE.match(path)):
            return True
        if name not in SHOW_NO_CONTENT and path != "/dev/null" and _PRIVATE.match(path):
            return True
    return False


def _is_recursive(command: Command) -> bool:
    flags = ("-r", "-R", "-d", "--recursive", "--dereference-recursive", "--directories")
    return (command.name in SEARCHERS or command.name == "diff") and arguments_of(command).has(*flags)


def _normal(path: str) -> str:
    """A path that climbs out of where it starts could end anywhere, so it is read as if from the root."""
    path = posixpath.normpath(path.replace("//", "/")) if "/." in path or "//" in path else path.rstrip("/") or "/"
    if path[0] in "/~$":
        return path
    climbed = path.lstrip("./")
    return f"/{climbed}" if _PRIVATE.match(f"/{climbed}") else f"~/{path.rpartition('../')[2]}" if climbed else ".."
