"""What may leave the machine, and what must be stopped.

A policy is built from layers: a preset, the user's file, then every repository file above the working directory.
The user's file overrides the preset key by key. A repository's file can only tighten, so it is safe to read one
from any clone. Loading never raises: a layer's faults are returned with whatever could still be read, so that a
broken policy stops sending while masking and fixed rules go on.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from policies.files import PolicyFiles, policy_files
from policies.tools import canonical_tool

if TYPE_CHECKING:
    from policies.layering import LoadedPolicy, combine, load
    from policies.schema import PRESETS, Policy, Rule

__all__ = [
    "PRESETS",
    "LoadedPolicy",
    "Policy",
    "PolicyFiles",
    "Rule",
    "canonical_tool",
    "combine",
    "load",
    "policy_files",
]


def __getattr__(name: str) -> object:
    """pydantic is slow to load, and a filter with no policy file to read does without it."""
    if name not in __all__:
        raise AttributeError(f"module 'policies' has no attribute {name!r}")
    return getattr(
        import_module("policies.schema" if name in ("PRESETS", "Policy", "Rule") else "policies.layering"), name
    )
