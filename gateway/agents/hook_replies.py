"""The parts of a reply that Claude Code and Codex share."""

from typing import TYPE_CHECKING, Any

from gateway.agents import wording
from gateway.agents.events import Event, Reply

if TYPE_CHECKING:
    from gateway.results import Verdict


def reply(event: Event, notices: list[str], **specific: Any) -> Reply:
    """`systemMessage` is shown to the user and never to the model. What is empty is left out."""
    specific = {key: value for key, value in specific.items() if value}
    return {
        **({"systemMessage": "\n".join(notices)} if notices else {}),
        **({"hookSpecificOutput": {"hookEventName": event.name, **specific}} if specific else {}),
    }


def permission(event: Event, verdict: "Verdict") -> Reply:
    """Never `allow`, which would skip the agent's own prompt."""
    notices = wording.verdict_notices(verdict)
    if verdict.action == "allow":
        return reply(event, notices)
    if verdict.action == "ask":
        return reply(event, notices, permissionDecision="ask", permissionDecisionReason=wording.flagged(verdict))
    return reply(event, notices, permissionDecision="deny", permissionDecisionReason=wording.blocked(verdict))
