"""One adapter for each coding agent: its events in, its replies out. Every decision is the `Session`'s.

An adapter is a module with `answer`, which puts an event to a `Conversation`, and `refuse`, the safe reply when the
event cannot be checked. Adapters import the standard library alone, so `refuse` works when nothing else does.
`shims` holds the JavaScript that runs inside an agent and forwards its events to `jev-gateway hook`.
`setup` writes an agent's configuration and examines it.

Every hook process imports this file, so it imports nothing.
"""

AGENTS = ("pi", "claude-code", "codex")
