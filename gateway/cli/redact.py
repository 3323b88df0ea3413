"""`redact`: a filter that removes what an audience must not see."""

from enum import StrEnum
from typing import Annotated

import typer


class Reader(StrEnum):
    JEV = "jev"
    AGENT = "agent"


def redact(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="[FILE]", help="Else standard input.", show_default=False)] = "-",
    reader: Annotated[
        Reader,
        typer.Option("--for", case_sensitive=False, help="The agent loses secrets; Jev, personal data and ids too."),
    ] = Reader.JEV,
    jsonl: Annotated[
        bool, typer.Option("--jsonl", help='Each line is {"text": ...}, in and out, and stands alone.')
    ] = False,
) -> None:
    """Redact a file or standard input, and print the result. Sends nothing."""
    from gateway.cli.filtering import run_filter

    run_filter(context.obj, file, reader, jsonl)
