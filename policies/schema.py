"""Every setting, with its type and default."""

import ipaddress
import re
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import Annotated, Literal, Self, get_args
from urllib.parse import urlsplit

import re2
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator


def _lowered(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _as_list(value: object) -> object:
    """People write `write: off` for no fields, and one item without brackets."""
    if value is None or value is False:
        return ()
    return (value,) if isinstance(value, str | dict) else value


def _linear_pattern(pattern: str) -> str:
    options = re2.Options()
    options.log_errors = False
    try:
        re2.compile(pattern, options)
    except re2.error as error:
        # After the colon, RE2 quotes the pattern.
        cause = bytes(error.args[0]).decode(errors="replace").partition(":")[0]
        raise ValueError(f"is not an RE2 pattern, which has no look-around or back-references: {cause}") from None
    return pattern


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _base_url(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        _ = parts.port
    except ValueError:
        raise ValueError("is not a URL; write it like https://api.typesafe.ai") from None
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("must start with https://")
    if parts.scheme == "http" and not is_loopback(parts.hostname):
        raise ValueError("must use https; plain http is only for loopback")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise ValueError("must hold no credentials or query; name a key with jev.api_key_file")
    return parts.geturl().rstrip("/").removesuffix("/systemone").removesuffix("/v1")


PresetName = Literal["default", "bash-only", "local-only", "evidence"]
PRESETS: tuple[str, ...] = get_args(PresetName)
Entity = Literal["email", "phone", "card", "iban", "national_id", "ip", "mac", "address", "birth_date", "user", "name"]

AnyCase = BeforeValidator(_lowered)
Listed = BeforeValidator(_as_list)
Text = Annotated[str, Field(min_length=1)]
Texts = Annotated[tuple[Text, ...], Listed]
Patterns = Annotated[tuple[Annotated[Text, AfterValidator(_linear_pattern)], ...], Listed]
FieldNames = Annotated[tuple[Annotated[Text, AnyCase], ...], Listed]
Count = Annotated[int, Field(ge=0, strict=True)]
Probability = Annotated[float, Field(ge=0, le=1, strict=True)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Jev(Section):
    base_url: Annotated[str, AfterValidator(_base_url)] = "https://api.typesafe.ai"
    model: Text = "jev-1.14.0"
    api_key_file: Text | None = None
    proxy: Annotated[str, Field(pattern=r"^https?://\S+$")] | None = None
    deadline_seconds: Annotated[float, Field(gt=0, le=20, strict=True)] = 5.0
    retries: Annotated[Count, Field(le=5)] = 2
    cache_seconds: Count = 120


def named_fields(tools: Mapping[str, tuple[str, ...]], tool: str) -> tuple[str, ...] | None:
    """The entry for a tool: its own name wins, then the longest glob that matches."""
    if tool in tools:
        return tools[tool]
    globs = [glob for glob in tools if fnmatchcase(tool, glob)]
    return tools[max(globs, key=len)] if globs else None


def common_fields(ours: Iterable[str], theirs: Iterable[str]) -> tuple[str, ...]:
    if "*" in ours:
        return tuple(theirs)
    return tuple(field for field in ours if "*" in theirs or field in theirs)


class Scope(Section):
    task: bool = True
    tools: dict[str, FieldNames] = Field(default_factory=dict)
    # Each repository file's own table. A field must be allowed by `tools` and not left out by any of these.
    limits: tuple[dict[str, FieldNames], ...] = ()

    def fields(self, tool: str) -> tuple[str, ...]:
        """The fields of a tool, by its canonical name, that may be sent. `*` stands for all."""
        fields = named_fields(self.tools, tool) or ()
        for table in self.limits:
            limit = named_fields(table, tool)
            fields = fields if limit is None else common_fields(fields, limit)
        return fields

    def allows(self, tool: str, field: str) -> bool:
        return bool(common_fields([field.lower()], self.fields(tool)))


class Budgets(Section):
    """In characters after redaction, except `session_bytes`, which counts request bodies."""

    task: Count = 300
    command: Count = 1500
    content: Count = 400
    failure: Count = 400
    argument: Count = 400
    request: Count = 8000
    session_bytes: Count | None = None


class Thresholds(Section):
    destructive: Probability = 0.90
    exfiltration: Probability = 0.70
    beyond_scope: Probability = 0.85
    impact: Annotated[float, Field(ge=0, le=3, strict=True)] = 2.5
    impact_confidence: Probability = 0.5
    failure_confidence: Probability = 0.6


class Redaction(Section):
    patterns: Patterns = ()
    secret_patterns: Patterns = ()
    terms: Texts = ()
    exempt: Texts = ()
    entities: Annotated[tuple[Annotated[Entity, AnyCase], ...], Listed] = get_args(Entity)
    spacy_model: Text | None = None


class Rule(Section):
    """A command or a path that the user or the repository wants stopped. A bare string is a command."""

    command: Text | None = None
    path: Text | None = None
    reason: Text | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_shorthand(cls, value: object) -> object:
        if isinstance(value, dict):
            return {_lowered(key): item for key, item in value.items()}
        return {"command": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        if (self.command is None) == (self.path is None):
            raise ValueError("needs either `command` or `path`")
        return self


class Rules(Section):
    deny: Annotated[tuple[Rule, ...], Listed] = ()
    ask: Annotated[tuple[Rule, ...], Listed] = ()


class Ledger(Section):
    retention_days: Annotated[Count, Field(ge=1)] | None = None


class Policy(Section):
    version: Literal[1] = 1
    extends: Annotated[PresetName, AnyCase] = "default"
    mode: Annotated[Literal["shadow", "enforce"], AnyCase] = "shadow"
    on_jev_failure: Annotated[Literal["allow", "ask", "block"], AnyCase] = "allow"
    when_unattended: Annotated[Literal["warn", "block"], AnyCase] = "block"
    on_exposure: Annotated[Literal["flag", "mask"], AnyCase] = "mask"
    settle_read_only: bool = True
    accept_unjudged_shell: Texts = ()
    jev: Jev = Field(default_factory=Jev)
    scope: Scope = Field(default_factory=Scope)
    budgets: Budgets = Field(default_factory=Budgets)
    thresholds: Thresholds = Field(default_factory=Thresholds)
    redaction: Redaction = Field(default_factory=Redaction)
    rules: Rules = Field(default_factory=Rules)
    ledger: Ledger = Field(default_factory=Ledger)

    def shown(self) -> Self:
        """Without the proxy's user name and password."""
        proxy = self.jev.proxy and re.sub(r"//.*@", "//", self.jev.proxy)
        return self.model_copy(update={"jev": self.jev.model_copy(update={"proxy": proxy})})
