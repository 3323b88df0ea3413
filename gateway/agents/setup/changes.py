"""Changes to files that belong to the user: planned, backed up, and written whole or not at all."""

import json
import os
import re
import stat
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from gateway.home import write_private


class SetupError(Exception):
    """The message names the file and the cause, and quotes nothing from it."""


@dataclass(frozen=True)
class Change:
    path: Path
    # None removes the file.
    content: bytes | None
    # What to show, since a diff could quote a key that the file holds.
    summary: tuple[str, ...] = ()
    backed_up: bool = False

    def is_needed(self) -> bool:
        return read_file(self.path) != self.content

    def apply(self) -> Path | None:
        """Returns the backup, if one was made."""
        try:
            if self.content is None:
                self._remove()
                return None
            return self._write(self.content)
        except OSError as error:
            raise SetupError(f"cannot write {self.path}: {error.strerror}") from None

    def _remove(self) -> None:
        self.path.unlink()
        # The folders of the mod go with its last file.
        for folder in self.path.parents[:2]:
            if "jev-gateway" not in folder.parts[-2:] or any(folder.iterdir()):
                break
            folder.rmdir()

    def _write(self, content: bytes) -> Path | None:
        target = Path(os.path.realpath(self.path))
        target.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not target.exists():
            write_private(target, content)
            return None
        mode = stat.S_IMODE(target.stat().st_mode)
        if not mode & stat.S_IWUSR:
            raise PermissionError(0, "it is read-only")
        backup = self._back_up() if self.backed_up else None
        write_private(target, content)
        target.chmod(mode)
        return backup

    def _back_up(self) -> Path:
        names = (self.path.with_name(f"{self.path.name}.backup-{number}") for number in count(1))
        backup = next(name for name in names if not os.path.lexists(name))
        write_private(backup, self.path.read_bytes())
        return backup


@dataclass(frozen=True)
class Plan:
    changes: list[Change]
    notes: list[str] = field(default_factory=list)


def config_folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().absolute()


def read_file(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise SetupError(f"cannot read {path}: {error.strerror}") from None


def read_json(path: Path) -> dict[str, Any]:
    """A file that is absent or blank holds no settings."""

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(settings := dict(pairs)) < len(pairs):
            key = Counter(key for key, _ in pairs).most_common(1)[0][0]
            raise SetupError(f"{path} sets {key[:40]!r} twice; join the two")
        return settings

    try:
        text = (read_file(path) or b"").decode("utf-8-sig")
        settings = json.loads(text if text.strip() else "{}", object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise SetupError(f"{path} is not valid JSON: line {error.lineno}, column {error.colno}: {error.msg}") from None
    except (UnicodeDecodeError, RecursionError):
        raise SetupError(f"{path} is not JSON in UTF-8") from None
    if not isinstance(settings, dict):
        raise SetupError(f"{path} should hold a JSON object")
    return settings


def json_like(path: Path, settings: dict[str, Any]) -> bytes:
    """With the file's own indentation and line ends, but no byte order mark, which Codex cannot read."""
    old = read_file(path) or b""
    indent = found[1].decode() if (found := re.search(rb'^([ \t]+)"', old, re.MULTILINE)) else "  "
    new = (json.dumps(settings, indent=indent, ensure_ascii=False) + "\n").encode(errors="backslashreplace")
    return new.replace(b"\n", b"\r\n") if b"\r\n" in old else new
