"""What each entry adds to the sums. Writing, verifying and reporting all count with this one definition."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from typing import Any

from gateway.ledger.chain import Entry


@dataclass(frozen=True)
class Totals:
    """A retry is a request of its own, with its bytes and redactions. An attempt that reached nobody is none."""

    checks: int = 0
    flagged: int = 0
    not_sent: int = 0
    requests: int = 0
    raw_bytes: int = 0
    sent_bytes: int = 0
    redactions: int = 0
    exposures: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


COUNTERS = tuple(field.name for field in fields(Totals))
SUMS = ", ".join(f"coalesce(sum({name}), 0) AS {name}" for name in COUNTERS)
TABLE = (
    "(agent TEXT, session TEXT, day TEXT, project TEXT, tool TEXT, first TEXT, last TEXT, "
    + "".join(f"{name} INTEGER NOT NULL DEFAULT 0, " for name in COUNTERS)
    + "PRIMARY KEY (agent, session, day, project, tool)) WITHOUT ROWID"
)
_ROWS_IN_MEMORY = 2000


def summed(rows: Sequence[Mapping[str, Any]]) -> Totals:
    return Totals(*(sum(row[name] for row in rows) for name in COUNTERS))


def counts_of(kind: str, detail: Mapping[str, Any]) -> dict[str, int]:
    match kind:
        case "attempt":
            return {
                "requests": 1,
                "raw_bytes": detail["raw_bytes"],
                "sent_bytes": detail["bytes"],
                "redactions": sum(sum(field["redactions"].values()) for field in detail["fields"]),
            }
        case "outcome":
            taken_back = {name: -count for name, count in detail.get("takes_back", {}).items()}
            return {"input_tokens": detail["input_tokens"], "output_tokens": detail["output_tokens"], **taken_back}
        case "decision":
            return {"checks": 1, "flagged": int(detail["flagged"]), "not_sent": int(detail["not_sent"] is not None)}
        case "exposure":
            return {"exposures": 1}
    return {}


class Tally:
    """Adds entries to a table shaped like `totals`, holding a bounded number of its rows in memory."""

    def __init__(self, db: sqlite3.Connection, table: str) -> None:
        self._db = db
        self._table = table
        self._rows: dict[tuple[str, ...], dict[str, Any]] = {}

    def add(self, entry: Entry, detail: Mapping[str, Any]) -> None:
        if not (counts := counts_of(entry.kind, detail)):
            return
        key = (entry.agent, entry.session, entry.time[:10], entry.project, entry.tool)
        if (row := self._rows.get(key)) is None:
            if len(self._rows) >= _ROWS_IN_MEMORY:
                self.flush()
            self._rows[key] = {"first": entry.time, "last": entry.time, **counts}
            return
        row["first"], row["last"] = min(row["first"], entry.time), max(row["last"], entry.time)
        for name, count in counts.items():
            row[name] = row.get(name, 0) + count

    def flush(self) -> None:
        for key, row in self._rows.items():
            self._db.execute(_upsert(self._table, tuple(row)[2:]), (*key, *row.values()))
        self._rows.clear()


@cache
def _upsert(table: str, counters: Iterable[str]) -> str:
    columns = ["agent", "session", "day", "project", "tool", "first", "last", *counters]
    return (
        f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        " ON CONFLICT DO UPDATE SET first = min(first, excluded.first), last = max(last, excluded.last), "
        + ", ".join(f"{name} = {name} + excluded.{name}" for name in counters)
    )
