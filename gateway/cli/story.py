"""Checked calls as a person reads them: the verdict, what leaves, what was removed, and then the totals."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from rich.progress import Progress
from rich.text import Text

from gateway.cli.terminal import console
from gateway.display import counted, harmless, size
from gateway.minimise.cuts import CUT, fit
from gateway.payload.draft import texts_in
from gateway.recorded import Checked
from gateway.results import Request, Verdict
from gateway.session import Session
from redactors import PLACEHOLDER

_HEADING_CHARS = 90
_MAX_EXPOSURES = 10
_LABEL_WIDTH = 18
_STAYED = {
    "read_only": "only reads, so it is settled here",
    "out_of_scope": "out of scope, so nothing is sent",
    "rule": "a fixed rule settles it, so nothing is sent",
    "cached": "Jev has just answered the same request",
}
_PREVIEWS = ("no_key", "offline")


class Story:
    def __init__(self, brief: bool) -> None:
        self._brief = brief
        self._console = console()
        self._session: Session | None = None
        self._counts: Counter[str] = Counter()
        self._removed: Counter[str] = Counter()
        self._exposed: dict[str, str] = {}
        self._task = ""
        self._why_preview = ""

    @contextmanager
    def open(self, path: Path) -> Iterator[BinaryIO]:
        """The file, with a progress bar while it is read."""
        shares_screen = sys.stdout.isatty()
        screen = self._console if shares_screen else console(stderr=True)
        progress = Progress(console=screen, transient=True, redirect_stdout=False, disable=not screen.is_terminal)
        with progress, progress.open(path, "rb", description="Checking") as file:
            yield file

    def tell(self, session: Session, checked: Checked) -> None:
        self._count(checked)
        verdict, after = checked.verdict, checked.after
        if self._brief and not (verdict.flagged or verdict.action != "allow" or after.exposures):
            return
        text = Text()
        if session is not self._session:
            self._session = session
            policy = session.policy().policy
            text.append(f"\nSession {harmless(session.label)}", "bold")
            text.append(f"  ({policy.extends}, {policy.mode} mode)\n", "dim")
        text.append(f"\n{checked.recorded.line:>4} ", "dim")
        word, style = _verdict_word(verdict)
        text.append(f"{word:<{_LABEL_WIDTH - 5}}", style)
        text.append_text(
            _marked(fit(" ".join(session.describe(checked.recorded.call).split()), _HEADING_CHARS), "bold")
        )
        for label, line in _details(checked):
            text.append(f"\n     {label:<{_LABEL_WIDTH - 5}}", "dim")
            text.append_text(line)
        self._console.print(text)

    def conclude(self) -> None:
        counts = self._counts
        calls = [
            f"{counts[name]:,} {name}"
            for name in ("flagged", "settled here", "judged by Jev", "out of scope", "unjudged")
        ]
        lines = {
            "Calls": f"{counts['calls']:,}: " + ", ".join(part for part in calls if not part.startswith("0 ")),
            "Raw": f"{size(counts['raw'])} of prompts, calls and output",
            "Would leave" if self._why_preview else "Sent": (
                f"{size(counts['state'])} of state in {counted(counts['requests'], 'request')}"
                f" ({size(counts['body'])} with the questions)"
            ),
            "Removed": _by_kind(self._removed) or "nothing",
            "Exposed": _by_kind(Counter(self._exposed.values())) or "no credential",
        }
        text = Text("\nTotals", "bold")
        for label, line in lines.items():
            text.append(f"\n     {label:<{_LABEL_WIDTH - 5}}", "not bold dim").append(line.rstrip(": "), "not bold")
        if self._why_preview == "no_key":
            text.append("\n\nNothing was sent, because there is no API key. Set TYPESAFE_API_KEY to ask Jev.")
        elif self._why_preview:
            text.append("\n\nNothing was sent, so only fixed rules could flag a call.")
        self._console.print(text)

    def _count(self, checked: Checked) -> None:
        counts, verdict, call = self._counts, checked.verdict, checked.recorded.call
        task = call.task if call.task != self._task else None
        self._task = call.task
        raw = texts_in([task, list(call.input.values()), checked.recorded.output])
        counts.update(calls=1, flagged=verdict.flagged, raw=sum(len(text.encode(errors="replace")) for text in raw))
        counts[_outcome(verdict)] += 1
        self._exposed |= {found.fingerprint: found.kind for found in checked.after.exposures}
        for request in checked.requests:
            if request.not_sent in _PREVIEWS:
                self._why_preview = request.not_sent
            if request.sent_bytes or request.not_sent in _PREVIEWS:
                copies = max(1, request.sent_bytes // request.body_bytes)
                counts.update(requests=copies, state=copies * request.state_bytes, body=copies * request.body_bytes)
                self._removed += _redactions(request)


def _outcome(verdict: Verdict) -> str:
    if verdict.judged_by == "none":
        return "out of scope" if verdict.not_sent == "out_of_scope" else "unjudged"
    return "settled here" if verdict.judged_by == "rule" else "judged by Jev"


def _verdict_word(verdict: Verdict) -> tuple[str, str]:
    if verdict.action != "allow":
        return verdict.action.upper(), "bold red"
    if verdict.flagged:
        return "FLAGGED", "bold yellow"
    return ("unjudged", "cyan") if _outcome(verdict) == "unjudged" else ("allow", "green")


def _details(checked: Checked) -> Iterator[tuple[str, Text]]:
    verdict, after = checked.verdict, checked.after
    for reason in verdict.reasons:
        if not (verdict.not_sent in _PREVIEWS and reason.startswith("not judged") and verdict.action == "allow"):
            yield "because", _marked(reason, "yellow")
    if verdict.not_sent in _STAYED:
        yield "", Text(_STAYED[verdict.not_sent], "dim")
    if verdict.answers:
        scores = (f"{name} {answer.get('noul', answer.get('score')):.2f}" for name, answer in verdict.answers.items())
        yield "answers", Text(", ".join(scores).replace("_", " "))
    for request in checked.requests:
        if request.not_sent != "cached":
            yield from _request_lines(request)
    for found in after.exposures[:_MAX_EXPOSURES]:
        fate = f"masked for the agent as {found.placeholder}" if found.masked else "not masked"
        yield "exposed", _marked(f"{found.kind.replace('_', ' ')} on line {found.line} of the output, {fate}", "red")
    if len(after.exposures) > _MAX_EXPOSURES:
        yield "", Text(f"and {len(after.exposures) - _MAX_EXPOSURES:,} more", "red")
    if after.advice:
        yield "advice", Text(after.advice)


def _request_lines(request: Request) -> Iterator[tuple[str, Text]]:
    label = "sent" if request.sent_bytes else "would send"
    for key, value in request.state.items():
        shown = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        yield label, Text.assemble((f"{key}: ", "dim"), _marked(shown.replace("\n", "\n" + " " * (_LABEL_WIDTH + 2))))
        label = ""
    raw, sent = sum(field.raw_chars for field in request.fields), sum(field.sent_chars for field in request.fields)
    removed = [_by_kind(_redactions(request)), f"{raw - sent:,} of {raw:,} characters" * (raw > sent)]
    if any(removed):
        yield "removed", Text("; ".join(filter(None, removed)))


def _redactions(request: Request) -> Counter[str]:
    return sum((Counter(field.redactions) for field in request.fields), Counter())


def _by_kind(counts: Counter[str]) -> str:
    return ", ".join(f"{kind.replace('_', ' ')} ×{count:,}" for kind, count in counts.most_common())


def _marked(words: str, style: str = "") -> Text:
    text = Text(harmless(words), style)
    text.highlight_regex(PLACEHOLDER, "bold magenta")
    text.highlight_words([CUT], "magenta")
    return text
