"""The pipeline between a coding agent and Jev.

    before a call:  scope -> fixed rules -> redact -> summarise and budget -> record -> Jev -> thresholds
    after a call:   scan the output -> flag and mask -> for a failed command, an excerpt -> the same way out

A `Gateway` owns what is shared: the home folder, the ledger and the connection. A `Session` owns what one agent
session has seen. Every hook process imports this file, so the public names are loaded on first use.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gateway.calls import Call
    from gateway.core import Gateway
    from gateway.results import Answers, AskError, OutputCheck, Verdict
    from gateway.session import Session

__all__ = ["Answers", "AskError", "Call", "Gateway", "OutputCheck", "Session", "Verdict"]

_MODULES = {"Call": "calls", "Gateway": "core", "Session": "session"}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'gateway' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"gateway.{_MODULES.get(name, 'results')}"), name)
