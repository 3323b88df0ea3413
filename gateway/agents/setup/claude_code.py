"""Claude Code: hooks in the user's settings, and the mod as a plugin that loads from the `skills` folder."""

import json
from collections.abc import Iterator
from pathlib import Path

from gateway.agents.setup.changes import Change, Plan, config_folder, read_json
from gateway.agents.setup.commands import hook_command, is_ours, listed_hooks, set_hooks, shim, shim_command
from gateway.agents.setup.findings import Finding, other_jev_hooks, outdated, probe, probe_hooks
from gateway.home import Home
from gateway.project import Place

GAPS = (
    "`--bare` and `--safe-mode` run no hooks; before version 2.1.287 the mod does not load, so failed commands, "
    "MCP errors, @file and !cmd are not masked; spill files on disk stay raw"
)

_EVENTS: dict[str, dict[str, object]] = {
    "SessionStart": {},
    "UserPromptSubmit": {},
    "PreToolUse": {"onFailure": "block"},
    "PostToolUse": {},
    "PostToolUseFailure": {},
    "SessionEnd": {},
}
_MOD_SCRIPT = "hooks/mod.js"
_MOD_MANIFESTS = {
    ".claude-plugin/plugin.json": {"name": "jev-gateway", "description": "Masks credentials that hooks cannot reach"},
    "hooks/hooks.json": {"modules": ["./mod.js"]},
}


def install(home: Home) -> Plan:
    mod = [Change(_mod() / name, json.dumps(content).encode()) for name, content in _MOD_MANIFESTS.items()]
    hooks = set_hooks(_settings(), hook_command(home, "claude-code"), _EVENTS)
    changes = [*hooks, shim(_mod() / _MOD_SCRIPT, home, "claude-code"), *mod]
    return Plan(changes, ["It takes effect when Claude Code next starts."])


def uninstall() -> Plan:
    mod = [Change(_mod() / name, None) for name in (*_MOD_MANIFESTS, _MOD_SCRIPT)]
    return Plan([*set_hooks(_settings(), [], {}), *mod])


def is_installed() -> bool:
    return (_mod() / _MOD_SCRIPT).exists() or any(is_ours(command) for _, command in listed_hooks(_settings()))


def examine(home: Home, cwd: Path) -> Iterator[Finding]:
    yield from probe_hooks(_settings(), _EVENTS, cwd, lambda output: {"stdout": output, "stderr": ""})
    folders = (cwd, Path(Place.around(str(cwd), str(Path.home())).project))
    project = [folder / ".claude" / name for folder in folders for name in ("settings.json", "settings.local.json")]
    files = list(dict.fromkeys([_settings(), *project]))
    for path in files:
        yield from _switches(path)
    yield from other_jev_hooks(files)
    command = shim_command(_mod() / _MOD_SCRIPT)
    yield probe("the mod's command", command, cwd, lambda output: {"hook_event_name": "ModMessage", "output": output})
    yield from outdated(install(home))


def _switches(path: Path) -> Iterator[Finding]:
    settings = read_json(path)
    if settings.get("disableAllHooks"):
        yield Finding("problem", f"{path} sets disableAllHooks, so nothing is checked or masked here")
    plugins = settings.get("enabledPlugins")
    for name, enabled in plugins.items() if isinstance(plugins, dict) else ():
        if name == "jev-gateway@skills-dir" and not enabled:
            yield Finding("problem", f"{path} turns the mod off, so failed commands are not masked here")
        elif enabled and "jev" in name.lower() and not name.startswith("jev-gateway@"):
            yield Finding("warning", f"{path} enables the Jev plugin {name}, and what that sends is not redacted")


def _folder() -> Path:
    return config_folder("CLAUDE_CONFIG_DIR", "~/.claude")


def _settings() -> Path:
    return _folder() / "settings.json"


def _mod() -> Path:
    return _folder() / "skills" / "jev-gateway"
