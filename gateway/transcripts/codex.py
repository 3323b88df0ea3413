"""Codex's transcript: Responses API items, and events that hold a command's own output."""

import json
import re
from collections.abc import Iterator
from typing import Any

from gateway.transcripts.events import Event, Prompt, Result, ToolUse, setting, text_of

VARIABLE, FOLDER, GLOB = "CODEX_HOME", ".codex", "sessions/*/*/*/rollout-*.jsonl"

_CLIENTS_OWN = re.compile(r"<(?:environment_context|user_\w+|turn_aborted|skill)\b|# AGENTS\.md")
_FAILED = re.compile(r'(?:^Process exited with code |^Exit code: |"exit_code": ?)-?[1-9]', re.MULTILINE)


def events(row: dict[str, Any]) -> Iterator[Event]:
    match row:
        case {"type": "session_meta", "payload": dict(payload)}:
            yield setting(payload.get("id"), payload.get("cwd"))
        case {"type": "turn_context", "payload": {"cwd": cwd}}:
            yield setting(None, cwd)
        case {"type": "event_msg", "payload": {"item": {"id": str(call_id), "aggregated_output": str(output)} as item}}:
            yield Result(call_id, output, bool(item.get("exit_code")))
        case {"type": "response_item", "payload": dict(payload)}:
            yield from _item_events(payload)


def _item_events(item: dict[str, Any]) -> Iterator[Event]:
    match item:
        case {"type": "message", "role": "user", "content": content}:
            if _is_typed(item) and not _CLIENTS_OWN.match(text := text_of(content)):
                yield Prompt(text)
        case {"type": "function_call", "call_id": str(call_id), "name": str(tool), "arguments": str(arguments)}:
            is_mcp = text_of(item.get("namespace")).startswith("mcp__")
            yield ToolUse(call_id, f"{item['namespace']}__{tool}" if is_mcp else tool, _arguments(arguments))
        case {"type": "custom_tool_call", "call_id": str(call_id), "name": str(tool), "input": str(text)}:
            yield ToolUse(call_id, tool, {"input": text})
        case {"type": "local_shell_call", "call_id": str(call_id), "action": dict(action)}:
            yield ToolUse(call_id, "local_shell", action)
        case {"type": "function_call_output" | "custom_tool_call_output", "call_id": str(call_id), "output": output}:
            yield Result(call_id, text_of(output), bool(_FAILED.search(text_of(output))))


def _is_typed(message: dict[str, Any]) -> bool:
    match message:
        case {"internal_chat_message_metadata_passthrough": {"content_item_kinds": list(kinds)}}:
            return "user.text" in kinds
    return True


def _arguments(text: str) -> dict[str, Any]:
    try:
        arguments = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return arguments if isinstance(arguments, dict) else {}
