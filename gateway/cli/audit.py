"""The `audit` commands."""

from typing import Any

import typer
from typer.core import TyperGroup
from typer.main import get_group


class _LoadedOnUse(TyperGroup):
    """Importing and building these commands would slow the start of every other one by a third."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        from gateway.cli.audit_erasure import erase, prune
        from gateway.cli.audit_proof import checkpoint, report, verify
        from gateway.cli.audit_reading import export, exposures, sessions, show
        from gateway.cli.audit_tuning import label, tune

        commands = typer.Typer(rich_markup_mode=None)
        for command in (sessions, show, exposures, export, verify, checkpoint, report, prune, erase, label, tune):
            commands.command()(command)
        self.commands = get_group(commands).commands
        return super().parse_args(ctx, args)


app = typer.Typer(cls=_LoadedOnUse, help="The record of every byte that left.", no_args_is_help=True)
