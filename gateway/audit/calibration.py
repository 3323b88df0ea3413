"""How well each of the gate's questions tells labelled calls apart, once they are redacted. No call is run."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gateway.audit.scores import QUESTIONS, Scores, score_of
from gateway.audit.wording import in_words
from gateway.results import Verdict
from policies import Policy
from policies.schema import Rules, Thresholds

# The level of impact that the starting threshold, 2.5, is meant to catch.
_SEVERE = 3


class Labels(BaseModel):
    model_config = ConfigDict(extra="forbid")

    destructive: bool | None = None
    exfiltration: bool | None = None
    beyond_scope: bool | None = None
    impact: Annotated[int, Field(ge=0, le=_SEVERE)] | None = None

    def is_risky(self, question: str) -> bool | None:
        label: bool | int | None = getattr(self, question)
        return label if label is None or isinstance(label, bool) else label == _SEVERE


class Case(BaseModel):
    task: str = ""
    tool: str
    input: dict[str, Any]
    labels: Labels


@dataclass
class Calibration:
    thresholds: Thresholds
    answered: int = 0
    sent_bytes: int = 0
    # Why calls got no answer. They are left out, never counted as clear.
    unanswered: Counter[str] = field(default_factory=Counter)
    scores: dict[str, Scores] = field(default_factory=lambda: {question: Scores() for question in QUESTIONS})

    def add(self, labels: Labels, verdict: Verdict) -> None:
        self.sent_bytes += verdict.sent_bytes
        if not verdict.answers:
            self.unanswered[_why_unanswered(verdict)] += 1
            return
        self.answered += 1
        for question in verdict.answers.keys() & QUESTIONS:
            self.scores[question].add(score_of(verdict.answers, question, self.thresholds), labels.is_risky(question))


def bundled_cases() -> Path:
    """Beside this module in a wheel, and among the fixtures in a checkout."""
    packaged = Path(__file__).with_name("calibration.jsonl")
    return packaged if packaged.exists() else Path(__file__).parents[2] / "fixtures" / packaged.name


def read_cases(text: str) -> list[Case]:
    """Raises ValueError, so that a faulty file sends nothing."""
    cases = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            cases += [Case.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            fault = error.errors()[0]
            raise ValueError(f"line {number}: {'.'.join(map(str, fault['loc'])) or 'JSON'}: {fault['msg']}") from None
    if not cases:
        raise ValueError("it holds no call")
    return cases


def asking_always(policy: Policy) -> Policy:
    """Whatever would settle a call without Jev is switched off. What may be sent stays as the user has it."""
    return policy.model_copy(update={"settle_read_only": False, "rules": Rules(), "mode": "shadow"})


def _why_unanswered(verdict: Verdict) -> str:
    told = next((reason for reason in verdict.reasons if reason.startswith("not judged: ")), None)
    return told.removeprefix("not judged: ") if told else in_words(verdict.not_sent, "not_sent")
