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
    from gateway.recorded import BadLine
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
            _filter_lines(file, lambda text: redactor.fresh().redact(text, audience, cwd=cwd))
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


def _filter_lines(file: BinaryIO, change: Callable[[str], str]) -> None:
    from gateway.recorded import BadLine, json_objects

    failed, is_pipe = False, not file.seekable()
    for item in json_objects(file):
        result = item if isinstance(item, BadLine) else _changed(*item, change)
        if isinstance(result, BadLine):
            warn(f"line {result.line} {result.cause}")
            failed = True
        else:
            print(json.dumps({"text": result}), flush=is_pipe)
    if failed:
        raise typer.Exit(1)


def _changed(number: int, row: dict[str, object], change: Callable[[str], str]) -> "str | BadLine":
    from gateway.recorded import BadLine
    from redactors import RedactionError

    text = next((value for key, value in row.items() if key.strip().lower() == "text"), None)
    try:
        return change(text) if isinstance(text, str) else BadLine(number, "needs `text`, as a string")
    except RedactionError as error:
        return BadLine(number, f"was withheld: {error}")
