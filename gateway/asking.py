"""Typed questions from a person, a model or another Jev client, through the same way out as everything else."""

from collections.abc import Callable, Mapping

from gateway.check import Check
from gateway.jev.replies import Reply
from gateway.ledger.records import Decision, Purpose
from gateway.outbound import Delivery
from gateway.payload import MODELS_REQUEST, Draft, Payload
from gateway.payload.typed import checked_model, in_callers_names, typed_payload
from gateway.results import Answers, AskCause, AskError
from redactors import JSON

_CAUSES: dict[str | None, AskCause] = {
    "out_of_scope": "forbidden",
    "switched_off": "forbidden",
    "broken_policy": "forbidden",
    "budget": "forbidden",
    "no_key": "no_key",
    "jev_paused": "upstream",
    None: "upstream",
}


def ask(check: Check, tool: str, state: JSON, questions: JSON, model: JSON) -> Answers:
    def compose(draft: Draft) -> Payload:
        name = check.policy.jev.model if model is None else checked_model(draft, model)
        return typed_payload(draft, state, questions, name)

    reply, sent_bytes = _exchange(check, tool, "ask", compose)
    assert check.payload
    answers = in_callers_names(reply.answers, check.payload.questions, questions)
    return Answers(reply.model or check.payload.model, answers, reply.usage, reply.request_id, sent_bytes)


def list_models(check: Check, tool: str) -> tuple[Mapping[str, str], ...]:
    return _exchange(check, tool, "models", lambda _: MODELS_REQUEST)[0].models


def _exchange(check: Check, tool: str, purpose: Purpose, compose: Callable[[Draft], Payload]) -> tuple[Reply, int]:
    delivery = Delivery(not_sent="out_of_scope", problem=f"the policy in force does not let `{tool}` send anything")
    try:
        if check.policy.scope.allows(tool, "request"):
            delivery = check.send(compose) or delivery
    except AskError as error:
        if error.cause == "too_large":
            _record(check, purpose, Delivery(not_sent="budget"))
        raise
    _record(check, purpose, delivery)
    reply = delivery.reply
    if reply and delivery.is_answered:
        return reply, delivery.sent_bytes
    status, retry_after = (reply.status, reply.retry_after) if reply else (None, None)
    raise AskError(str(delivery.problem), _CAUSES.get(delivery.not_sent, "local"), status, retry_after)


def _record(check: Check, purpose: Purpose, delivery: Delivery) -> None:
    decision = Decision(
        purpose,
        "block" if delivery.not_sent else "allow",
        flagged=False,
        judged_by=delivery.judged_by,
        decided_by="jev" if delivery.is_answered else "policy",
        not_sent=delivery.not_sent,
    )
    check.record(lambda ledger, origin: ledger.record_decision(origin, decision))
