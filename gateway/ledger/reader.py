"""Reading the record. Nothing here creates or changes the ledger or its key."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Literal, NamedTuple

from gateway.home import Home
from gateway.ledger import schema
from gateway.ledger.chain import Kind
from gateway.ledger.erasure import KEPT
from gateway.ledger.faults import FAULTS, explained
from gateway.ledger.selection import EVERYTHING, Selection
from gateway.ledger.totals import SUMS

Grouping = Literal["session", "tool", "project", "day"]
Delivery = Literal["delivered", "possibly_delivered", "not_delivered"]

_PAGE = 500
# A check's decision follows its attempts within seconds. Without a bound, a check that was killed costs a full scan.
_DECISION_WITHIN = 20_000
_RECORDS = f"""
    SELECT seq, time, kind, agent, session, project, tool, call, policy, attempt, seal, detail,
        CASE kind WHEN 'attempt' THEN (SELECT detail FROM entries WHERE attempt = e.seq) END,
        CASE kind WHEN 'attempt' THEN (SELECT body FROM bodies WHERE seq = e.seq AND {KEPT}) END
    FROM entries AS e WHERE
"""


class Record(NamedTuple):
    """An entry, parsed. An attempt comes with its outcome if one was recorded, and its body unless it was erased."""

    seq: int
    time: str
    kind: Kind
    agent: str
    session: str
    project: str
    tool: str
    call: str
    policy: str
    attempt: int | None
    seal: str
    detail: dict[str, Any]
    outcome: dict[str, Any]
    body: str | None

    @property
    def delivery(self) -> Delivery:
        result = self.outcome.get("result")
        if result == "unreachable":
            return "not_delivered"
        return "possibly_delivered" if result in (None, "timeout", "interrupted") else "delivered"

    @property
    def was_sent(self) -> bool:
        return self.kind == "attempt" and self.delivery != "not_delivered"


class Reader:
    def __init__(self, db: sqlite3.Connection, home: Home) -> None:
        self.db = db
        self.home = home

    def records(self, selection: Selection, *kinds: Kind, newest_first: bool = False) -> Iterator[Record]:
        """Page by page, so that a reader who pauses (`| less`) holds up neither the log nor an erasure."""
        of_kind = f"kind IN ({', '.join(map(repr, kinds))})" if kinds else "1"
        beyond, order, seq = ("<", "DESC", float("inf")) if newest_first else (">", "ASC", float("-inf"))
        query = (
            f"{_RECORDS} seq {beyond} :seq AND {of_kind} AND {selection.where('substr(time, 1, 10)')}"
            f" ORDER BY seq {order} LIMIT {_PAGE}"
        )
        while page := self.db.execute(query, {**vars(selection), "seq": seq}).fetchall():
            yield from map(_record, page)
            seq = page[-1][0]

    def record(self, seq: int) -> Record | None:
        return self._first("seq = ?", seq)

    def policy(self, digest: str) -> Record | None:
        return self._first("kind = 'policy' AND policy = ?", digest)

    def decision_of(self, record: Record) -> Record | None:
        """The decision of the check that an entry belongs to."""
        near = (record.seq, record.seq + _DECISION_WITHIN)
        return self._first("seq BETWEEN ? AND ? AND kind = 'decision' AND call = ?", *near, record.call)

    def attempt_of(self, decision: Record) -> Record | None:
        """The first attempt of a check, if it made any."""
        near = (decision.seq - _DECISION_WITHIN, decision.seq)
        return self._first("seq BETWEEN ? AND ? AND kind = 'attempt' AND call = ?", *near, decision.call)

    def volume(self, by: Grouping, selection: Selection = EVERYTHING) -> list[dict[str, Any]]:
        """The sums for each group: sessions and days oldest first, tools and projects by name."""
        columns = group = order = str(by)
        if by == "session":
            columns = "session, agent, group_concat(DISTINCT project) AS project"
            group, order = "agent, session", "min(first)"
        cursor = self.db.execute(
            f"SELECT {columns}, min(first) AS first, max(last) AS last, {SUMS} FROM totals"
            f" WHERE {selection.where('day')} GROUP BY {group} ORDER BY {order}",
            vars(selection),
        )
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor]

    @property
    def is_stored(self) -> bool:
        """False while the ledger does not exist yet."""
        return bool(self.db.execute("PRAGMA database_list").fetchone()[2])

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Inside, every read sees the same moment, whatever is being written."""
        self.db.execute("SAVEPOINT snapshot")
        try:
            yield
        finally:
            if self.db.in_transaction:
                self.db.execute("RELEASE snapshot")

    def _first(self, condition: str, *values: object) -> Record | None:
        row = self.db.execute(f"{_RECORDS} {condition} ORDER BY seq LIMIT 1", values).fetchone()
        return row and _record(row)


@contextmanager
def reading(home: Home) -> Iterator[Reader]:
    """A missing ledger reads as an empty one. Whatever a damaged one makes the block raise becomes a `LedgerError`."""
    try:
        with closing(_connect(home.ledger_file)) as db:
            yield Reader(db, home)
    except BrokenPipeError:
        raise
    except FAULTS as error:
        raise explained(error, home.ledger_file) from None


def _connect(path: Path) -> sqlite3.Connection:
    if path.exists():
        # On an auditor's read-only copy SQLite could not make its side files, or would leave read-only ones behind.
        writable = path.stat().st_mode & 0o200 and os.access(path.parent, os.W_OK)
        frozen = not writable and not os.path.exists(f"{path}-wal")
        db = sqlite3.connect(f"{path.as_uri()}?mode=ro&immutable={int(frozen)}", uri=True, isolation_level=None)
        try:
            if not schema.is_blank(db):
                schema.refuse_newer(db, path)
                db.text_factory = lambda stored: stored.decode(errors="surrogateescape")
                return db
        except BaseException:
            db.close()
            raise
        db.close()
    db = sqlite3.connect(":memory:", isolation_level=None)
    schema.create(db, b"")
    return db


def _record(row: tuple[Any, ...]) -> Record:
    return Record._make((*row[:11], _parsed(row[11]), _parsed(row[12]) if row[12] else {}, row[13]))


def _parsed(detail: str) -> dict[str, Any]:
    """What an altered entry holds may be anything. It reads as empty, so that the entries after it can be read."""
    try:
        value = json.loads(detail)
    except (ValueError, TypeError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
