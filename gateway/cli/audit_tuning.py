"""`audit label` and `tune`: from shadow mode to thresholds that are worth enforcing."""

import math
from collections.abc import Iterable, Iterator
from contextlib import closing
from enum import StrEnum
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gateway.audit.requests import Request, purpose_of
from gateway.cli.audit_common import AsJson, InProject, InSession, Since, Until, one_line, opened, say, selected, table
from gateway.cli.terminal import fail
from gateway.display import counted
from gateway.ledger import Ledger
from gateway.ledger.chain import compact_json
from gateway.ledger.reader import Reader, Record
from gateway.ledger.selection import EVERYTHING

if TYPE_CHECKING:
    from gateway.audit.tuning import Tuning

_LISTED = 20
_GROUPS = {
    "rule_only": "Flagged by a fixed rule, but not by Jev",
    "jev_only": "Flagged by Jev, but not by a fixed rule",
    "misses": "Misses: labelled risky, and would go ahead",
    "false_alarms": "False alarms: labelled safe, and would be interrupted",
}
Probability = Annotated[float | None, typer.Option(min=0, max=1, metavar="P", help="Instead of the policy's.")]


class Opinion(StrEnum):
    RISKY = "risky"
    SAFE = "safe"


def label(
    ctx: typer.Context,
    entry: Annotated[
        int | None, typer.Argument(min=1, max=2**62, help="From `audit show`, `tune` or this list.")
    ] = None,
    opinion: Annotated[Opinion | None, typer.Argument(case_sensitive=False)] = None,
) -> None:
    """Say whether a call was risky or safe, for `tune`. With no argument, list flagged calls that have no label."""
    with opened(ctx.obj) as reader:
        if entry is None:
            return say(_awaiting_labels(reader))
        if opinion is None:
            raise typer.BadParameter(f"say which it was: `audit label {entry} risky` or `audit label {entry} safe`")
        record = reader.record(entry) or fail(f"there is no entry {entry}")
        decision = reader.decision_of(record)
        if decision is None or purpose_of(decision) != "gate":
            fail(f"entry {entry} is not part of a check before a call")
        with closing(Ledger(ctx.obj)) as ledger:
            ledger.record_label(decision.seq, opinion is Opinion.RISKY)
        return say([f"Labelled {opinion}:", *_calls(reader, [decision])])


def tune(
    ctx: typer.Context,
    destructive: Probability = None,
    exfiltration: Probability = None,
    beyond_scope: Probability = None,
    impact: Annotated[float | None, typer.Option(min=0, max=3, metavar="SCORE", help="From 0 to 3.")] = None,
    impact_confidence: Probability = None,
    since: Since = None,
    until: Until = None,
    session: InSession = None,
    project: InProject = None,
    as_json: AsJson = False,
) -> None:
    """Decide the recorded calls again under other thresholds. Sends nothing, and changes nothing."""
    from gateway.audit import tuning
    from policies import load
    from policies.schema import Thresholds

    selection, loaded = selected(since, until, session, project), load(ctx.obj.policy_file, ctx.obj.path)
    if loaded.errors:
        fail("\n".join(loaded.errors))
    given = {name: value for name in Thresholds.model_fields if (value := ctx.params.get(name)) is not None}
    if any(map(math.isnan, given.values())):
        raise typer.BadParameter("a threshold must be a number")
    with opened(ctx.obj) as reader:
        result = tuning.tune(reader, selection, loaded.policy.thresholds.model_copy(update=given))
        say([compact_json(_as_json(result))] if as_json else _described(reader, result))


def _awaiting_labels(reader: Reader) -> list[str]:
    from gateway.audit.tuning import agents_calls, opinions

    known = opinions(reader)
    decisions = agents_calls(reader.records(EVERYTHING, "decision", newest_first=True))
    waiting = list(islice((each for each in decisions if each.detail["flagged"] and each.call not in known), _LISTED))
    if not waiting:
        return ["No flagged call awaits a label."]
    hint = "Label one with `jev-gateway audit label ENTRY risky` or `... safe`."
    return ["The latest flagged calls with no label:", *_calls(reader, reversed(waiting)), hint]


def _calls(reader: Reader, decisions: Iterable[Record]) -> Iterator[str]:
    for decision in decisions:
        attempt = reader.attempt_of(decision)
        what = Request(attempt, decision).headline if attempt else "(not sent)"
        reasons = "; ".join(decision.detail["reasons"]) or "not flagged at the time"
        yield one_line(f"  {decision.seq:>6}  {decision.tool}  {what}  ({reasons})")


def _as_json(result: "Tuning") -> dict[str, Any]:
    return {
        **{name: value for name, value in vars(result).items() if isinstance(value, int)},
        **{name: getattr(result, name).count for name in _GROUPS},
        "thresholds": result.thresholds.model_dump(exclude={"failure_confidence"}),
        "sweep": {question: [cut._asdict() for cut in result.sweep(question)] for question in result.scores},
    }


def _described(reader: Reader, result: "Tuning") -> Iterator[str]:
    if not result.calls:
        yield "No call is recorded yet, so there is nothing to tune."
        return
    yield (
        f"Under these thresholds, enforce would interrupt {result.interrupted:,} of {counted(result.calls, 'call')}"
        f" ({result.interrupted / result.calls:.1%}). Flagged at the time: {result.flagged_as_recorded:,}."
    )
    labels = f"{result.labelled_risky:,} risky and {result.labelled_safe:,} safe"
    yield f"Jev answered {result.answered:,}. You labelled {labels}."
    rows = [
        (question, "*" * (cut.threshold == getattr(result.thresholds, question)), f"{cut.threshold:.2f}", *cut[1:])
        for question in result.scores
        for cut in result.sweep(question)
    ]
    if result.answered:
        yield "\nWhat each question would flag by itself (* is the threshold used above):"
        yield from table(("Question", "", "Threshold", "Flags", "Labelled risky", "Labelled safe"), rows)
    for name, heading in _GROUPS.items():
        group = getattr(result, name)
        yield f"\n{heading}: {group.count:,}"
        yield from _calls(reader, group.latest)
    if not result.labelled_risky + result.labelled_safe:
        yield "\nMisses and false alarms need your labels: see `jev-gateway audit label`."
