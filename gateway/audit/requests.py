"""One attempt as a person reads it: what it held, and what became of it."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gateway.audit.wording import answers_in_words, decision_in_words, in_words
from gateway.ledger.faults import FAULTS
from gateway.ledger.reader import Reader, Record

CALIBRATION_AGENT = "calibrate"


def purpose_of(record: Record) -> str:
    """The calls of `calibrate` are invented, and must not pass for something that an agent tried."""
    return "calibration" if record.agent == CALIBRATION_AGENT else str(record.detail["purpose"])


@dataclass(frozen=True)
class Request:
    attempt: Record
    decision: Record | None

    @classmethod
    def of(cls, reader: Reader, attempt: Record) -> "Request":
        return cls(attempt, reader.decision_of(attempt))

    @cached_property
    def parsed(self) -> dict[str, Any]:
        """The body's JSON, or nothing if it was erased."""
        with suppress(ValueError, RecursionError):
            if isinstance(request := json.loads(self.attempt.body or ""), dict):
                return request
        return {}

    @cached_property
    def state(self) -> dict[str, str]:
        """What Jev was told about the call, part by part."""
        state = self.parsed.get("state", {})
        parts = state if isinstance(state, dict) else {"state": state}
        return {name: _as_text(part) for name, part in parts.items()}

    @property
    def headline(self) -> str:
        if self.attempt.body is None:
            return "(erased)"
        rest = (part for name, part in self.state.items() if name not in ("task", "tool"))
        return " ".join((self.state.get("command") or next(rest, ""))[:200].split())

    @property
    def flagged(self) -> bool:
        is_real = self.attempt.agent != CALIBRATION_AGENT
        return is_real and self.decision is not None and self.decision.detail.get("flagged") is True

    def facts(self) -> dict[str, str]:
        """An altered entry gives the facts that come before its fault."""
        facts: dict[str, str] = {}
        with suppress(*FAULTS):
            facts.update((name, text) for name, text in self._facts() if text)
        return facts

    def _facts(self) -> Iterator[tuple[str, str]]:
        attempt, detail, outcome = self.attempt, self.attempt.detail, self.attempt.outcome
        yield "From", f"{attempt.agent}, session {attempt.session}, in {attempt.project}"
        yield "Why", in_words(purpose_of(attempt), "purpose") + (f" (try {detail['number']})" * (detail["number"] > 1))
        yield "To", f"{detail['destination']}, model {detail['model']}"
        yield "Fields", "; ".join(map(_field_in_words, detail["fields"]))
        references = [f"HTTP {outcome['status']}" if outcome.get("status") else None, outcome.get("request_id")]
        yield "Outcome", ", ".join(filter(None, [in_words(outcome.get("result", "unknown"), "result"), *references]))
        yield "Answers", answers_in_words(outcome.get("answers") or {})
        if self.decision and purpose_of(attempt) == "gate":
            yield "Decision", decision_in_words(self.decision.detail)
        yield "Policy", attempt.policy[:12]
        yield "SHA-256", str(detail["sha256"])


def _as_text(part: object) -> str:
    return part if isinstance(part, str) else json.dumps(part, ensure_ascii=False)


def _field_in_words(field: dict[str, Any]) -> str:
    removed = ", ".join(f"{count} {kind}" for kind, count in field["redactions"].items())
    sizes = f"{field['name']} {field['raw_chars']:,} to {field['sent_chars']:,} characters"
    return f"{sizes} ({removed} removed)" if removed else sizes
