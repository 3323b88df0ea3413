"""Wildcards for words and paths. RE2 keeps matching linear, whoever wrote the pattern. Letter case is ignored."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import cache

import re2

from gateway.shell.syntax import MAX_PATH
from policies.floor import read_floor

_WILDCARD = re.compile(r"(/\*\*(?=/)|\*+|\?)")
_CHARACTER = rb"[^/\x80-\xbf][\x80-\xbf]*"
_MAX_NAME = 255
_MAX_GUESSES = 64


class Glob:
    """`*` is any text and `?` one character."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern.lower()
        is_plain = not _WILDCARD.search(pattern)
        self._regex = None if is_plain else _compiled(_translated(self.pattern, crosses_folders=True))

    def matches(self, word: str) -> bool:
        return word.lower() == self.pattern if self._regex is None else bool(self._regex.fullmatch(_encoded(word)))


class PathSet:
    """A pattern matches at any depth unless it starts with `/`, and covers all that lies beneath it.

    `*` and `?` stay within a name, and `**` crosses folders.
    """

    def __init__(self, patterns: Iterable[str]) -> None:
        stems = [pattern.lower().removesuffix("/**").rstrip("/") for pattern in patterns]
        options = (
            (b"^" if stem[:1] in "/" else b"/") + _translated(stem.removeprefix("**/"), crosses_folders=False)
            for stem in stems
        )
        self._regex = _compiled(b"(?:%s)(?:/|$)" % b"|".join(options))
        self._names = sorted({name.replace("*", "") for stem in stems for name in stem.split("/") if name[:1] != "*"})

    def holds(self, path: str) -> bool:
        """A path with the shell's wildcards counts if it evidently aims at a member, as `.en*` does."""
        if has_wildcard(path) and len(path) <= MAX_PATH:
            return any(map(self._holds, (path, *self._guesses(path.lower()))))
        return self._holds(path)

    def _holds(self, path: str) -> bool:
        return self._regex.search(_encoded(path if path[:1] == "/" else f"/{path}")) is not None

    def _guesses(self, path: str) -> list[str]:
        guesses = [""]
        for part in path.lstrip("/").split("/"):
            names = [name for name in self._names if expands_to(part, name)] if has_wildcard(part) else []
            # A leading `*` could be anything, so it only stands for a name that matters because of its folder.
            vague = [] if part[:1] not in "*?" else [name for name in names if not self._holds(name)]
            guesses = [
                f"{guess}/{name}"
                for guess in guesses
                for name in (part, *(names if part[:1] not in "*?" else vague if self._is_named(guess) else ()))
            ][:_MAX_GUESSES]
        return guesses

    def _is_named(self, folder: str) -> bool:
        return folder.rpartition("/")[2] in self._names


def has_wildcard(word: str) -> bool:
    return "*" in word or "?" in word or "[" in word


def expands_to(glob: str, name: str) -> bool:
    """Whether the shell would expand one part of a path to this name."""
    if not has_wildcard(glob) or len(glob) > _MAX_NAME:
        return glob == name
    return (glob[0] == "." or name[:1] != ".") and fnmatchcase(name, glob)


@cache
def floor_paths(name: str) -> PathSet:
    return PathSet(read_floor("paths")[name])


def is_credential(path: str) -> bool:
    return floor_paths("credentials").holds(path) and not floor_paths("not_credentials").holds(path.rpartition("/")[2])


def _translated(pattern: str, crosses_folders: bool) -> bytes:
    regex = []
    for index, part in enumerate(_WILDCARD.split(pattern)):
        if index % 2 == 0:
            regex.append(re2.escape(_encoded(part)))
        elif part == "?":
            regex.append(b"(?:/|%s)" % _CHARACTER if crosses_folders else _CHARACTER)
        else:
            regex.append(b"(?:/.*)?" if part == "/**" else b".*" if crosses_folders or part != "*" else b"[^/]*")
    return b"".join(regex)


def _compiled(regex: bytes) -> re.Pattern[bytes]:
    options = re2.Options()
    options.encoding, options.dot_nl, options.log_errors = re2.Options.Encoding.LATIN1, True, False
    options.never_capture, options.max_mem = True, 256 << 20
    compiled: re.Pattern[bytes] = re2.compile(regex, options)
    return compiled


def _encoded(text: str) -> bytes:
    return text.lower().encode(errors="replace")
