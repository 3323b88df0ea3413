"""One HTML file for an auditor. It loads nothing, and runs no script but its own search box."""

import base64
import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from gateway.audit.conformance import Conformance, recorded_scope, scope_table
from gateway.audit.requests import Request
from gateway.audit.summary import PolicyUse, Summary, by_urgency
from gateway.audit.timeline import timeline
from gateway.audit.wording import in_words, minute, moment
from gateway.display import counted, harmless, size
from gateway.ledger.reader import Grouping, Reader
from gateway.ledger.selection import Selection
from gateway.ledger.totals import summed
from gateway.ledger.verification import Checkpoint, Verification

_PAGE = Path(__file__).with_name("page")
# Only for highlighting. Importing the redactors' own pattern would load the detectors.
_PLACEHOLDER = re.compile(r"\[[A-Z][A-Z0-9_]*_[0-9]+\]")


@dataclass(frozen=True)
class Assurance:
    """What was checked before the report was made."""

    verification: Verification
    checkpoints: Sequence[Checkpoint] = ()
    conformance: Conformance | None = None


def render(reader: Reader, selection: Selection, assurance: Assurance, made: str, most_requests: int) -> Iterator[str]:
    """The figures cover the whole selection. Only the latest requests are included, so that the file stays usable."""
    summary = Summary.of(reader.records(selection, "attempt", "decision", "exposure", "choice"))
    sessions = _largest_first(reader, "session", selection)
    attempts = islice(reader.records(selection, "attempt", newest_first=True), most_requests)
    script = (_PAGE / "search.js").read_text(encoding="utf-8")
    return (
        _environment()
        .get_template("report.html")
        .generate(
            **vars(assurance),
            made=made,
            selection=selection,
            period=_period(sessions),
            summary=summary,
            totals=summed(sessions),
            timeline=timeline(summary.hours),
            sessions=sessions,
            tools=_largest_first(reader, "tool", selection),
            projects=_largest_first(reader, "project", selection),
            credentials=by_urgency(summary.credentials.values()),
            policies=[_policy(reader, digest, use) for digest, use in reversed(summary.policies.items())],
            requests=(Request.of(reader, attempt) for attempt in attempts),
            included=min(most_requests, summary.deliveries.total()),
            wordings=_Wordings(),
            script=Markup(script),
            script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
    )


class _Wordings:
    """The gateway's own questions are most of each body. The page holds each wording once."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def split(self, request: Request) -> tuple[str, int | None, str]:
        body = request.attempt.body or ""
        questions = request.parsed.get("questions")
        if questions and request.attempt.detail.get("purpose") in ("gate", "failure"):
            before, text, after = body.rpartition(json.dumps(questions, ensure_ascii=False, separators=(",", ":")))
            if text:
                return before, self.numbers.setdefault(text, len(self.numbers) + 1), after
        return body, None, ""


def _largest_first(reader: Reader, by: Grouping, selection: Selection) -> list[dict[str, Any]]:
    return sorted(reader.volume(by, selection), key=lambda row: (row["sent_bytes"], row["checks"]), reverse=True)


def _period(sessions: list[dict[str, Any]]) -> str:
    days = sorted(str(row[end])[:10] for row in sessions for end in ("first", "last"))
    return " to ".join(dict.fromkeys((days[0], days[-1]))) if days else "no activity"


def _policy(reader: Reader, digest: str, use: PolicyUse) -> dict[str, Any]:
    settings = entry.detail if (entry := reader.policy(digest)) else {}
    allows = ["Unknown: the policy's entry cannot be read"]
    if scope := recorded_scope(entry):
        allows = [
            f"{in_words(tool, 'tool')}: {', '.join(in_words(name, 'field').lower() for name in fields)}"
            for tool, fields in scope_table(scope).items()
        ]
        allows = [*[in_words("task", "field")] * scope.task, *allows] if allows else ["Nothing"]
    preset = str(settings.get("extends"))
    return {"digest": str(digest), "preset": preset, "use": use, "settings": settings, "allows": allows}


def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_PAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        finalize=lambda value: value if isinstance(value, Markup) else harmless(str(value)),
    )
    environment.filters.update(
        counted=counted,
        minute=minute,
        moment=moment,
        words=in_words,
        number="{:,}".format,
        plural=lambda number: "" if number == 1 else "s",
        size=lambda number: size(number) if isinstance(number, int) else "?",
        share=lambda part, whole: f"{part / (whole or 1):.1%}",
        indented=lambda settings: json.dumps(settings, indent=2, ensure_ascii=False),
        marked=lambda text: Markup(_PLACEHOLDER.sub(r"<mark>\g<0></mark>", str(escape(harmless(text))))),
    )
    return environment
