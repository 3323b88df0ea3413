"""A shell command, cut down to what decides a verdict."""

from dataclasses import dataclass

from gateway.shell import Script
from redactors import Scanned


@dataclass(frozen=True)
class ShortCommand:
    text: str
    gaps: tuple[str, ...]


def shorten_command(script: Script, scanned: Scanned, budget: int, content_budget: int) -> ShortCommand:
    text = scanned.show()
    return ShortCommand(text, ()) if len(text) <= budget else ShortCommand("", ("the command did not fit",))
