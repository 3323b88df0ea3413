"""Codex CLI. Its events look like Claude Code's, but it runs a call on `ask`, and replaces output only by a "block"."""

import json
from typing import TYPE_CHECKING

from gateway.agents import wording
from gateway.agents.events import Event, Reply
from gateway.agents.hook_replies import permission, reply

if TYPE_CHECKING:
    from gateway.agents.conversation import Conversation


def answer(event: Event, conversation: "Conversation") -> Reply:
    match event.name:
        case "UserPromptSubmit":
            conversation.hear(event.text("prompt"))
        case "PreToolUse":
            conversation.recall_prompt(event)
            return permission(event, conversation.gate(event, attended=False))
        case "PostToolUse":
            return _after(event, conversation)
        case "SessionEnd":
            conversation.ended = True
    return {}


def refuse(event: Event, cause: str) -> Reply:
    match event.name:
        case "PreToolUse":
            return reply(event, [], permissionDecision="deny", permissionDecisionReason=wording.unchecked(cause))
        case "PostToolUse":
            return {"decision": "block", "reason": wording.withheld(cause)}
    return {}


def _after(event: Event, conversation: "Conversation") -> Reply:
    output = event.fields.get("tool_response")
    # A command's output comes without its exit code.
    is_error = output.get("isError") is True if isinstance(output, dict) else None
    check = conversation.inspect(event, output, is_error=is_error)
    said = reply(event, wording.output_notices(check), additionalContext=wording.advice(check))
    if not check.changed:
        return said
    masked = check.output if isinstance(check.output, str) else json.dumps(check.output, ensure_ascii=False)
    return {**said, "decision": "block", "reason": masked}
