"""`audit prune` and `erase`: removing request bodies for good."""

import time
from contextlib import closing
from typing import Annotated

import typer

from gateway.audit.wording import moment
from gateway.cli.audit_common import days, opened, say, selected
from gateway.cli.terminal import fail
from gateway.display import counted
from gateway.home import Home
from gateway.ledger import Ledger
from gateway.ledger.chain import timestamp
from gateway.ledger.writer import DAY_SECONDS


def prune(
    ctx: typer.Context,
    older_than: Annotated[
        int | None, typer.Option(min=0, max=36_500, metavar="DAYS", help="By default, ledger.retention_days.")
    ] = None,
    before: Annotated[str | None, typer.Option(metavar="DAY", help="Erase up to the start of this day.")] = None,
) -> None:
    """Erase old request bodies for good. Their entries and the totals stay, and still verify."""
    if before is None:
        age = _retention_days(ctx.obj) if older_than is None else older_than
        if age is None:
            return say(["Nothing was erased: give --older-than DAYS or --before DAY, or set ledger.retention_days."])
        limit = timestamp(max(0, time.time() - age * DAY_SECONDS))
    elif older_than is None:
        limit = f"{days(before, '--before')[0]}T00:00:00.000Z"
    else:
        raise typer.BadParameter("give it or --older-than, not both", param_hint="--before")
    with opened(ctx.obj) as reader, closing(Ledger(ctx.obj)) as ledger:
        erased = ledger.prune(limit) if reader.is_stored else 0
    return say([f"Erased {counted(erased, 'body', 'bodies')} from before {moment(limit)} UTC."])


def erase(
    ctx: typer.Context,
    session: Annotated[str, typer.Argument(help="As `audit sessions` lists it.")],
    agent: Annotated[str | None, typer.Option(metavar="NAME", help="If two agents used the same id.")] = None,
) -> None:
    """Erase one agent session's request bodies for good."""
    with opened(ctx.obj) as reader, closing(Ledger(ctx.obj)) as ledger:
        agents = [row["agent"] for row in reader.volume("session", selected(None, None, session, None))]
        if not agents or agent not in (None, *agents):
            fail(f"no session {session} is recorded: `jev-gateway audit sessions` lists them")
        if len(agents) > 1 and agent is None:
            fail(f"{' and '.join(agents)} each have a session {session}: choose one with --agent")
        erased = ledger.erase_session(session, agent)
    say([f"Erased {counted(erased, 'body', 'bodies')} of session {session}."])


def _retention_days(home: Home) -> int | None:
    from policies import load

    loaded = load(home.policy_file, home.path)
    if loaded.errors:
        fail("\n".join(("nothing was erased, because the policy has errors:", *loaded.errors)))
    return loaded.policy.ledger.retention_days
