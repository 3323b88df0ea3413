"""Codex CLI. Its events look like Claude Code's, but it runs a call on `ask`, and replaces output only by a "block"."""

import json
import os
from contextlib import suppress
from typing import TYPE_CHECKING

from gateway.agents import wording
from gateway.agents.events import Event, Reply
from gateway.agents.hook_replies import permission, reply

if TYPE_CHECKING:
    from gateway.agents.conversation import Conversation

_TAIL_BYTES = 2 * 1024 * 1024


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
    code = _exit_code(event) if event.tool == "Bash" else None
    check = conversation.inspect(event, output, is_error=None if code is None else code != 0)
    said = reply(event, wording.output_notices(check), additionalContext=wording.advice(check))
    if not check.changed:
        return said
    masked = check.output if isinstance(check.output, str) else json.dumps(check.output, ensure_ascii=False)
    heading = "" if code is None else f"Process exited with code {code}\nOutput:\n"
    return {**said, "decision": "block", "reason": heading + masked}


def _exit_code(event: Event) -> int | None:
    """The event leaves it out, and a replacement would lose it, but by now Codex has written it to the transcript."""
    path, call_id = event.text("transcript_path"), event.text("tool_use_id")
    if not os.path.isfile(path):
        return None
    with suppress(OSError), open(path, "rb") as transcript:
        transcript.seek(max(0, os.path.getsize(path) - _TAIL_BYTES))
        quoted_id = json.dumps(call_id).encode()
        for line in reversed(transcript.read().split(b"\n")):
            if quoted_id in line:
                with suppress(ValueError, LookupError, TypeError):
                    item = json.loads(line)["payload"]["item"]
                    if item["id"] == call_id:
                        return int(item["exit_code"])
    return None
