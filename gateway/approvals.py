"""What the user has let through from their own terminal. One small file each, named by a keyed fingerprint."""

import json
import os
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from gateway.home import Home, write_private

GRANT_SECONDS = 3600
_MAX_WAITING = 20


@dataclass(frozen=True)
class BlockedCall:
    """`shown` and `reasons` are redacted."""

    id: str
    # The check that blocked it, as the ledger knows it.
    check: str
    time: float
    agent: str
    project: str
    shown: str
    reasons: list[str]


class Approvals:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._waiting, self._granted, self._released = (
            home.path / "approvals" / name for name in ("waiting", "granted", "released")
        )

    def add(self, call: BlockedCall) -> None:
        self._write(self._waiting / call.id, json.dumps(asdict(call)))
        for old in self.waiting()[_MAX_WAITING:]:
            (self._waiting / old.id).unlink(missing_ok=True)

    def waiting(self) -> list[BlockedCall]:
        """Newest first."""
        calls = []
        for name in _names(self._waiting):
            with suppress(OSError, ValueError, TypeError):
                calls.append(BlockedCall(**json.loads((self._waiting / name).read_bytes())))
        return sorted(calls, key=lambda call: -call.time)

    def grant(self, call: BlockedCall) -> None:
        self._write(self._granted / call.id, call.check)
        (self._waiting / call.id).unlink(missing_ok=True)

    def has_grants(self) -> bool:
        return bool(_names(self._granted))

    def take_grant(self, call_id: str) -> str | None:
        """The check that the user overruled. Removing the file uses it up, so of two racing calls one gets through."""
        path = self._granted / call_id
        try:
            age, check = time.time() - path.stat().st_mtime, path.read_text()
            path.unlink()
        except OSError:
            return None
        return check if age < GRANT_SECONDS else None

    def release(self, fingerprint: str) -> None:
        self._write(self._released / fingerprint, "")

    def released(self) -> frozenset[str]:
        return frozenset(_names(self._released))

    def revoke_all(self) -> int:
        paths = [folder / name for folder in (self._granted, self._released) for name in _names(folder)]
        for path in paths:
            path.unlink(missing_ok=True)
        return len(paths)

    def _write(self, path: Path, text: str) -> None:
        self._home.create()
        for folder in (path.parent.parent, path.parent):
            folder.mkdir(mode=0o700, exist_ok=True)
        write_private(path, text.encode())


def _names(folder: Path) -> list[str]:
    try:
        return [name for name in os.listdir(folder) if not name.startswith(".")]
    except OSError:
        return []
