"""The commands that connect agents: `hook`, `install`, `uninstall`, `doctor` and `stop`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gateway.agents import AGENTS
from gateway.cli.terminal import fail
from gateway.display import harmless

if TYPE_CHECKING:
    from gateway.agents.setup.changes import Plan

Agent = Annotated[str, typer.Argument(metavar="AGENT", help=", ".join(AGENTS))]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the changes and make none.")]

_COLOURS = {"ok": "green", "note": None, "warning": "yellow", "problem": "red"}


def hook(ctx: typer.Context, agent: Agent) -> None:
    """Answer one hook event from standard input. Agents run this; `install` sets it up."""
    from gateway.service.hook import run_hook

    run_hook(str(ctx.obj.path), _known(agent))


def install(ctx: typer.Context, agent: Agent, dry_run: DryRun = False) -> None:
    """Put the gateway into an agent's user settings. Safe to repeat."""
    from gateway.agents.setup import setup_for

    setup = setup_for(_known(agent))
    _carry_out(lambda: setup.install(ctx.obj), dry_run, f"Already installed for {agent}.")


def uninstall(agent: Agent, dry_run: DryRun = False) -> None:
    """Take the gateway out of an agent's settings. The policy and the ledger stay."""
    from gateway.agents.setup import setup_for

    _carry_out(setup_for(_known(agent)).uninstall, dry_run, f"Not installed for {agent}.")


def doctor(ctx: typer.Context) -> None:
    """Report what is in force here, and try each installed adapter. Exits 1 on a problem."""
    from gateway.agents.setup.doctor import examine

    report = examine(ctx.obj, Path.cwd())
    for heading, findings in report.items():
        typer.secho(heading, bold=True)
        for finding in findings:
            level = typer.style(f"{finding.level:<8}", fg=_COLOURS[finding.level])
            typer.echo(f"  {level} {harmless(finding.text)}")
    if any(finding.level == "problem" for findings in report.values() for finding in findings):
        raise typer.Exit(1)


def stop(ctx: typer.Context) -> None:
    """End the background service. The next hook starts it again."""
    from gateway.service import control

    try:
        typer.echo("Stopped the service." if control.stop(str(ctx.obj.path)) else "The service is not running.")
    except OSError as error:
        fail(f"cannot stop the service of {ctx.obj.path}: {error.strerror}")


def _known(agent: str) -> str:
    """Not a usage error, whose status 2 an agent would take for a block."""
    if agent.lower() not in AGENTS:
        fail(f"there is no adapter for {agent!r}; choose from {', '.join(AGENTS)}")
    return agent.lower()


def _carry_out(make_plan: Callable[[], "Plan"], dry_run: bool, when_unchanged: str) -> None:
    from gateway.agents.setup.changes import SetupError

    try:
        plan = make_plan()
        changes = [change for change in plan.changes if change.is_needed()]
    except SetupError as error:
        fail(f"{error}. Nothing was changed.")
    for change in changes:
        try:
            backup = None if dry_run else change.apply()
        except SetupError as error:
            fail(str(error))
        verb = ("Would remove", "Removed") if change.content is None else ("Would write", "Wrote")
        typer.echo(harmless(f"{verb[not dry_run]} {change.path}" + (f" (backup: {backup.name})" if backup else "")))
        for line in change.summary:
            typer.echo(f"  {harmless(line)}")
    for note in plan.notes if changes else [when_unchanged, *plan.notes]:
        typer.echo(harmless(note))
