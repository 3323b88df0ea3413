"""The check after a call. Exposure is decided here; only the cause of a failed command is put to Jev."""

from dataclasses import replace

from gateway.check import Check
from gateway.jev.questions import FAILURES
from gateway.ledger.records import Decision, Exposure
from gateway.outbound import Delivery
from gateway.payload.gate import failure_payload
from gateway.results import OutputCheck
from gateway.shell import parse
from redactors import JSON, Audience


def mask(check: Check, output: JSON, maskable: bool) -> OutputCheck:
    """Raises RedactionError."""
    masked, findings = check.redactor.redact_value(output, Audience.AGENT)
    masks = maskable and check.policy.on_exposure == "mask"
    # An agent may hand over the same text several times in one result.
    exposures = tuple(dict.fromkeys(Exposure(f.kind, f.line, f.placeholder, f.fingerprint, masks) for f in findings))
    to_rotate = {exposure.fingerprint: exposure for exposure in reversed(exposures)}
    check.record(lambda ledger, origin: ledger.record_exposures(origin, reversed(to_rotate.values())))
    changed = masks and bool(exposures)
    return OutputCheck(masked if changed else output, changed, exposures)


def explain_failure(check: Check, result: OutputCheck, command: str, text: str) -> OutputCheck:
    policy = check.policy
    delivery: Delivery | None = Delivery(not_sent="out_of_scope")
    if policy.scope.allows("bash", "failure"):
        delivery = check.send(lambda draft: failure_payload(draft, parse(command), text, policy), "failure")
    if delivery is None:
        return result
    answers = delivery.reply.answers if delivery.reply else {}
    decision = Decision(
        "failure",
        "allow",
        flagged=False,
        judged_by=delivery.judged_by,
        decided_by="jev" if answers else "policy",
        not_sent=delivery.not_sent,
        answers=answers or None,
    )
    check.record(lambda ledger, origin: ledger.record_decision(origin, decision))
    result = replace(result, sent_bytes=delivery.sent_bytes, request=check.request(delivery))
    answer = answers.get("failure_class")
    if answer is None or answer["confidence"] < policy.thresholds.failure_confidence:
        return result
    return replace(result, failure_class=answer["choice"], advice=FAILURES[answer["choice"]][1])


def plain_text(output: JSON) -> str:
    """The strings of a structured output, one after another."""
    texts, pending = [], [output]
    while pending:
        item = pending.pop()
        if isinstance(item, dict | list):
            pending += reversed(item.values() if isinstance(item, dict) else item)
        elif isinstance(item, str) and item:
            texts.append(item)
    return "\n".join(texts)
