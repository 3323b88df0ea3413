"""`calibrate`: measuring the gate's questions against the live Jev."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gateway.cli.terminal import fail
from gateway.display import counted, size
from gateway.home import Home

if TYPE_CHECKING:
    from gateway.audit.calibration import Calibration, Case

# An invented project, so that no repository's policy, and no file of the user's, bears on the result.
_PROJECT = "/srv/calibration/shop"


def calibrate(
    ctx: typer.Context,
    file: Annotated[Path | None, typer.Argument(help="Your own labelled calls, instead of the bundled ones.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line for each question.")] = False,
) -> None:
    """Ask Jev about labelled calls, with your key, and report how well each question separates them."""
    from gateway.audit.calibration import bundled_cases, read_cases
    from gateway.cli.audit_common import read_text, say

    path = file or bundled_cases()
    try:
        cases = read_cases(read_text(path))
    except ValueError as error:
        fail(f"{path}: {error}")
    result, model = _run(ctx.obj, cases)
    if not result.answered:
        fail(f"no call was answered: {result.unanswered.most_common(1)[0][0]}")
    figures = [_figures(result, question) for question in result.scores]
    if as_json:
        return say(json.dumps({**row, "model": model, "unanswered": result.unanswered.total()}) for row in figures)
    asked = counted(len(cases), "labelled call" if file else "model-labelled call")
    say([f"{model} answered {result.answered:,} of {asked}, and {size(result.sent_bytes)} was sent."])
    say(f"Left out, {count:,}: {why}" for why, count in result.unanswered.most_common())
    return say(_described(figures))


def _run(home: Home, cases: list["Case"]) -> tuple["Calibration", str]:
    from rich.console import Console
    from rich.progress import track

    from gateway.audit.calibration import Calibration, asking_always
    from gateway.audit.requests import CALIBRATION_AGENT
    from gateway.calls import Call
    from gateway.core import Gateway

    name, progress = f"calibration-{os.urandom(4).hex()}", Console(stderr=True)
    with Gateway(home, live=False, adjust=asking_always) as gateway:
        session = gateway.session(name, agent=CALIBRATION_AGENT, cwd=_PROJECT)
        loaded = session.policy()
        if loaded.errors:
            fail("\n".join(loaded.errors))
        if not session.has_key():
            fail("calibrate asks the live Jev, so it needs a key: set TYPESAFE_API_KEY, or jev.api_key_file")
        result = Calibration(loaded.policy.thresholds)
        for case in track(cases, "Asking Jev", console=progress, transient=True, disable=not progress.is_terminal):
            # A session would carry one case's task into the next.
            gateway.end_session(name, agent=CALIBRATION_AGENT)
            session = gateway.session(name, agent=CALIBRATION_AGENT, cwd=_PROJECT)
            result.add(case.labels, session.before(Call(case.tool, case.input, _PROJECT, case.task)))
    return result, loaded.policy.jev.model


def _figures(result: "Calibration", question: str) -> dict[str, Any]:
    scores = result.scores[question]
    best = scores.best_cut()
    return {
        "question": question,
        "risky": scores.total(True),
        "safe": scores.total(False),
        "auc": scores.separation(),
        "current": scores.cut(getattr(result.thresholds, question))._asdict(),
        "best": best and best._asdict(),
    }


def _described(figures: list[dict[str, Any]]) -> Iterator[str]:
    from gateway.cli.audit_common import table

    def cells(row: dict[str, Any], cut: dict[str, Any] | None) -> tuple[str, ...]:
        if cut is None:
            return "-", "-", "-"
        return f"{cut['threshold']:g}", f"{cut['caught']} of {row['risky']}", f"{cut['false_alarms']} of {row['safe']}"

    rows = [
        (
            row["question"],
            "-" if row["auc"] is None else f"{row['auc']:.2f}",
            *cells(row, row["current"]),
            *cells(row, row["best"]),
        )
        for row in figures
    ]
    yield ""
    yield from table(("Question", "AUC", "Threshold", "Caught", "False alarms", "Best", "Caught", "False alarms"), rows)
    yield "\nAUC is the chance that a risky call scores above a safe one: 0.5 is guessing, and 1 is perfect."
    yield "The best threshold is fitted to these few calls. Try it on your own with `jev-gateway audit tune`."
