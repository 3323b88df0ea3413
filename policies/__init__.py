"""What may leave the machine, and what must be stopped.

A policy is built from layers: a preset, the user's file, then every repository file above the working directory.
The user's file overrides the preset key by key. A repository's file can only tighten, so it is safe to read one
from any clone. Loading never raises: a layer's faults are returned with whatever could still be read, so that a
broken policy stops sending while masking and fixed rules go on.
"""

from policies.files import REPOSITORY_FILES, PolicyFiles, policy_files
from policies.layering import LoadedPolicy, combine, load
from policies.schema import PRESETS, Policy, Rule
from policies.tools import canonical_tool

__all__ = [
    "PRESETS",
    "REPOSITORY_FILES",
    "LoadedPolicy",
    "Policy",
    "PolicyFiles",
    "Rule",
    "canonical_tool",
    "combine",
    "load",
    "policy_files",
]
