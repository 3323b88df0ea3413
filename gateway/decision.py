"""From fixed rules and Jev's answers to what happens to a call. No I/O."""

from collections.abc import Sequence
from typing import get_args

from gateway.ledger.records import Action, Decision, JudgedBy
from gateway.outbound import Delivery
from gateway.rules import Hit
from gateway.thresholds import crossed
from policies import Policy

# An agent could bring these about to get a call past Jev, so they flag it. An outage follows `on_jev_failure`.
_FLAGS_WHEN_NOT_SENT = ("out_of_scope", "budget", "broken_policy", "redaction_failed", "ledger_failed")


def decide(hits: Sequence[Hit], delivery: Delivery, gaps: Sequence[str], policy: Policy, attended: bool) -> Decision:
    """`gaps` say why Jev was shown less than the whole call."""
    answers = delivery.reply.answers if delivery.reply else {}
    gaps = [f"partly judged: {gap}" for gap in gaps]
    outage: list[str] = []
    if delivery.problem:
        is_suspect = delivery.reply.blames_content if delivery.reply else delivery.not_sent in _FLAGS_WHEN_NOT_SENT
        (gaps if is_suspect else outage).append(f"not judged: {delivery.problem}")
    thresholds = crossed(answers, policy.thresholds)
    flags = [*dict.fromkeys(hit.reason for hit in hits), *thresholds, *gaps]

    effects = {hit.effect for hit in hits}
    wanted: list[Action] = [
        "ask" if flags and policy.mode == "enforce" else "allow",
        policy.on_jev_failure if outage else "allow",
    ]
    action = max(wanted, key=get_args(Action).index)
    if action == "ask" and not attended:
        action = "block" if policy.when_unattended == "block" else "allow"
    if "deny" in effects:
        action = "block"
    elif "confirm" in effects:
        action = "ask" if attended else "block"

    judged_by: JudgedBy = "rule" if hits and not delivery.is_answered else delivery.judged_by
    return Decision(
        purpose="gate",
        action=action,
        flagged=bool(flags),
        judged_by=judged_by,
        decided_by="rule" if hits or judged_by == "rule" else "policy" if judged_by == "none" else "jev",
        reasons=(*flags, *outage),
        rules=tuple(dict.fromkeys(hit.rule for hit in hits)),
        gaps=tuple(gaps),
        not_sent=delivery.not_sent,
        answers=answers or None,
    )
