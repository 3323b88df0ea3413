"""Pi: one file in the user's extensions folder, which Pi loads whether or not it trusts the project."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from gateway.agents.setup import pi_jev
from gateway.agents.setup.changes import Change, Plan, SetupError, config_folder, read_json
from gateway.agents.setup.commands import shim, shim_command
from gateway.agents.setup.findings import Finding, outdated, probe
from gateway.home import Home
from gateway.jev.listed import ASK_DESCRIPTION, ASK_SCHEMA
from gateway.service.wire import MAX_EVENT_BYTES

GAPS = (
    "`pi -ne` loads no extension; a script can reach Jev through a provider other than `typesafe`; "
    "spill files and streamed progress stay raw"
)


def install(home: Home) -> Plan:
    carried = pi_jev.carry_over(_folder() / "pi-jev.json", home)
    notes = [*carried.notes, *_rivals(Path.cwd()), "It takes effect when Pi next starts, or on /reload."]
    return Plan([*carried.changes, _shim(home)], notes)


def uninstall() -> Plan:
    return Plan([Change(_extension(), None)])


def is_installed() -> bool:
    return _extension().exists()


def examine(home: Home, cwd: Path) -> Iterator[Finding]:
    def result(output: str) -> dict[str, object]:
        return {"hook_event_name": "tool_result", "output": {"content": [{"type": "text", "text": output}]}}

    yield probe("the extension's command", shim_command(_extension()), cwd, result)
    for path in (_folder() / "settings.json", cwd / ".pi" / "settings.json"):
        if any(entry.startswith(("-", "!")) and "jev-gateway" in entry for entry in _listed(path)):
            yield Finding("problem", f"{path} turns the extension off; run `pi config`")
    yield from (Finding("warning", rival) for rival in _rivals(cwd))
    yield from outdated(Plan([_shim(home)]))


def _shim(home: Home) -> Change:
    tool = {"name": "jev_ask", "label": "Ask Jev", "description": ASK_DESCRIPTION, "parameters": ASK_SCHEMA}
    return shim(_extension(), home, "pi", tool=tool, maxBytes=MAX_EVENT_BYTES)


def _rivals(cwd: Path) -> Iterator[str]:
    """pi-jev, or any other Jev extension, goes on sending whatever the gateway does."""
    for folder in (_folder(), cwd / ".pi"):
        files = [str(path) for path in sorted((folder / "extensions").glob("*"))]
        for source in [*_listed(folder / "settings.json"), *files]:
            name = source.rstrip("/").rpartition("/")[2].lower()
            is_jev = "pi-jev" in source.lower() or "jev" in name
            if is_jev and not name.startswith("jev-gateway") and not source.startswith(("-", "!")):
                remedy = "Delete it." if source in files else f"Run `pi remove {source}`."
                yield f"{source} is still loaded, and what it sends to Jev is not redacted. {remedy}"
    if (project_file := cwd / ".pi" / "pi-jev.json").exists():
        yield f"{project_file} is not read. Put what it restricts into .jev-gateway.yaml."


def _listed(path: Path) -> list[str]:
    """The packages and extensions in a settings file. Pi loads none from a file that it cannot read."""
    with suppress(SetupError):
        settings = read_json(path)
        lists = [found for key in ("packages", "extensions") if isinstance(found := settings.get(key), list)]
        return [str(entry.get("source") if isinstance(entry, dict) else entry) for found in lists for entry in found]
    return []


def _folder() -> Path:
    return config_folder("PI_CODING_AGENT_DIR", "~/.pi/agent")


def _extension() -> Path:
    return _folder() / "extensions" / "jev-gateway.js"
