"""One Hyperscan pass that says where each of many patterns ends, so that Python reads only those places."""

import hashlib
import os
import threading
from array import array
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import hyperscan

Hits = dict[int, Sequence[int]]


class Prefilter:
    """Patterns match the UTF-8 bytes of a text. Each comes with the number under which its hits are reported."""

    def __init__(self, patterns: Sequence[tuple[int, bytes]], cache: Path | None = None) -> None:
        file = cache / _file_name(patterns) if cache else None
        self._local = threading.local()
        if not (file and self._load(file)):
            self._database = hyperscan.Database()
            # The binding never releases an id, so every compilation is given the same objects.
            ids = [_IDS.setdefault(number, number) for number, _ in patterns]
            self._database.compile([pattern for _, pattern in patterns], ids=ids)
            if file:
                _store(file, hyperscan.dumpb(self._database))

    def hits(self, text: str) -> Hits:
        """For each number that matched, the character offsets at which a match ends, in order."""
        data = text.encode(errors="surrogatepass")
        ends: defaultdict[int, array[int]] = defaultdict(lambda: array("I"))
        self._database.scan(data, lambda number, _s, end, _f, _c: ends[number].append(end), scratch=self._scratch())
        if not ends or len(data) == len(text):
            return {number: sorted(found) for number, found in ends.items()}
        offsets = _character_offsets(data, set().union(*ends.values()))
        return {number: [offsets[end] for end in sorted(found)] for number, found in ends.items()}

    def _scratch(self) -> hyperscan.Scratch:
        if not hasattr(self._local, "scratch"):
            self._local.scratch = hyperscan.Scratch(self._database)
        scratch: hyperscan.Scratch = self._local.scratch
        return scratch

    def _load(self, file: Path) -> bool:
        with suppress(OSError, hyperscan.error):
            stored = file.read_bytes()
            if _digest(stored[_DIGEST_SIZE:]) == stored[:_DIGEST_SIZE]:
                self._database = hyperscan.loadb(stored[_DIGEST_SIZE:], hyperscan.HS_MODE_BLOCK)
                self._scratch()  # Loading fails too if another version or processor built it.
                return True
        return False


_DIGEST_SIZE = 16
_STEP = 16_384
_IDS: dict[int, int] = {}


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:_DIGEST_SIZE]


def _file_name(patterns: Sequence[tuple[int, bytes]]) -> str:
    return f"cues-{_digest(repr(patterns).encode()).hex()}.db"


def _store(file: Path, database: bytes) -> None:
    """A reader that meets a half-written file sees a wrong digest, and compiles for itself."""
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, exist_ok=True)
        for stale in file.parent.glob("cues-*.db"):
            stale.unlink()
        with open(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as output:
            output.write(_digest(database) + database)


def _character_offsets(data: bytes, ends: set[int]) -> dict[int, int]:
    offsets = {}
    view = memoryview(data)
    counted = characters = 0
    # Counted in short steps, since most of them are plain ASCII and decode at once.
    for end in sorted(ends.union(range(0, max(ends), _STEP))):
        whole = end
        while whole < len(data) and data[whole] & 0xC0 == 0x80:
            whole += 1
        characters += len(str(view[counted:whole], "utf-8", "surrogatepass"))
        counted, offsets[end] = whole, characters
    return offsets
