"""The entries as flat rows, streamed: JSON Lines for machines, CSV for spreadsheets."""

import csv
import re
from collections.abc import Iterable, Iterator
from types import SimpleNamespace
from typing import Any

from gateway.ledger.chain import compact_json
from gateway.ledger.reader import Reader, Record
from gateway.ledger.selection import Selection

Row = dict[str, Any]

# What an entry holds beyond these goes into a last column, as JSON.
COLUMNS = (
    *("entry", "time", "kind", "agent", "session", "project", "tool", "call", "purpose", "destination", "model"),
    *("delivery", "result", "sent_bytes", "raw_bytes", "action", "flagged", "decided_by", "not_sent", "body"),
    *("sha256", "policy", "seal"),
)
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")


def rows(reader: Reader, selection: Selection) -> Iterator[Row]:
    """Each policy comes before the first entry made under it, even if it was recorded outside the selection."""
    given = {""}
    for record in reader.records(selection):
        if record.policy not in given:
            given.add(record.policy)
            if record.kind != "policy" and (policy := reader.policy(record.policy)):
                yield row_of(policy)
        yield row_of(record)


def row_of(record: Record) -> Row:
    row: Row = {
        "entry": record.seq,
        "time": record.time,
        "kind": record.kind,
        "agent": record.agent,
        "session": record.session,
        "project": record.project,
        "tool": record.tool,
        "call": record.call,
        "policy": record.policy,
    }
    match record.kind:
        case "attempt":
            row |= record.detail
            row["sent_bytes"] = row.get("bytes") if record.was_sent else 0
            row |= {"delivery": record.delivery, "result": record.outcome.get("result"), "body": record.body}
        case "outcome":
            row |= {"attempt": record.attempt, **record.detail}
        case "exposure":
            row |= {("credential" if name == "kind" else name): value for name, value in record.detail.items()}
        case "policy":
            row["settings"] = record.detail
        case _:
            row |= record.detail
    row["seal"] = record.seal
    return row


def csv_lines(rows: Iterable[Row]) -> Iterator[str]:
    # `writerow` returns what `write` does, so this one hands each line back.
    line = csv.writer(SimpleNamespace(write=str), quoting=csv.QUOTE_NONNUMERIC, lineterminator="").writerow
    yield line((*COLUMNS, "detail"))
    for row in rows:
        cells = [row.pop(name, "") for name in COLUMNS]
        inert = [f"'{cell}" if cell and isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in cells]
        yield line((*inert, compact_json(row)))
