"""What the audit commands share: their filters, their errors and their plain output."""

import os
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Annotated, BinaryIO

import typer

from gateway.audit.period import FORMS, days_of
from gateway.cli.terminal import fail
from gateway.display import harmless
from gateway.home import Home
from gateway.ledger.chain import storable
from gateway.ledger.reader import Reader, reading
from gateway.ledger.records import LedgerError
from gateway.ledger.selection import Selection
from gateway.project import Place, without_home

Since = Annotated[str | None, typer.Option(metavar="DAY", help=f"From this day on, in UTC: {FORMS}.")]
Until = Annotated[str | None, typer.Option(metavar="DAY", help="Up to the end of this day or month.")]
InSession = Annotated[str | None, typer.Option("--session", metavar="ID", help="Only this agent session.")]
InProject = Annotated[
    str | None, typer.Option("--project", metavar="PATH", help="Only this project: its path or name.")
]
OfTool = Annotated[str | None, typer.Option("--tool", metavar="NAME", help="Only this tool, such as bash.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]


def selected(
    since: str | None, until: str | None, session: str | None, project: str | None, tool: str | None = None
) -> Selection:
    first = None if since is None else days(since, "--since")[0].isoformat()
    last = None if until is None else days(until, "--until")[1].isoformat()
    if first and last and first > last:
        raise typer.BadParameter("it is later than --until", param_hint="--since")
    if tool:
        from policies import canonical_tool

        tool = storable(canonical_tool(tool))
    return Selection(first, last, session and storable(session), project and storable(_as_recorded(project)), tool)


def _as_recorded(project: str) -> str:
    if project.split("/")[0] in (".", ".."):
        project = Place.around(project, os.path.expanduser("~")).project
    return without_home(project).strip("/")


def days(text: str, option: str) -> tuple[date, date]:
    try:
        return days_of(text, datetime.now(UTC).date())
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint=option) from None


@contextmanager
def opened(home: Home) -> Iterator[Reader]:
    try:
        with reading(home) as reader:
            yield reader
    except LedgerError as error:
        fail(str(error))


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        fail(f"{path} cannot be read: {error.strerror}")
    except UnicodeDecodeError:
        fail(f"{path} is not UTF-8 text")


def say(lines: Iterable[str]) -> None:
    """Lines are never wrapped or cut, so that what is piped is whole."""
    write(f"{harmless(line)}\n" for line in lines)


def write(pieces: Iterable[str], file: BinaryIO | None = None) -> None:
    file = file or sys.stdout.buffer
    try:
        for piece in pieces:
            file.write(piece.encode(errors="backslashreplace"))
        file.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        fail(f"the output cannot be written: {error.strerror}")


def save(pieces: Iterable[str], path: Path, home: Home) -> None:
    """`-` is standard output."""
    if str(path) in ("-", "/dev/stdout"):
        return write(pieces)
    target = Path(os.path.realpath(path))
    if target.is_relative_to(home.path.resolve()) and target.suffix not in (".html", ".csv", ".jsonl"):
        fail(f"{path} could be one of the gateway's own files: choose another folder")
    try:
        with path.open("wb") if path.exists() and not path.is_file() else _replacing(target) as file:
            return write(pieces, file)
    except OSError as error:
        fail(f"{path} cannot be written: {error.strerror}")


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    """An owner-only file that appears whole or not at all."""
    descriptor, draft = tempfile.mkstemp(".draft", ".", path.parent)
    try:
        with open(descriptor, "wb") as file:
            yield file
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], text_columns: int = 1) -> Iterator[str]:
    """The first columns are text, aligned left. The rest are figures."""
    cells = [headings, *([f"{cell:,}" if type(cell) is int else one_line(cell) for cell in row] for row in rows)]
    widths = [min(max(map(len, column)), 48) for column in zip(*cells, strict=True)]
    layout = "  ".join(f"{{:{'<' if at < text_columns else '>'}{width}}}" for at, width in enumerate(widths))
    return (layout.format(*row).rstrip() for row in cells)


def one_line(value: object) -> str:
    """A line break in a name must not pass for a line of our own."""
    text = str(value)
    return text if text.isprintable() else harmless(text).replace("\n", "\\n").replace("\t", "\\t")
