"""Claude Code: settings hooks for the prompt, the gate and successful output, and a mod for what they cannot replace.

The mod sends `ModToolError` for a call that ended in an error, and `ModMessage` for other text on its way to the model.
It also names its session in the environment, and the failure hook then leaves the call to it.
"""

import re
from typing import TYPE_CHECKING, Any

from gateway.agents import wording
from gateway.agents.events import Event, Reply
from gateway.agents.hook_replies import permission, reply

if TYPE_CHECKING:
    from gateway.agents.conversation import Conversation

MOD_VARIABLE = "JEV_GATEWAY_MOD_SESSION"

# A monitor's output or a peer's message, which must not go to Jev as the user's task.
_CLIENTS_OWN_PROMPT = re.compile(r"<(?:channel|[a-z]+-[a-z-]+)[ >]")
# The values of these are part of a tool's shape.
_SHAPE_KEYS = ("type", "mode", "status")
_SHAPE_WORD = re.compile(r"[a-z_]{1,24}")


def answer(event: Event, conversation: "Conversation") -> Reply:
    match event.name:
        case "UserPromptSubmit" if not _CLIENTS_OWN_PROMPT.match(event.text("prompt")):
            conversation.hear(event.text("prompt"))
        case "PreToolUse":
            conversation.recall_prompt(event)
            attended = event.caller.environ.get("CLAUDE_CODE_SESSION_ATTENDED") != "0"
            return permission(event, conversation.gate(event, attended=attended))
        case "PostToolUse":
            return _succeeded(event, conversation)
        case "PostToolUseFailure" if event.caller.environ.get(MOD_VARIABLE) != event.session_id:
            return _failed(event, conversation)
        case "ModToolError" | "ModMessage":
            return _for_the_mod(event, conversation)
        case "SessionEnd":
            conversation.ended = True
    return {}


def refuse(event: Event, cause: str) -> Reply:
    notice = wording.withheld(cause)
    match event.name:
        case "PreToolUse":
            return reply(event, [], permissionDecision="ask", permissionDecisionReason=wording.unchecked(cause))
        case "PostToolUse":
            return reply(event, [notice], updatedToolOutput=_withheld_output(event, notice))
        case "ModToolError" | "ModMessage":
            return {"withheld": notice}
    return {}


def _succeeded(event: Event, conversation: "Conversation") -> Reply:
    conversation.settle(event, allowed=True)
    check = conversation.inspect(event, event.fields.get("tool_response"), is_error=False)
    masked = check.output if check.changed else None
    return reply(
        event, wording.output_notices(check), updatedToolOutput=masked, additionalContext=wording.advice(check)
    )


def _failed(event: Event, conversation: "Conversation") -> Reply:
    conversation.settle(event, allowed=True)
    is_error = not event.fields.get("is_interrupt")
    check = conversation.inspect(event, event.text("error"), is_error=is_error, maskable=False)
    return reply(event, wording.output_notices(check), additionalContext=wording.advice(check))


def _for_the_mod(event: Event, conversation: "Conversation") -> Reply:
    # A refused call is an error too, but no failure to ask Jev about.
    if event.fields.get("ran"):
        conversation.settle(event, allowed=True)
        check = conversation.inspect(event, event.fields["output"], is_error=not event.fields.get("is_interrupt"))
    elif event.fields.get("seen") and conversation.session.policy().policy.on_exposure == "flag":
        return {"notices": []}  # What its other pass leaves in place is recorded there.
    else:
        check = conversation.mask(event, event.fields["output"])
    said = {"notices": wording.output_notices(check), "advice": wording.advice(check)}
    return {**said, "masked": check.output} if check.changed else said


def _withheld_output(event: Event, notice: str) -> Any:
    """A replacement in any other shape than the tool's own is ignored, and the raw output goes on."""
    if event.tool == "Bash":
        return {"stdout": notice, "stderr": "", "interrupted": False}
    if event.tool.startswith("mcp__") or not event.fields.get("tool_response"):
        return [{"type": "text", "text": notice}]
    try:
        return _overwritten(event.fields["tool_response"], notice)
    except RecursionError:
        return [{"type": "text", "text": notice}]


def _overwritten(value: Any, notice: str, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _overwritten(item, notice, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_overwritten(item, notice) for item in value[:1]]
    if isinstance(value, str) and value and not (key in _SHAPE_KEYS and _SHAPE_WORD.fullmatch(value)):
        return notice
    return value
