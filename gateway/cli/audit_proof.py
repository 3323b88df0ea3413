"""`audit verify`, `checkpoint` and `report`: showing that the record can be relied on."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from gateway.audit import checkpoints
from gateway.cli.audit_common import (
    InProject,
    InSession,
    Since,
    Until,
    one_line,
    opened,
    read_text,
    save,
    say,
    selected,
)
from gateway.cli.terminal import fail
from gateway.display import counted
from gateway.ledger import verification
from gateway.ledger.chain import timestamp
from gateway.ledger.verification import Checkpoint

if TYPE_CHECKING:
    from gateway.audit.conformance import Conformance, Limits

Against = Annotated[
    Path | None, typer.Option("--checkpoint", metavar="FILE", help="Also compare with these saved checkpoints.")
]
Within = Annotated[
    str | None, typer.Option("--policy", metavar="PRESET|FILE", help="Also check that no more left than this allows.")
]


def verify(
    ctx: typer.Context,
    against: Against = None,
    policy: Within = None,
    strict: Annotated[bool, typer.Option("--strict", help="Also fail if a wider policy was merely in force.")] = False,
    since: Since = None,
    until: Until = None,
    session: InSession = None,
    project: InProject = None,
) -> None:
    """Exit with 1 if the ledger was altered, and say where. The filters apply to --policy."""
    selection, saved, limits = selected(since, until, session, project), _checkpoints(against), _limits(policy)
    if strict and not limits:
        raise typer.BadParameter("it needs --policy", param_hint="--strict")
    if limits and not ctx.obj.path.is_dir():
        fail(f"{ctx.obj.path} does not exist, so there is no record to compare with the policy")
    with opened(ctx.obj) as reader, reader.snapshot():
        result = verification.verify(reader, saved)
        if result.fault:
            say([f"Altered: {one_line(result.fault)}."])
            raise typer.Exit(1)
        say([_intact(result, saved) if result.end.entry else f"Nothing is recorded in {ctx.obj.ledger_file}."])
        if limits:
            from gateway.audit.conformance import conformance

            if (session or project) and not reader.volume("project", selected(None, None, session, project)):
                fail("no such session or project is recorded; see `jev-gateway audit sessions`")
            found = conformance(reader, selection, limits)
            say(map(one_line, _conformance(found)))
            raise typer.Exit(int(bool(found.breaches or (strict and found.wider_policies))))


def checkpoint(ctx: typer.Context) -> None:
    """Verify the ledger, then print one line that vouches for it. Keep that line off this machine."""
    with opened(ctx.obj) as reader:
        result = verification.verify(reader)
    if result.fault:
        fail(f"the ledger was altered: {one_line(result.fault)}")
    say([checkpoints.to_line(result.end, timestamp(time.time()))])


def report(
    ctx: typer.Context,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write it.")] = Path("jev-gateway-report.html"),
    requests: Annotated[int, typer.Option(min=0, max=10**6, metavar="N", help="Include the latest N requests.")] = 5000,
    against: Against = None,
    policy: Within = None,
    since: Since = None,
    until: Until = None,
    session: InSession = None,
    project: InProject = None,
) -> None:
    """One self-contained HTML file for an auditor."""
    from gateway.audit.conformance import conformance
    from gateway.audit.report import Assurance, render

    selection, saved, limits = selected(since, until, session, project), _checkpoints(against), _limits(policy)
    with opened(ctx.obj) as reader, reader.snapshot():
        result = verification.verify(reader, saved)
        assurance = Assurance(result, saved, conformance(reader, selection, limits) if limits else None)
        save(render(reader, selection, assurance, timestamp(time.time()), requests), out, ctx.obj)
    warning = f" It says that the ledger was altered: {result.fault}." if result.fault else ""
    typer.echo(one_line(f"Wrote {out}.{warning}"), err=True)


def _checkpoints(path: Path | None) -> list[Checkpoint]:
    try:
        return checkpoints.from_lines(read_text(path)) if path else []
    except ValueError as error:
        fail(f"{path}: {error}")


def _limits(policy: str | None) -> "Limits | None":
    if policy is None:
        return None
    from gateway.audit.conformance import Limits
    from policies import PRESETS, PolicyFiles, combine

    if (preset := policy.strip().lower()) in PRESETS:
        return Limits(preset, combine(PolicyFiles((), ()), preset).policy.scope)
    if not Path(policy).is_file():
        raise typer.BadParameter(f"it must be a policy file, or one of {', '.join(PRESETS)}", param_hint="--policy")
    loaded = combine(PolicyFiles((policy,), ()))
    if loaded.errors:
        fail("\n".join(loaded.errors))
    names_endpoint = loaded.origins["jev.base_url"] != "default"
    return Limits(policy, loaded.policy.scope, loaded.policy.jev.base_url if names_endpoint else None)


def _intact(result: verification.Verification, saved: list[Checkpoint]) -> str:
    entries, kept = counted(result.end.entry, "entry", "entries"), counted(result.kept_bodies, "body", "bodies")
    compared = f" It matches {counted(len(saved), 'checkpoint')}." if saved else ""
    return f"Intact: {entries}, {kept} kept, {result.erased_bodies:,} erased.{compared}"


def _conformance(found: "Conformance") -> Iterator[str]:
    yield f"{found.breaches or 'None'} of {counted(found.requests, 'request')} went beyond {found.name}."
    yield from (f"  {example}" for example in found.examples)
    if unlisted := found.breaches - len(found.examples):
        yield f"  and {unlisted:,} more"
    for digest, wider in sorted(found.wider_policies.items()):
        yield f"Policy {digest[:12]} was in force, and also allowed: {', '.join(wider)}."
