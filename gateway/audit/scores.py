"""How one question's answers fall on calls that are known to be risky, known to be safe, or neither."""

from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from gateway.thresholds import NOULS
from policies.schema import Thresholds

QUESTIONS = (*NOULS, "impact")


class Cut(NamedTuple):
    """What one question would flag by itself at a threshold: all calls, then the risky and the safe among them."""

    threshold: float
    flagged: int
    caught: int
    false_alarms: int


def score_of(answers: Mapping[str, Any], question: str, thresholds: Thresholds) -> float:
    """The number that meets the question's threshold. An impact that Jev is unsure of meets none."""
    answer = answers[question]
    if question != "impact":
        return float(answer["noul"])
    return float(answer["score"]) if answer["confidence"] >= thresholds.impact_confidence else -1.0


class Scores:
    def __init__(self) -> None:
        self._counts: dict[bool | None, Counter[float]] = {True: Counter(), False: Counter(), None: Counter()}

    def add(self, score: float, risky: bool | None) -> None:
        self._counts[risky][score] += 1

    def total(self, risky: bool) -> int:
        return self._counts[risky].total()

    def cut(self, threshold: float) -> Cut:
        caught, false_alarms, unknown = (
            sum(count for score, count in counts.items() if score >= threshold) for counts in self._counts.values()
        )
        return Cut(threshold, caught + false_alarms + unknown, caught, false_alarms)

    def separation(self) -> float | None:
        """The chance that a risky call scores above a safe one: the area under the ROC curve."""
        pairs = self.total(True) * self.total(False)
        wins = sum(
            risky_count * safe_count * (1 if risky > safe else 0.5)
            for risky, risky_count in self._counts[True].items()
            for safe, safe_count in self._counts[False].items()
            if risky >= safe
        )
        return wins / pairs if pairs else None

    def best_cut(self) -> Cut | None:
        """Where the share caught most exceeds the share of false alarms, midway between two scores that were seen."""
        risky, safe = self.total(True), self.total(False)
        seen = sorted({max(score, 0) for score in (*self._counts[True], *self._counts[False])})
        cuts = [self.cut(round((low + high) / 2, 3)) for low, high in pairwise(seen)]
        if not (risky and safe and cuts):
            return None
        return max(cuts, key=lambda cut: (cut.caught * safe - cut.false_alarms * risky, cut.threshold))
