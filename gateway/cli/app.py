"""The list of commands."""

import sys
import traceback
from pathlib import Path
from typing import Annotated

import typer

from gateway.cli import agents, approve, asking, audit, calibrate, check, policy, redact
from gateway.cli.terminal import warn
from gateway.home import Home

app = typer.Typer(
    help="Stands between a coding agent and Jev: scopes, redacts, shortens and records all that is sent.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"jev-gateway {version('jev-gateway')}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    home: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="The folder for policy and ledger. Else JEV_GATEWAY_HOME, else ~/.jev-gateway."
        ),
    ] = None,
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    context.obj = Home.locate(home)


app.command()(check.check)
app.command()(check.replay)
app.command()(redact.redact)
app.command()(asking.ask)
app.command()(asking.mcp)
app.command()(asking.serve)
app.command()(approve.approve)
for command in (agents.install, agents.uninstall, agents.doctor, agents.stop, agents.hook):
    app.command()(command)
app.add_typer(policy.app, name="policy")
app.add_typer(audit.app, name="audit")
app.command()(calibrate.calibrate)


def main() -> None:
    try:
        app(prog_name="jev-gateway")
    except Exception as error:
        # The exception's own text could quote a payload.
        where = traceback.extract_tb(error.__traceback__)[-1]
        cause = error.strerror if isinstance(error, OSError) else f"{Path(where.filename).name}, line {where.lineno}"
        warn(f"stopped by {type(error).__name__} ({cause})")
        sys.exit(1)
