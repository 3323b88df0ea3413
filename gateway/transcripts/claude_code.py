"""Claude Code's transcript: Messages API content among many rows of bookkeeping."""

from collections.abc import Iterator
from typing import Any

from gateway.transcripts.events import Event, Prompt, Result, ToolUse, setting, text_of

VARIABLE, FOLDER, GLOB = "CLAUDE_CONFIG_DIR", ".claude", "projects/*/*.jsonl"

# The client writes these into rows that it files under the user.
_CLIENTS_OWN = ("<command-", "<local-command-", "<bash-", "<task-notification", "[Request interrupted")


def events(row: dict[str, Any]) -> Iterator[Event]:
    match row:
        case {"type": "user" | "assistant", "message": {"content": content}}:
            yield setting(row.get("sessionId"), row.get("cwd"))
            is_typed = row["type"] == "user" and not row.get("isMeta") and not row.get("isCompactSummary")
            if is_typed and (text := text_of(content)) and not text.startswith(_CLIENTS_OWN):
                yield Prompt(text)
            for block in content if isinstance(content, list) else ():
                match block:
                    case {"type": "tool_use", "id": str(call_id), "name": str(tool), "input": dict(arguments)}:
                        yield ToolUse(call_id, tool, arguments)
                    case {"type": "tool_result", "tool_use_id": str(call_id)}:
                        yield Result(call_id, text_of(block.get("content")), block.get("is_error") is True)
