"""What a shell command would run."""

from dataclasses import dataclass


@dataclass(frozen=True, repr=False)
class Script:
    text: str


def parse(command: str) -> Script:
    return Script(command)


def only_reads(script: Script) -> bool:
    return script.text.strip() in ("ls", "pwd", "git status")
