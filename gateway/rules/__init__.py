"""Fixed rules, which Jev cannot overrule.

Four sets look at each call: the policy's own `deny` and `ask` rules, placeholder write-back, the gateway's
protection of itself, and the built-in floor. They read a `Scene`, and never change anything.
"""

from gateway.calls import Call
from gateway.rules.context import Context, Hit
from gateway.rules.floor import floor_hits
from gateway.rules.own import own_hits
from gateway.rules.placeholders import placeholder_hits
from gateway.rules.protection import protection_hits
from gateway.rules.scene import Scene
from gateway.shell import Script

__all__ = ["Context", "Hit", "check"]

# Padding a command must not be a way round a deny rule.
_UNREAD = Hit("confirm", "unread", "is too large or too deeply nested to check against the rules")
_STRENGTH = ("deny", "confirm", "flag")


def check(call: Call, script: Script | None, context: Context) -> list[Hit]:
    """Each hit once, the strongest first."""
    scene = Scene(call, script.commands if script else [], context)
    hits = [
        *own_hits(scene),
        *placeholder_hits(scene, script.text if script else ""),
        *protection_hits(scene),
        *floor_hits(scene),
        *([_UNREAD] if script and script.too_large else []),
    ]
    return sorted(dict.fromkeys(hits), key=lambda hit: _STRENGTH.index(hit.effect))
