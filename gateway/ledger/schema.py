"""Format version 1 of the file."""

import sqlite3
from pathlib import Path

from gateway.ledger import totals
from gateway.ledger.chain import key_id, link_after
from gateway.ledger.records import LedgerError

VERSION = 1

STATEMENTS = (
    "CREATE TABLE head (seq INTEGER NOT NULL, link TEXT NOT NULL, key_id TEXT NOT NULL, format INTEGER NOT NULL)",
    "CREATE TABLE entries (seq INTEGER PRIMARY KEY, time TEXT, kind TEXT, agent TEXT, session TEXT, project TEXT,"
    " tool TEXT, call TEXT, policy TEXT, attempt INTEGER, detail TEXT, seal TEXT)",
    "CREATE TABLE bodies (seq INTEGER PRIMARY KEY, time TEXT, body TEXT)",
    f"CREATE TABLE totals {totals.TABLE}",
    "CREATE UNIQUE INDEX outcomes ON entries (attempt) WHERE attempt IS NOT NULL",
    "CREATE INDEX policies ON entries (policy) WHERE kind = 'policy'",
    "CREATE INDEX exposures ON entries (agent, session) WHERE kind = 'exposure'",
    "CREATE INDEX erasures ON entries (seq) WHERE kind = 'erasure'",
    # An erased body is a blob of zeros, or has no row.
    "CREATE INDEX kept_bodies ON bodies (time) WHERE typeof(body) = 'text'",
)


def is_blank(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM sqlite_master").fetchone() is None


def create(db: sqlite3.Connection, key: bytes) -> None:
    for statement in STATEMENTS:
        db.execute(statement)
    db.execute("INSERT INTO head VALUES (0, ?, ?, ?)", (link_after(key, ""), key_id(key), VERSION))
    db.execute(f"PRAGMA user_version = {VERSION}")


def refuse_newer(db: sqlite3.Connection, path: Path) -> None:
    """The version is in the file's header, and again in `head`, which survives a dump to SQL."""
    version = db.execute("PRAGMA user_version").fetchone()[0]
    if version <= VERSION:
        version = db.execute("SELECT coalesce(max(CAST(format AS INTEGER)), 0) FROM head").fetchone()[0]
    if version > VERSION:
        raise LedgerError(f"{path} has format {version}, and this jev-gateway reads format {VERSION}: upgrade it")


def check_key(db: sqlite3.Connection, key: bytes, key_file: Path) -> None:
    if db.execute("SELECT 1 FROM head WHERE key_id IS NOT ?", (key_id(key),)).fetchone():
        raise LedgerError(
            f"{key_file} is not the key that the ledger names: restore the key, or move the ledger aside to start anew"
        )
