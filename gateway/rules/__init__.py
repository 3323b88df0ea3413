"""Fixed rules, which Jev cannot overrule."""

from gateway.calls import Call
from gateway.rules.context import Context, Hit
from gateway.shell import Script

__all__ = ["Context", "Hit", "check"]


def check(call: Call, script: Script | None, context: Context) -> list[Hit]:
    issued = [placeholder for change in call.changes for placeholder in context.issued_in(change.added)]
    return [Hit("deny", "placeholder", f"{issued[0]} stands for a masked value")] if issued else []
