"""`audit sessions`, `show`, `exposures` and `export`: reading the record."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from gateway.audit import export as exporting
from gateway.audit.requests import Request
from gateway.audit.summary import Summary, by_urgency
from gateway.audit.wording import in_words, minute, moment
from gateway.cli.audit_common import (
    AsJson,
    InProject,
    InSession,
    OfTool,
    Since,
    Until,
    one_line,
    opened,
    save,
    say,
    selected,
    table,
    write,
)
from gateway.cli.terminal import fail
from gateway.display import counted, harmless, size
from gateway.ledger.chain import compact_json
from gateway.ledger.reader import Reader, Record
from gateway.ledger.selection import Selection
from gateway.ledger.totals import summed


class By(StrEnum):
    SESSION = "session"
    TOOL = "tool"
    PROJECT = "project"
    DAY = "day"


class Format(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"


def sessions(
    ctx: typer.Context,
    by: Annotated[By, typer.Option(case_sensitive=False, help="What a row stands for.")] = By.SESSION,
    since: Since = None,
    until: Until = None,
    session: InSession = None,
    project: InProject = None,
    tool: OfTool = None,
    as_json: AsJson = False,
) -> None:
    """How much was sent, by session, tool, project or day."""
    selection = selected(since, until, session, project, tool)
    with opened(ctx.obj) as reader:
        rows = reader.volume(by.value, selection)
        if as_json:
            _json_lines(rows)
        else:
            say(_volume_table(rows, by) if rows else [_nothing("Nothing is recorded", selection)])


def show(
    ctx: typer.Context,
    of_session: Annotated[str | None, typer.Argument(metavar="[SESSION]", help="The same as --session.")] = None,
    entry: Annotated[int | None, typer.Option(min=1, max=2**62, metavar="N", help="Only this entry.")] = None,
    last: Annotated[int | None, typer.Option(min=1, max=10**6, metavar="N", help="Only the latest N requests.")] = None,
    since: Since = None,
    until: Until = None,
    session: InSession = None,
    project: InProject = None,
    tool: OfTool = None,
    as_json: AsJson = False,
) -> None:
    """The exact body of each request, and what became of it."""
    selection = selected(since, until, of_session or session, project, tool)
    with opened(ctx.obj) as reader:
        records = reader.records(selection, "attempt", "decision")
        if entry:
            record = reader.record(entry) or fail(f"there is no entry {entry}")
            attempt = record if record.kind == "attempt" else reader.attempt_of(record)
            if attempt is None:
                return _json_lines([exporting.row_of(record)])
            records = iter([attempt])
        elif last:
            records = reversed(list(islice(reader.records(selection, "attempt", newest_first=True), last)))
        if as_json:
            return _json_lines(exporting.row_of(record) for record in records if record.kind == "attempt")
        return say(_requests(reader, records, selection))


def exposures(
    ctx: typer.Context,
    since: Since = None,
    until: Until = None,
    session: InSession = None,
    project: InProject = None,
    as_json: AsJson = False,
) -> None:
    """The credentials that tool output exposed: what to rotate."""
    selection = selected(since, until, session, project)
    with opened(ctx.obj) as reader:
        credentials = by_urgency(Summary.of(reader.records(selection, "exposure")).credentials.values())
    if as_json:
        return _json_lines(map(vars, credentials))
    headings = ("Kind", "Fingerprint", "Last seen (UTC)", "Project", "Session", "Tool", "Line", "Times", "Unmasked")
    rows = [
        (c.kind, c.fingerprint, moment(c.last), c.project, c.session, c.tool, c.line, c.times, c.unmasked)
        for c in credentials
    ]
    return say(table(headings, rows, 6) if rows else [_nothing("No exposure is recorded", selection)])


def export(
    ctx: typer.Context,
    format: Annotated[
        Format | None, typer.Option(case_sensitive=False, help="jsonl, unless FILE ends in .csv.")
    ] = None,
    out: Annotated[Path, typer.Option(metavar="FILE", show_default=False, help="Instead of printing.")] = Path("-"),
    since: Since = None,
    until: Until = None,
    session: InSession = None,
    project: InProject = None,
    tool: OfTool = None,
) -> None:
    """Every entry, as JSON Lines or CSV."""
    selection = selected(since, until, session, project, tool)
    with opened(ctx.obj) as reader:
        rows = exporting.rows(reader, selection)
        is_csv = format is Format.CSV or (format is None and out.suffix.lower() == ".csv")
        lines = map(harmless, exporting.csv_lines(rows)) if is_csv else map(compact_json, rows)
        save((f"{line}\n" for line in lines), out, ctx.obj)


def _json_lines(rows: Iterable[dict[str, Any]]) -> None:
    write(f"{compact_json(row)}\n" for row in rows)


def _nothing(sentence: str, selection: Selection) -> str:
    return f"{sentence} for {selection}." if str(selection) else f"{sentence}."


def _volume_table(rows: list[dict[str, Any]], by: By) -> Iterator[str]:
    def figures(row: dict[str, Any]) -> tuple[object, ...]:
        counts = row["checks"], row["flagged"], row["exposures"], row["redactions"], row["requests"]
        return *counts, size(row["raw_bytes"]), size(row["sent_bytes"]), row["input_tokens"] + row["output_tokens"]

    names = ["Session", "Agent", "Started (UTC)"] if by is By.SESSION else [by.capitalize()]
    lines = [(*(row[by], row.get("agent"), minute(row["first"]))[: len(names)], *figures(row)) for row in rows]
    total = (*("Total", "", "")[: len(names)], *figures(vars(summed(rows))))
    headings = (*names, "Checks", "Flagged", "Exposed", "Redacted", "Requests", "Raw", "Sent", "Tokens")
    return table(headings, [*lines, total], len(names))


def _requests(reader: Reader, records: Iterator[Record], selection: Selection) -> Iterator[str]:
    not_sent: Counter[str] = Counter()
    shown = 0
    for record in records:
        if record.kind == "attempt":
            shown += 1
            yield one_line(
                f"Entry {record.seq}, {moment(record.time)} UTC, {record.tool}, {record.detail.get('bytes')} bytes"
            )
            yield from (f"  {name:<9}{one_line(text)}" for name, text in Request.of(reader, record).facts().items())
            yield "(the body was erased)\n" if record.body is None else f"{record.body}\n"
        elif why := record.detail.get("not_sent"):
            not_sent[in_words(why, "not_sent")] += 1
    if not shown:
        yield _nothing("No request is recorded", selection)
    yield from (f"{why}: {counted(count, 'check')} sent nothing." for why, count in not_sent.most_common())
