"""What happens in a transcript, whichever agent wrote it."""

from typing import Any, NamedTuple


class Setting(NamedTuple):
    session: str = ""
    cwd: str = ""


class Prompt(NamedTuple):
    text: str


class ToolUse(NamedTuple):
    id: str
    tool: str
    arguments: dict[str, Any]


class Result(NamedTuple):
    id: str
    output: str
    is_error: bool


Event = Setting | Prompt | ToolUse | Result


def text_of(content: object) -> str:
    """Message content is a string, or a list of blocks of which some hold text."""
    if isinstance(content, list):
        return "\n".join(
            block["text"] for block in content if isinstance(block, dict) and isinstance(block.get("text"), str)
        )
    return content if isinstance(content, str) else ""


def setting(session: object, cwd: object) -> Setting:
    return Setting(text_of(session), text_of(cwd))
