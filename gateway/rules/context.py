"""What the rules are given, and what they answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from gateway.project import Place
from policies.schema import Rules

Effect = Literal["deny", "confirm", "flag"]


@dataclass(frozen=True)
class Context:
    """`place.cwd` is where the call runs, and `home` is the gateway's own folder."""

    place: Place
    rules: Rules
    home: str
    holds_known_secret: Callable[[str], bool]
    issued_in: Callable[[str], list[str]]


@dataclass(frozen=True)
class Hit:
    """`deny` blocks and `confirm` asks, in every mode. `reason` quotes no argument of the call."""

    effect: Effect
    rule: str
    reason: str
