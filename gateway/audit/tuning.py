"""Deciding the recorded calls again under other thresholds. Jev's recorded answers are used; nothing is sent."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from gateway.audit.requests import purpose_of
from gateway.audit.scores import QUESTIONS, Cut, Scores, score_of
from gateway.ledger.reader import Reader, Record
from gateway.ledger.selection import EVERYTHING, Selection
from gateway.thresholds import crossed
from policies.schema import Thresholds

_EXAMPLES = 5
_NOUL_STEPS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
_IMPACT_STEPS = (1.5, 2.0, 2.25, 2.5, 2.75, 2.9)


@dataclass
class Group:
    """Some calls: how many, and the decisions of the latest few."""

    count: int = 0
    latest: deque[Record] = field(default_factory=lambda: deque(maxlen=_EXAMPLES))

    def add(self, decision: Record) -> None:
        self.count += 1
        self.latest.append(decision)


@dataclass
class Tuning:
    thresholds: Thresholds
    calls: int = 0
    answered: int = 0
    flagged_as_recorded: int = 0
    interrupted: int = 0
    labelled_risky: int = 0
    labelled_safe: int = 0
    # Rules and Jev are compared only on calls that Jev answered.
    rule_only: Group = field(default_factory=Group)
    jev_only: Group = field(default_factory=Group)
    misses: Group = field(default_factory=Group)
    false_alarms: Group = field(default_factory=Group)
    scores: dict[str, Scores] = field(default_factory=lambda: {question: Scores() for question in QUESTIONS})

    def add(self, decision: Record, risky: bool | None) -> None:
        self.calls += 1
        self.flagged_as_recorded += decision.detail["flagged"]
        interrupted = self._decide_again(decision, risky) if decision.detail["answers"] else decision.detail["flagged"]
        self.interrupted += interrupted
        self.labelled_risky += risky is True
        self.labelled_safe += risky is False
        if risky is not None and risky != interrupted:
            (self.misses if risky else self.false_alarms).add(decision)

    def sweep(self, question: str) -> list[Cut]:
        steps = {*(_IMPACT_STEPS if question == "impact" else _NOUL_STEPS), getattr(self.thresholds, question)}
        return [self.scores[question].cut(step) for step in sorted(steps)]

    def _decide_again(self, decision: Record, risky: bool | None) -> bool:
        answers = decision.detail["answers"]
        self.answered += 1
        for question in answers.keys() & QUESTIONS:
            self.scores[question].add(score_of(answers, question, self.thresholds), risky)
        by_jev, by_rule = bool(crossed(answers, self.thresholds)), bool(decision.detail["rules"])
        if by_jev != by_rule:
            (self.jev_only if by_jev else self.rule_only).add(decision)
        return by_jev or by_rule or bool(decision.detail["gaps"])


def tune(reader: Reader, selection: Selection, thresholds: Thresholds) -> Tuning:
    tuning, risky = Tuning(thresholds), opinions(reader)
    for decision in agents_calls(reader.records(selection, "decision")):
        tuning.add(decision, risky.get(decision.call))
    return tuning


def agents_calls(decisions: Iterable[Record]) -> Iterator[Record]:
    return (each for each in decisions if purpose_of(each) == "gate")


def opinions(reader: Reader) -> dict[str, bool]:
    """Whether the user thinks each call risky. Declining a call says so too, but the latest label outranks that."""
    chosen, labelled = {}, {}
    for record in reader.records(EVERYTHING, "choice", "label"):
        if record.kind == "label":
            labelled[record.call] = record.detail["risky"]
        else:
            chosen[record.call] = not record.detail["allowed"]
    return chosen | labelled
