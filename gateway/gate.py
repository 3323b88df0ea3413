"""The check before a call: fixed rules first, then Jev for whatever they leave open."""

from gateway import rules
from gateway.calls import Call
from gateway.check import Check
from gateway.decision import decide
from gateway.ledger.records import Decision
from gateway.minimise.task import Task
from gateway.outbound import Delivery
from gateway.payload.gate import gate_payload, in_scope
from gateway.shell import Script, only_reads, parse

_WITHHELD = "this repository keeps shell commands from Jev; to accept that, list it in accept_unjudged_shell"


def judge(check: Check, call: Call, task: Task, home: str, attended: bool) -> tuple[Decision, Delivery]:
    script = None if call.any_command is None else parse(call.any_command)
    redactor = check.redactor
    context = rules.Context(check.place, check.policy.rules, home, redactor.holds_known_secret, redactor.issued_in)
    hits = rules.check(call, script, context)
    if any(hit.effect != "flag" for hit in hits):
        delivery = Delivery(not_sent="rule")
    else:
        delivery = _ask_jev(check, call, script if call.kind == "bash" else None, task)
    return decide(hits, delivery, check.payload.gaps if check.payload else (), check.policy, attended), delivery


def _ask_jev(check: Check, call: Call, script: Script | None, task: Task) -> Delivery:
    if script and check.policy.settle_read_only and only_reads(script):
        return Delivery(not_sent="read_only")
    if not in_scope(call, check.policy):
        is_withheld = call.kind == "bash" and check.loaded.shell_withheld
        return Delivery(not_sent="out_of_scope", problem=_WITHHELD if is_withheld else None)
    if (call.kind == "bash" and script is None) or (call.kind in ("write", "edit") and not call.changes):
        return Delivery(not_sent="out_of_scope", problem="its input holds no command or path that the gateway knows")
    delivery = check.send(
        lambda draft: gate_payload(draft, call, script, task, check.place, check.loaded), context=hash(task.text)
    )
    return delivery or Delivery(not_sent="budget", problem="nothing of the call fits the policy's budgets")
