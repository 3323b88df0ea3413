"""Pi's transcript: a header, then messages."""

from collections.abc import Iterator
from typing import Any

from gateway.transcripts.events import Event, Prompt, Result, ToolUse, setting, text_of

VARIABLE, FOLDER, GLOB = "PI_CODING_AGENT_DIR", ".pi/agent", "sessions/*/*.jsonl"


def events(row: dict[str, Any]) -> Iterator[Event]:
    match row:
        case {"type": "session"}:
            yield setting(row.get("id"), row.get("cwd"))
        case {"type": "message", "message": {"role": "user", "content": content}}:
            yield Prompt(text_of(content))
        case {"type": "message", "message": {"role": "assistant", "content": list(blocks)}}:
            for block in blocks:
                match block:
                    case {"type": "toolCall", "id": str(call_id), "name": str(tool), "arguments": dict(arguments)}:
                        yield ToolUse(call_id, tool, arguments)
        case {"type": "message", "message": {"role": "toolResult", "toolCallId": str(call_id)} as message}:
            yield Result(call_id, text_of(message.get("content")), message.get("isError") is True)
