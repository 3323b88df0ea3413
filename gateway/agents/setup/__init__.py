"""Installing, removing and examining an agent's adapter.

Each agent has a module with the members of `Setup`. It only plans: every file is read and every change worked out
before the first is written, so a settings file that cannot be understood leaves everything as it was.
"""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from gateway.agents.setup.changes import Plan
from gateway.agents.setup.findings import Finding
from gateway.home import Home


class Setup(Protocol):
    GAPS: str

    def install(self, home: Home) -> Plan: ...

    def uninstall(self) -> Plan: ...

    def is_installed(self) -> bool: ...

    def examine(self, home: Home, cwd: Path) -> Iterator[Finding]: ...


def setup_for(agent: str) -> Setup:
    return cast(Setup, import_module(f"{__name__}.{agent.replace('-', '_')}"))
