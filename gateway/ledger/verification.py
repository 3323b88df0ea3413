"""Checking the chain from its first entry, and that the bodies, the sums and the head follow from it."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from gateway.home import Home
from gateway.ledger import schema, totals
from gateway.ledger.chain import Entry, key_id, link_after, seal_of
from gateway.ledger.reader import Reader
from gateway.ledger.records import LedgerError


class Checkpoint(NamedTuple):
    """An entry's number and seal. Kept elsewhere, it vouches for that entry and all before it."""

    entry: int
    seal: str


@dataclass(frozen=True)
class Verification:
    """`end` is the last entry found sound. `fault` is the first thing found wrong, in a sentence."""

    end: Checkpoint
    kept_bodies: int
    erased_bodies: int
    fault: str | None


class _Altered(Exception):
    pass


def verify(reader: Reader, checkpoints: Iterable[Checkpoint] = ()) -> Verification:
    """Memory is constant: whatever grows with the ledger is held in SQLite's temporary tables."""
    with reader.snapshot():
        walk = _Walk(reader.db, _key(reader), checkpoints)
        try:
            walk.check()
        except _Altered as fault:
            return walk.result(str(fault))
        return walk.result(None)


def _key(reader: Reader) -> bytes:
    if not reader.is_stored:
        return b""
    key_file = reader.home.key_file
    if not key_file.exists():
        raise LedgerError(f"the ledger cannot be verified without its key: {key_file} is missing")
    return Home(reader.home.path).key


class _Walk:
    def __init__(self, db: sqlite3.Connection, key: bytes, checkpoints: Iterable[Checkpoint]) -> None:
        self._db = db
        self._key = key
        self._checkpoints = sorted(checkpoints, reverse=True)
        self._seq, self._seal = 0, ""
        self._kept = self._erased = 0

    def result(self, fault: str | None) -> Verification:
        return Verification(Checkpoint(self._seq, self._seal), self._kept, self._erased, fault)

    def check(self) -> None:
        if self._db.execute("SELECT key_id FROM head").fetchall() != [(key_id(self._key),)]:
            raise _Altered("the ledger does not name the key beside it: the key was replaced, or the head was edited")
        self._db.execute("DROP TABLE IF EXISTS temp.recounted")
        self._db.execute(f"CREATE TEMP TABLE recounted {totals.TABLE}")
        tally = totals.Tally(self._db, "temp.recounted")
        for row in self._rows():
            entry = Entry._make(row[1:11])
            self._check_link(row[:11], row[11])
            detail = json.loads(entry.detail)
            if entry.kind == "attempt" or row[12] is not None:
                self._check_body(row[0], entry, detail, *row[12:])
            tally.add(entry, detail)
            self._seq, self._seal = row[0], row[11]
            self._check_checkpoints()
        tally.flush()
        self._check_end()
        self._check_derived()

    def _rows(self) -> Iterator[tuple[Any, ...]]:
        # Erasures are taken on trust here, and checked like any entry when the walk reaches them.
        self._db.execute("DROP TABLE IF EXISTS temp.erased")
        self._db.execute("CREATE TEMP TABLE erased (seq PRIMARY KEY) WITHOUT ROWID")
        self._db.execute(
            "INSERT OR IGNORE INTO temp.erased SELECT value FROM entries, json_each(detail, '$.entries')"
            " WHERE kind = 'erasure' AND json_valid(detail)"
        )
        return self._db.execute(
            "SELECT e.seq, e.time, kind, agent, session, project, tool, call, policy, attempt, detail, seal,"
            " b.seq, b.time, typeof(body) = 'text', CAST(body AS BLOB), kind = 'attempt' AND +e.seq IN temp.erased"
            " FROM entries AS e LEFT JOIN bodies AS b USING (seq) ORDER BY e.seq"
        )

    def _check_link(self, numbered: tuple[Any, ...], seal: str) -> None:
        if numbered[0] > self._seq + 1:
            raise _Altered(f"entry {self._seq + 1} was removed")
        try:
            sound = seal == seal_of(self._key, link_after(self._key, self._seal), numbered)
        except TypeError:  # a column was turned into a blob
            sound = False
        if not sound:
            raise _Altered(f"entry {numbered[0]} was edited, inserted or moved")

    def _check_body(
        self, seq: int, entry: Entry, detail: Any, row: int | None, time: str, kept: bool, body: bytes, erased: bool
    ) -> None:
        if entry.kind != "attempt":
            raise _Altered(f"entry {seq} was given a body, though it is no attempt")
        if erased and (kept or (body and any(body))):
            raise _Altered(f"entry {seq} has a body, though the ledger says it was erased")
        if erased:
            self._erased += 1
        elif row is None or not kept:
            raise _Altered(f"entry {seq} lost its body, and no erasure is recorded")
        elif time != entry.time or hashlib.sha256(body).hexdigest() != detail["sha256"]:
            raise _Altered(f"entry {seq} has a body that was edited")
        else:
            self._kept += 1

    def _check_checkpoints(self) -> None:
        while self._checkpoints and self._checkpoints[-1].entry <= self._seq:
            checkpoint = self._checkpoints.pop()
            if checkpoint.entry and checkpoint.seal != self._seal:
                raise _Altered(f"entry {self._seq} differs from the checkpoint: the chain was rewritten or replaced")

    def _check_end(self) -> None:
        seq, link = self._db.execute("SELECT seq, link FROM head").fetchone()
        if (seq, link) != (self._seq, link_after(self._key, self._seal)):
            raise _Altered(f"entry {self._seq + 1} and any after it were removed, or the head was edited")
        if self._checkpoints and (furthest := self._checkpoints[0].entry) > self._seq:
            raise _Altered(f"entry {self._seq + 1} and those after it were removed: a checkpoint has entry {furthest}")

    def _check_derived(self) -> None:
        for ours, theirs in (("temp.recounted", "main.totals"), ("main.totals", "temp.recounted")):
            if row := self._db.execute(f"SELECT * FROM {ours} EXCEPT SELECT * FROM {theirs} LIMIT 1").fetchone():
                raise _Altered(f"the totals of session {row[1]} on {row[2]} do not match its entries")
        stray = "SELECT min(seq) FROM bodies WHERE seq < 1 OR seq > ?"
        if (seq := self._db.execute(stray, (self._seq,)).fetchone()[0]) is not None:
            raise _Altered(f"entry {seq} does not exist, but has a body")
        # A person may add an index or a view for their own queries. A trigger could change what is recorded.
        stored = dict(self._db.execute("SELECT sql, type FROM main.sqlite_master"))
        if "trigger" in stored.values() or not stored.keys() >= set(schema.STATEMENTS):
            raise _Altered("the ledger's tables were redefined")
        if self._db.execute("PRAGMA main.integrity_check(1)").fetchone() != ("ok",):
            raise _Altered("the file is damaged: SQLite's integrity check fails")
