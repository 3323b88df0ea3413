"""Storage faults in words. SQLite's own messages can quote stored text, so none is passed on."""

import os
import sqlite3
from pathlib import Path

from gateway.ledger.records import LedgerError

# Altered entries and tables come out as the built-in errors.
FAULTS = (sqlite3.Error, OSError, ValueError, TypeError, LookupError, AttributeError, OverflowError)

_DAMAGED = "is damaged or was altered: restore it from a backup, or move it aside to start anew"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_PROTOCOL: "is locked by another program",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be read or written: the disk is full or failing",
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_PERM: "is read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened: check that it is a file, and that you may write to it and its folder",
    sqlite3.SQLITE_TOOBIG: "cannot hold an entry of this size",
}


def code_of(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def explained(error: Exception, path: Path) -> LedgerError:
    if isinstance(error, sqlite3.Error):
        if os.path.isdir(path):
            return LedgerError(f"the ledger {path} {_CAUSES[sqlite3.SQLITE_CANTOPEN]}")
        return LedgerError(f"the ledger {path} {_CAUSES.get(code_of(error), _DAMAGED)}")
    if isinstance(error, OSError):
        cause = os.strerror(error.errno) if error.errno else error.strerror
        return LedgerError(f"the ledger cannot be used: {error.filename or path}: {cause}")
    return LedgerError(f"the ledger {path} met a malformed entry: run `jev-gateway audit verify`")
