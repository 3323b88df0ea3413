"""`redact`: a filter that removes what an audience must not see."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from gateway.cli.terminal import fail, warn
from gateway.home import Home

if TYPE_CHECKING:
    from redactors import Redactor


class Reader(StrEnum):
    JEV = "jev"
    AGENT = "agent"


def redact(
    context: typer.Context,
    file: Annotated[typer.FileBinaryRead, typer.Argument(metavar="[FILE]", help="Else standard input.")] = "-",  # type: ignore[assignment]
    reader: Annotated[
        Reader,
        typer.Option("--for", case_sensitive=False, help="The agent loses secrets; Jev, personal data and ids too."),
    ] = Reader.JEV,
    jsonl: Annotated[
        bool, typer.Option("--jsonl", help='Each line is {"text": ...}, in and out, and stands alone.')
    ] = False,
) -> None:
    """Redact a file or standard input, and print the result. Sends nothing."""
    from redactors import MOST_CHARACTERS, Audience, RedactionError

    audience, cwd = Audience(reader), os.getcwd()
    try:
        redactor = _redactor(context.obj, cwd)
        if jsonl:
            _filter_lines(
                file, MOST_CHARACTERS[audience], lambda text: redactor.fresh().redact(text, audience, cwd=cwd)
            )
        else:
            text = _read_whole(file, MOST_CHARACTERS[audience])
            sys.stdout.buffer.write(redactor.redact(text, audience, cwd=cwd).encode(errors="surrogateescape"))
    except RedactionError as error:
        fail(str(error))


def _redactor(home: Home, cwd: str) -> "Redactor":
    from gateway.project import Place
    from gateway.redaction import learn_project, settings_for
    from policies import load
    from redactors import Redactor, warm_up

    loaded = load(home.policy_file, Path(cwd))
    for error in loaded.errors:
        warn(error)
    with suppress(OSError):  # Only the cache needs the folder.
        home.create()
    warm_up(home.cache)
    redactor = Redactor(settings_for(loaded.policy))
    redactor.learn_variables(os.environ)
    for folder in {cwd, Place.around(cwd, os.path.expanduser("~")).project}:
        learn_project(redactor, folder)
    return redactor


def _read_whole(file: BinaryIO, limit: int) -> str:
    data = file.read(limit + 1)
    if len(data) > limit:
        fail(f"the input is larger than the limit of {limit:,} bytes")
    return data.decode(errors="surrogateescape")


def _filter_lines(file: BinaryIO, limit: int, change: Callable[[str], str]) -> None:
    from redactors import RedactionError

    failed = False
    for number, line in enumerate(iter(lambda: file.readline(limit + 1), b""), 1):
        if len(line) > limit:
            fail(f"line {number}: larger than the limit of {limit:,} bytes")
        try:
            if written := line.decode("utf-8-sig", errors="surrogateescape").strip():
                print(json.dumps({"text": change(_text_of(written))}), flush=not file.seekable())
        except (ValueError, RedactionError) as error:
            warn(f"line {number}: {error}")
            failed = True
    if failed:
        raise typer.Exit(1)


def _text_of(line: str) -> str:
    """Raises ValueError with a cause that quotes nothing."""
    try:
        record = json.loads(line, strict=False, parse_int=float)
    except json.JSONDecodeError as error:
        raise ValueError(f"not JSON ({error.msg}, column {error.colno})") from None
    except RecursionError:
        raise ValueError("nested too deeply") from None
    text = record.get("text") if isinstance(record, dict) else None
    if not isinstance(text, str):
        raise ValueError('expected an object whose "text" is a string')
    return text
