"""Preset, user and repository layers, combined into the policy in force."""

import os
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from policies.files import PolicyFiles, policy_files
from policies.layer import KEYS, TOOLS, Layer, Settings, read_layer, to_policy, value_of
from policies.schema import Policy, common_fields, named_fields
from policies.tightening import TIGHTER, joined


@dataclass(frozen=True)
class LoadedPolicy:
    policy: Policy
    origins: dict[str, str]
    # While there are errors, nothing may be sent.
    errors: tuple[str, ...]
    # What repositories tried to loosen, and what they did tighten.
    ignored: tuple[str, ...]
    narrowed: tuple[str, ...]
    # A repository took shell commands away from Jev, and the user's policy has not accepted that.
    shell_withheld: bool
    # Likewise, it added patterns or terms, which could hide as much.
    patterns_imposed: bool


def load(user_file: Path, cwd: Path, preset: str | None = None) -> LoadedPolicy:
    """The policy in force in `cwd`."""
    return combine(policy_files(user_file, cwd), preset)


def combine(files: PolicyFiles, preset: str | None = None, mode: str | None = None) -> LoadedPolicy:
    """`preset` replaces the user's scope and `mode` the user's mode, to try them out. Repositories still tighten."""
    repository_files = list(map(Path, files.repository))
    users = [read_layer(Path(path), path) for path in files.user]
    chosen = preset or next((u.settings["extends"] for u in reversed(users) if "extends" in u.settings), "default")
    stack = _Stack()
    stack.override(_preset(chosen))
    for user in users:
        stack.override(user, skip=("extends", "scope.") if preset else ())
    if mode:
        stack.override(Layer("this session", {"mode": mode}))
    stack.settings["extends"] = chosen
    shell_withheld = patterns_imposed = False
    for path in repository_files:
        judged, patterns = stack.judges_shell(), stack.patterns()
        stack.tighten(read_layer(path, str(path)))
        if not stack.accepts_unjudged(path.parent):
            shell_withheld |= judged and not stack.judges_shell()
            patterns_imposed |= patterns != stack.patterns()
    errors, ignored, narrowed = tuple(stack.errors), tuple(stack.ignored), tuple(stack.narrowed)
    return LoadedPolicy(
        to_policy(stack.settings), stack.origins, errors, ignored, narrowed, shell_withheld, patterns_imposed
    )


@cache
def _preset(name: str) -> Layer:
    return read_layer(Path(__file__).with_name("presets") / f"{name}.yaml", f"preset {name}")


def _defaults() -> Settings:
    policy = Policy()
    return {key: value_of(policy, key) for key in KEYS}


def _tool_table(layer: Layer) -> dict[str, tuple[str, ...]]:
    return {key.removeprefix(TOOLS): fields for key, fields in layer.settings.items() if key.startswith(TOOLS)}


def _repository_may_set(key: str) -> bool:
    return key in TIGHTER or key in ("extends", "version") or key.startswith(TOOLS)


@dataclass
class _Stack:
    settings: Settings = field(default_factory=_defaults)
    origins: dict[str, str] = field(default_factory=lambda: dict.fromkeys(KEYS, "default"))
    errors: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    narrowed: list[str] = field(default_factory=list)

    def judges_shell(self) -> bool:
        return to_policy(self.settings).scope.allows("bash", "command")

    def patterns(self) -> list[object]:
        return [self.settings[f"redaction.{name}"] for name in ("patterns", "secret_patterns", "terms")]

    def accepts_unjudged(self, repository: Path) -> bool:
        accepted = self.settings["accept_unjudged_shell"]
        return os.path.realpath(repository) in [os.path.realpath(os.path.expanduser(path)) for path in accepted]

    def override(self, layer: Layer, skip: tuple[str, ...] = ()) -> None:
        self.errors += [_message(layer, key, fault) for key, fault in layer.faults]
        for key, value in layer.settings.items():
            if not key.startswith(skip):
                self.settings[key], self.origins[key] = value, layer.origin

    def tighten(self, layer: Layer) -> None:
        for key, fault in layer.faults:
            setting = key.partition("[")[0]
            if (setting in KEYS and not _repository_may_set(setting)) or setting.startswith(("jev.", "ledger.")):
                self._ignore(layer, key, "only the user's policy may set it")
            else:
                self.errors.append(_message(layer, key, fault))
        preset = _preset(layer.settings["extends"]) if "extends" in layer.settings else None
        inherited = {"scope.task": False} if preset and not preset.settings["scope.task"] else {}
        for key, value in {**inherited, **layer.settings}.items():
            if key in TIGHTER:
                self._tighten_setting(layer, key, value)
            elif not _repository_may_set(key):
                self._ignore(layer, key, "only the user's policy may set it")
        self._limit_tools(layer, {"*": (), **_tool_table(preset)} if preset else {})

    def _tighten_setting(self, layer: Layer, key: str, value: object) -> None:
        tighter = TIGHTER[key](self.settings[key], value)
        if tighter != self.settings[key]:
            adds = TIGHTER[key] is joined and bool(self.settings[key])
            self.settings[key] = tighter
            self._narrow(layer, key, f"{self.origins[key]} and {layer.origin}" if adds else layer.origin)
        elif tighter != value and (TIGHTER[key] is not joined or not value or key == "redaction.entities"):
            self._ignore(layer, key, "a repository can only tighten")

    def _limit_tools(self, layer: Layer, inherited: dict[str, tuple[str, ...]]) -> None:
        own = _tool_table(layer)
        table = inherited | own
        scope = to_policy(self.settings).scope
        for tool in dict.fromkeys([*scope.tools, *table]):
            allowed, wanted = scope.fields(tool), named_fields(table, tool)
            if wanted is None:
                continue
            kept = set(common_fields(allowed, wanted))
            if kept != set(allowed):
                self._narrow(layer, TOOLS + tool, layer.origin)
            if tool in table and kept != set(wanted) and (tool in inherited or wanted != ("*",) or not kept):
                self._ignore(layer, TOOLS + tool if tool in own else "extends", "a repository can only tighten")
        if table:
            self.settings["scope.limits"] = (*scope.limits, table)

    def _narrow(self, layer: Layer, key: str, origin: str) -> None:
        self.origins[key] = origin
        self.narrowed.append(_message(layer, key, "tightened"))

    def _ignore(self, layer: Layer, key: str, why: str) -> None:
        if (message := _message(layer, key, f"ignored, because {why}")) not in self.ignored:
            self.ignored.append(message)


def _message(layer: Layer, key: str, text: str) -> str:
    return f"{layer.origin}: {key}: {text}" if key else f"{layer.origin}: {text}"
