"""Pi's `/jev` command and status line."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gateway.agents.events import Event, Reply
from gateway.agents.wording import printable
from gateway.display import counted

if TYPE_CHECKING:
    from gateway.agents.conversation import Conversation
    from gateway.results import OutputCheck, Request, Verdict

USAGE = "Usage: /jev [on | off | mode shadow|enforce | last | output | log | sent | check TEXT]"


def run(event: Event, conversation: "Conversation") -> Reply:
    verb, *rest = event.text("words").split(maxsplit=1) or ["status"]
    session = conversation.session
    match [verb.lower(), *rest]:
        case ["status"]:
            said = _status(conversation)
        case ["on" | "off" as switch]:
            session.sending = switch == "on"
            said = _status(conversation)
        case ["mode", *wanted]:
            said = _set_mode(conversation, "".join(wanted).strip().lower())
        case ["last"]:
            said = _verdict(*conversation.last_verdict) if conversation.last_verdict else "No call was checked yet."
        case ["output"]:
            said = _output(*conversation.last_output) if conversation.last_output else "No output was checked yet."
        case ["log"]:
            said = "\n".join(_headline(*flag) for flag in list(conversation.flags)) or "Nothing was flagged."
        case ["sent"]:
            said = f"{_sent(conversation)}\nFor every byte, run: jev-gateway audit show --session {event.session_id}"
        case ["check", text]:
            trial = Event(event.caller, {"cwd": event.cwd, "tool_name": "bash", "tool_input": {"command": text}})
            said = _verdict("bash", conversation.gate(trial, attended=True))
        case _:
            said = USAGE
    return {"result": said, "switches": {"sending": session.sending, "mode": session.mode}}


def status_line(conversation: "Conversation") -> str:
    if (totals := conversation.totals()) is None:
        return f"jev: {_mode(conversation)}, broken ledger"
    parts = [f"jev: {_mode(conversation)}", _silence(conversation) or f"{totals.sent_bytes:,} B sent"]
    counts = {"flagged": totals.flagged, "exposed": totals.exposures}
    return ", ".join(parts + [f"{count} {name}" for name, count in counts.items() if count])


def _mode(conversation: "Conversation") -> str:
    return conversation.session.policy().policy.mode


def _silence(conversation: "Conversation") -> str:
    """Why nothing is being sent."""
    session = conversation.session
    if not session.sending:
        return "off"
    if session.policy().errors:
        return "broken policy"
    return "" if session.has_key() else "no key"


def _set_mode(conversation: "Conversation", wanted: str) -> str:
    if wanted not in ("shadow", "enforce"):
        return f"The mode is {_mode(conversation)}. {USAGE}"
    conversation.session.mode = "shadow" if wanted == "shadow" else "enforce"
    if _mode(conversation) != wanted:
        return "This repository's policy requires enforce."
    return f"The mode is {wanted} for this session."


def _status(conversation: "Conversation") -> str:
    loaded = conversation.session.policy()
    policy = loaded.policy
    silence = _silence(conversation)
    tools = [tool for tool in policy.scope.tools if policy.scope.fields(tool)]
    lines = [
        f"Mode {policy.mode}, preset {policy.extends}, model {policy.jev.model} at {policy.jev.base_url}",
        f"Nothing is sent ({silence}). Masking and fixed rules still apply."
        if silence
        else f"May be sent, redacted: {', '.join(tools) or 'nothing'}",
        _sent(conversation),
    ]
    return "\n".join(map(printable, [*lines, *loaded.errors, *loaded.narrowed]))


def _sent(conversation: "Conversation") -> str:
    if (totals := conversation.totals()) is None:
        return "The ledger cannot be read. Run `jev-gateway audit verify`."
    return (
        f"This session has sent {counted(totals.sent_bytes, 'byte')} in {counted(totals.requests, 'request')}, "
        f"with {counted(totals.redactions, 'redaction')}."
    )


def _headline(tool: str, verdict: "Verdict") -> str:
    outcome = f"{verdict.action}, flagged" if verdict.flagged else verdict.action
    return printable("; ".join([f"{tool}: {outcome} (judged by {verdict.judged_by})", *verdict.reasons]))


def _verdict(tool: str, verdict: "Verdict") -> str:
    answers = [f"{name}: {_answer(answer)}" for name, answer in (verdict.answers or {}).items()]
    return "\n".join([_headline(tool, verdict), *answers, _request(verdict.request, verdict.sent_bytes)])


def _answer(answer: Mapping[str, Any]) -> str:
    if "noul" in answer:
        return f"{answer['noul']:.2f}"
    return f"{answer['score']:.2f} at confidence {answer['confidence']:.2f}"


def _output(tool: str, check: "OutputCheck") -> str:
    lines = [f"{tool}: {counted(len(check.exposures), 'credential')}"]
    lines += [f"line {exposure.line}: {exposure.kind}" for exposure in check.exposures]
    if check.failure_class:
        lines.append(f"Failure class: {check.failure_class}. {check.advice or ''}".strip())
    return "\n".join([*lines, _request(check.request, check.sent_bytes)])


def _request(request: "Request | None", sent_bytes: int) -> str:
    if not (request and sent_bytes):
        return "Nothing was sent."
    return f"Sent {counted(sent_bytes, 'byte')}, with this state: {json.dumps(request.state, ensure_ascii=False)}"
