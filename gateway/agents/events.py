"""A hook's input. Claude Code and Codex name their fields alike, and the shims follow them."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, cast

if TYPE_CHECKING:
    from gateway.agents.conversation import Conversation

Reply = dict[str, Any]

_OUTLINE = re.compile(rb'"(hook_event_name|tool_name)"\s*:\s*"([\w.-]{1,200})"')


@dataclass(frozen=True)
class Caller:
    """The hook process that brought an event."""

    agent: str
    cwd: str
    parent: int
    environ: Mapping[str, str]


@dataclass(frozen=True)
class Event:
    caller: Caller
    fields: Mapping[str, Any]

    @classmethod
    def parse(cls, caller: Caller, data: bytes) -> "Event":
        """Raises ValueError or RecursionError."""
        fields = json.loads(data.decode("utf-8-sig", errors="replace"))
        if not isinstance(fields, dict) or not isinstance(fields.get("hook_event_name"), str):
            raise ValueError("not a hook event")
        return cls(caller, fields)

    @classmethod
    def outline(cls, caller: Caller, data: bytes) -> "Event":
        """Enough of an event that is too large, too deep or cut short for its adapter to refuse it."""
        return cls(caller, {key.decode(): value.decode() for key, value in reversed(_OUTLINE.findall(data))})

    def text(self, key: str) -> str:
        value = self.fields.get(key)
        return value if isinstance(value, str) else ""

    @property
    def name(self) -> str:
        return self.text("hook_event_name")

    @property
    def session_id(self) -> str:
        return self.text("session_id") or f"process-{self.caller.parent}"

    @property
    def cwd(self) -> str:
        return self.text("cwd") or self.caller.cwd

    @property
    def tool(self) -> str:
        return self.text("tool_name")

    @property
    def input(self) -> Mapping[str, Any]:
        """A free-form tool takes one text in place of named arguments."""
        given = self.fields.get("tool_input")
        return given if isinstance(given, dict) else {"command": given}


class Adapter(Protocol):
    def answer(self, event: Event, conversation: "Conversation") -> Reply: ...

    def refuse(self, event: Event, cause: str) -> Reply: ...


def adapter_for(agent: str) -> Adapter:
    return cast(Adapter, import_module(f"gateway.agents.{agent.replace('-', '_')}"))


def encode(reply: Reply) -> bytes:
    """An empty reply is silence."""
    return json.dumps(reply).encode() + b"\n" if reply else b""
