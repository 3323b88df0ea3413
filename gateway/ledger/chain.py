"""Entries, and the keyed hashes that tie each one to all before it."""

import hmac
import json
import sqlite3
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from gateway.ledger.records import LedgerError

Kind = Literal["policy", "attempt", "outcome", "decision", "exposure", "choice", "label", "erasure"]

compact_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Entry(NamedTuple):
    """The sealed columns of a row of `entries`, after its number."""

    time: str
    kind: Kind
    agent: str = ""
    session: str = ""
    project: str = ""
    tool: str = ""
    call: str = ""
    policy: str = ""
    # Of an outcome: the number of its attempt.
    attempt: int | None = None
    detail: str = "{}"


def timestamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def storable(text: str) -> str:
    """SQLite takes no lone surrogate, which a name from JSON or from the file system can hold."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def key_id(key: bytes) -> str:
    return hmac.digest(key, b"key id", "sha256")[:8].hex()


def link_after(key: bytes, seal: str) -> str:
    """What the next entry is chained to. Only `head` stores it, so the chain cannot be cut back without the key."""
    return hmac.digest(key, f"link\0{seal}".encode(), "sha256").hex()


def seal_of(key: bytes, link: str, numbered: tuple[Any, ...]) -> str:
    return hmac.digest(key, f"entry\0{link}{compact_json(numbered)}".encode(), "sha256").hex()


def append(db: sqlite3.Connection, key: bytes, entries: list[Entry]) -> int:
    """Add entries inside the caller's transaction, and return the number of the last."""
    head = db.execute("SELECT seq, link FROM head WHERE typeof(seq) = 'integer'").fetchone()
    if head is None:
        raise LedgerError("the ledger was altered: run `jev-gateway audit verify`, then move it aside")
    seq: int = head[0]
    link = head[1]
    rows = []
    for entry in entries:
        seq += 1
        seal = seal_of(key, link, (seq, *entry))
        link = link_after(key, seal)
        rows.append((seq, *entry, seal))
    db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
    db.execute("UPDATE head SET seq = ?, link = ?", (seq, link))
    return seq
