"""`approve`: the user lets one blocked call through, or stops the masking of one value."""

import time
from typing import TYPE_CHECKING, Annotated

import typer

from gateway.cli.terminal import fail
from gateway.display import counted, harmless

if TYPE_CHECKING:
    from gateway.approvals import Approvals
    from gateway.home import Home

# Sessions that last used a placeholder longer ago than this are not what the user means.
_RECENT_SECONDS = 12 * 3600


def approve(
    context: typer.Context,
    what: Annotated[
        str | None,
        typer.Argument(
            metavar="[ID|PLACEHOLDER]",
            help="The id in a block's message, or a placeholder such as REDACTED_TOKEN_1. Default: the last block.",
        ),
    ] = None,
    session: Annotated[str | None, typer.Option(help="The agent session that was given the placeholder.")] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Approve the last block without being asked.")] = False,
    revoke: Annotated[bool, typer.Option("--revoke", help="Take back every approval.")] = False,
) -> None:
    """Let one blocked call through, or stop masking one value for the agent."""
    from gateway.approvals import Approvals

    approvals = Approvals(context.obj)
    if revoke:
        print(f"Took back {counted(approvals.revoke_all(), 'approval')}.")
    elif what and "REDACTED_" in what.upper():
        _release(context.obj, approvals, f"[{what.strip('[] ').upper()}]", session)
    else:
        _grant(approvals, what, ask=not (what or yes))


def _grant(approvals: "Approvals", wanted: str | None, ask: bool) -> None:
    call = next((call for call in approvals.waiting() if call.id.startswith((wanted or "").lower())), None)
    if call is None:
        fail("no blocked call has that id" if wanted else "no call is waiting for approval")
    print(harmless(f"{call.agent} in {call.project}, {time.strftime('%d %b %H:%M', time.localtime(call.time))}:"))
    print(harmless("\n".join(f"    {line}" for line in call.shown.splitlines())))
    print(harmless("Blocked: " + "; ".join(call.reasons)))
    if ask:
        typer.confirm("Let it through once?", abort=True)
    approvals.grant(call)
    print("Approved for one run within the hour. Tell the agent to try the same call again.")


def _release(home: "Home", approvals: "Approvals", placeholder: str, session: str | None) -> None:
    from gateway.ledger import Ledger
    from gateway.ledger.chain import timestamp
    from gateway.ledger.records import LedgerError

    try:
        uses = [use for use in Ledger(home).masked_as(placeholder) if use[2].startswith(session or "")]
    except LedgerError as error:
        fail(str(error))
    if not uses:
        fail(f"no agent was given {placeholder}" + " in that session" * bool(session))
    recent = [use for use in uses if use[0] >= timestamp(time.time() - _RECENT_SECONDS)] or uses
    if len({fingerprint for *_, fingerprint in recent}) > 1:
        choices = dict.fromkeys(f"\n    --session {name}  ({agent})" for _, agent, name, *_ in recent)
        fail(f"{placeholder} stands for another value in each of these sessions; add one of:" + "".join(choices))
    _, agent, name, kind, fingerprint = recent[0]
    approvals.release(fingerprint)
    print(
        harmless(
            f"The {kind.replace('_', ' ')} that {agent} saw as {placeholder} (session {name}) is no longer masked."
        )
    )
    print("Tell the agent to read it again. Jev still never sees it.")
