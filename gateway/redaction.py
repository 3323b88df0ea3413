"""Telling a redactor what the gateway knows: the policy, a project's files and the parts of a command."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from redactors import Audience, Redactor, Scanned, Settings

if TYPE_CHECKING:
    from gateway.shell import Script
    from policies import Policy

MAX_DOTENV_BYTES = 1024 * 1024
_SAMPLE_WORDS = {"example", "sample", "template", "dist", "tpl"}


def settings_for(policy: "Policy") -> Settings:
    return Settings(**dict(policy.redaction))


def scan_command(redactor: Redactor, script: "Script", cwd: str) -> Scanned:
    words = (
        word
        for command in script.commands
        for word in (*command.words[:1], *(redirect.target for redirect in command.redirects if redirect.writes_file))
    )
    breaks = sorted({word.start for word in words if word.start < word.end})
    return redactor.scan(script.text, Audience.JEV, cwd=cwd, shell=True, breaks=breaks)


def dotenv_files(folder: str | Path) -> list[Path]:
    """`.env`, `.env.local`, `prod.env` and `.envrc`, without the samples that hold no real value."""
    try:
        names = sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []
    return [
        Path(folder, name)
        for name in names
        if (name.lower().startswith(".env") or name.lower().endswith((".env", ".dev.vars")))
        and _SAMPLE_WORDS.isdisjoint(name.lower().split("."))
    ]


def learn_project(redactor: Redactor, folder: str | Path) -> None:
    for path in dotenv_files(folder):
        # What we cannot read, the agent cannot print either.
        with suppress(OSError):
            if path.is_file() and path.stat().st_size <= MAX_DOTENV_BYTES:
                redactor.learn_dotenv(path.read_text(encoding="utf-8-sig", errors="replace"))
