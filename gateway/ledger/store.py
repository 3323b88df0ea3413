"""The writable connection: shared by threads, in turns with other processes, and reopened after any fault."""

import fcntl
import os
import random
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from gateway.home import Home
from gateway.ledger import schema
from gateway.ledger.faults import FAULTS, code_of, explained
from gateway.ledger.records import LedgerError

# How long to wait for a lock that is stuck, and for one that is passing between other writers.
PATIENCE_SECONDS = 3.0
_QUEUE_SECONDS = 12.0
# The log grows while a long verification reads, and would otherwise never shrink.
_LOG_BYTES = 8 * 1024 * 1024

T = TypeVar("T")


class Store:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._path = home.ledger_file
        self._files = (str(self._path), f"{self._path}-wal")
        self._lock = threading.Lock()
        self._db: sqlite3.Connection | None = None
        self._opened: object = None
        self._durable: bool | None = None
        self.key = b""

    def write(self, work: Callable[[sqlite3.Connection], T], *, durable: bool = False) -> T:
        """Run `work` in one transaction. Any write survives the process; a durable one also survives the machine."""

        def transact(db: sqlite3.Connection) -> T:
            if durable != self._durable:
                db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                self._durable = durable
            with db:
                db.execute("BEGIN IMMEDIATE")
                return work(db)

        return self.use(transact)

    def use(self, work: Callable[[sqlite3.Connection], T]) -> T:
        since = time.monotonic()
        while not self._lock.acquire(timeout=PATIENCE_SECONDS):
            if not self._is_worth_waiting(since):
                raise LedgerError(f"the ledger {self._path} is locked or too busy")
        try:
            return self._in_turn(work, since)
        except FAULTS as error:
            self._disconnect()
            raise explained(error, self._path) from None
        finally:
            self._lock.release()

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    def _in_turn(self, work: Callable[[sqlite3.Connection], T], since: float) -> T:
        # SQLite's own waiting backs off to a tenth of a second, which starves the writer that has waited longest.
        while True:
            try:
                return work(self._connection())
            except (sqlite3.OperationalError, BlockingIOError) as error:
                busy = isinstance(error, BlockingIOError) or code_of(error) == sqlite3.SQLITE_BUSY
                if not busy or not self._is_worth_waiting(since):
                    raise
            time.sleep(random.uniform(0.0005, 0.008))

    def _is_worth_waiting(self, since: float) -> bool:
        waited = time.monotonic() - since
        if PATIENCE_SECONDS <= waited < _QUEUE_SECONDS:
            with suppress(OSError):
                return time.time() - os.stat(f"{self._path}-wal").st_mtime < PATIENCE_SECONDS
        return waited < PATIENCE_SECONDS

    def _connection(self) -> sqlite3.Connection:
        if self._db is not None and self._identity() != self._opened:
            # The file was moved or replaced. Its log belongs in it, and must not be replayed into its successor.
            with suppress(sqlite3.Error):
                self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self._disconnect()
        if self._db is None:
            self._home.create()
            with _alone_in(self._home.path):
                self._db = self._connect()
                self._opened, self._durable = self._identity(), None
        return self._db

    def _identity(self) -> object:
        try:
            return [(status.st_ino, status.st_mode) for status in map(os.stat, self._files)]
        except FileNotFoundError:
            return None

    def _connect(self) -> sqlite3.Connection:
        # Read afresh: the whole folder may have been replaced since the key was cached.
        self.key = Home(self._home.path).key
        _make_private(self._path)
        db = sqlite3.connect(self._path, timeout=0, isolation_level=None, check_same_thread=False)
        try:
            db.execute("PRAGMA secure_delete = ON")
            if schema.is_blank(db):
                # A rollback journal left by a kill here would lock out readers, who may not undo it.
                for setting in ("journal_mode = MEMORY", "auto_vacuum = FULL", "journal_mode = WAL"):
                    db.execute(f"PRAGMA {setting}")
                with db:
                    db.execute("BEGIN IMMEDIATE")
                    schema.create(db, self.key)
            schema.refuse_newer(db, self._path)
            db.execute("PRAGMA journal_mode = WAL")
            db.execute(f"PRAGMA journal_size_limit = {_LOG_BYTES}")
            schema.check_key(db, self.key, self._home.key_file)
        except BaseException:
            db.close()
            raise
        return db

    def _disconnect(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)


def _make_private(path: Path) -> None:
    """SQLite gives its log the mode of the file, so the file is made first."""
    if not path.exists():
        for leftover in ("-wal", "-shm"):
            Path(f"{path}{leftover}").unlink(missing_ok=True)
        path.touch(0o600)
    mode = path.stat().st_mode
    if not mode & 0o200:
        raise LedgerError(f"the ledger {path} is read-only")
    if mode & 0o077:
        path.chmod(mode & 0o700)
