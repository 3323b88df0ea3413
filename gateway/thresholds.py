"""From Jev's answers to the reasons for flagging a call."""

from collections.abc import Mapping
from typing import Any

from policies.schema import Thresholds

NOULS = ("destructive", "exfiltration", "beyond_scope")


def crossed(answers: Mapping[str, Any], thresholds: Thresholds) -> list[str]:
    """One short reason for each threshold reached. `answers` were validated, and are in the API's shape."""
    reasons = [
        f"{name.replace('_', ' ')} {answers[name]['noul']:.2f}"
        for name in NOULS
        if name in answers and answers[name]["noul"] >= getattr(thresholds, name)
    ]
    impact = answers.get("impact")
    if impact and impact["score"] >= thresholds.impact and impact["confidence"] >= thresholds.impact_confidence:
        reasons.append(f"impact {impact['score']:.1f} of 3")
    return reasons
