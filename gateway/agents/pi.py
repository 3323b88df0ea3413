"""Pi, through the extension in `shims/pi.js`.

A reply may hold `result`, which the extension returns to Pi; `confirm`, a question whose yes cancels that result;
`notices` and `status` to show; `proxy_url` for Pi's own Jev client; and `switches`, which come back with every event
so that `/jev off` and `/jev mode` outlast the service.
"""

import json
import re
from typing import TYPE_CHECKING, Any

from gateway.agents import pi_command, wording
from gateway.agents.events import Event, Reply

if TYPE_CHECKING:
    from gateway.agents.conversation import Conversation

# An RPC client may never answer.
RPC_CONFIRM_SECONDS = 120

# `pi @notes.txt "prompt"` puts the files in front of the user's words.
_ATTACHED_FILES = re.compile(r'<file name=".*</file>\n', re.DOTALL)


def answer(event: Event, conversation: "Conversation") -> Reply:
    if event.name == "session_shutdown":
        conversation.ended = True
        return {}
    session = conversation.session
    if switches := event.fields.get("switches"):
        session.sending, session.mode = switches["sending"], switches["mode"]
    handler = _HANDLERS.get(event.name)
    return {
        **(handler(event, conversation) if handler else {}),
        "status": pi_command.status_line(conversation),
        "proxy_url": conversation.proxy_url(),
    }


def refuse(event: Event, cause: str) -> Reply:
    return {"unchecked": wording.unchecked(cause), "withheld": wording.withheld(cause)}


def _session_start(event: Event, conversation: "Conversation") -> Reply:
    warning = f"{wording.NAME}: pi-jev or the like is still loaded, and what it sends to Jev is not redacted."
    return {"notices": [warning]} if event.fields.get("has_rival") else {}


def _input(event: Event, conversation: "Conversation") -> Reply:
    files, words = _split_prompt(event.text("prompt"))
    conversation.hear(words)
    if not files:
        return {}
    check = conversation.mask(event, files)
    return {"result": {"action": "transform", "text": check.output + words}, "notices": wording.output_notices(check)}


def _split_prompt(prompt: str) -> tuple[str, str]:
    end = attached.end() if (attached := _ATTACHED_FILES.match(prompt)) else 0
    return prompt[:end], prompt[end:]


def _tool_call(event: Event, conversation: "Conversation") -> Reply:
    conversation.recall_prompt(event, lambda prompt: _split_prompt(prompt)[1])
    verdict = conversation.gate(event, attended=event.fields.get("has_ui") is True)
    said: Reply = {"notices": wording.verdict_notices(verdict)}
    if verdict.action == "block":
        said["result"] = {"block": True, "reason": wording.blocked(verdict)}
    elif verdict.action == "ask":
        said["result"] = {"block": True, "reason": wording.declined(verdict)}
        said["confirm"] = {
            "title": f"Run this {event.tool} call?",
            "message": wording.flagged(verdict),
            "options": {"timeout": RPC_CONFIRM_SECONDS * 1000} if event.text("mode") == "rpc" else {},
        }
    return said


def _confirmation(event: Event, conversation: "Conversation") -> Reply:
    conversation.settle(event, allowed=event.fields.get("allowed") is True)
    return {}


def _tool_result(event: Event, conversation: "Conversation") -> Reply:
    """`output` has `content`, `details` and `structuredContent`. Pi drops the last unless it comes back too."""
    output = event.fields["output"]
    text = "\n".join(block["text"] for block in output["content"] if block.get("type") == "text")
    check = conversation.inspect(event, output, is_error=event.fields.get("is_error") is True, text=text)
    said: Reply = {"notices": wording.output_notices(check)}
    if advice := wording.advice(check):
        said["result"] = {**check.output, "content": [*check.output["content"], _text_block(advice)]}
    elif check.changed:
        said["result"] = check.output
    return said


def _user_bash(event: Event, conversation: "Conversation") -> Reply:
    check = conversation.mask(event, event.text("output"))
    return {"result": check.output, "notices": wording.output_notices(check)}


def _jev_ask(event: Event, conversation: "Conversation") -> Reply:
    from gateway.jev.listed import questions_from_list
    from gateway.results import AskError

    try:
        questions = questions_from_list(event.input.get("questions"))
        answers = conversation.session.ask(event.input.get("state"), questions)
    except AskError as error:
        return {"error": str(error)}
    details = {"model": answers.model, "answers": answers.answers, "usage": answers.usage}
    return {"result": {"content": [_text_block(json.dumps(details, ensure_ascii=False))], "details": details}}


def _text_block(text: str) -> dict[str, Any]:
    return {"type": "text", "text": text}


_HANDLERS = {
    "session_start": _session_start,
    "input": _input,
    "tool_call": _tool_call,
    "confirmation": _confirmation,
    "tool_result": _tool_result,
    "user_bash": _user_bash,
    "jev_ask": _jev_ask,
    "command": pi_command.run,
}
