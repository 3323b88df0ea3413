"""What the pipeline hands to the ledger. Every string in these has already been redacted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

Purpose = Literal["gate", "failure", "ask", "models"]
Action = Literal["allow", "ask", "block"]
JudgedBy = Literal["rule", "jev", "cache", "none"]
# Only `unreachable` means that nothing left. After `timeout` and `interrupted` the body was possibly delivered.
Result = Literal["answered", "invalid_answer", "firewall", "refused", "timeout", "interrupted", "unreachable"]
NotSent = Literal[
    "out_of_scope",
    "read_only",
    "rule",
    "approved",
    "cached",
    "no_key",
    "switched_off",
    "offline",
    "budget",
    "broken_policy",
    "redaction_failed",
    "jev_paused",
    "ledger_failed",
]


class LedgerError(Exception):
    """The ledger cannot be opened, read or written. The message names the cause and holds no payload."""


class BudgetSpent(Exception):
    """This attempt would take its session past `budgets.session_bytes`, so it was not recorded."""


@dataclass(frozen=True)
class Origin:
    """Whose call it is. `call` is random, and shared by all the entries of one check."""

    agent: str
    session: str
    project: str
    tool: str
    call: str
    # The policy in force as canonical JSON, which `Policy.model_validate_json` reads back.
    policy: str


@dataclass(frozen=True)
class FieldSize:
    """`name` is a scope field: task, command, failure, path, size, content, request, or an argument's name."""

    name: str
    raw_chars: int
    sent_chars: int
    redactions: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Attempt:
    purpose: Purpose
    destination: str
    model: str
    body: bytes
    # 1 for the first try; a retry is an attempt of its own.
    number: int
    # The size of the unredacted, uncut material that the body stands for.
    raw_bytes: int
    fields: Sequence[FieldSize]


@dataclass(frozen=True)
class Outcome:
    result: Result
    milliseconds: int
    status: int | None = None
    request_id: str | None = None
    model: str | None = None
    answers: Mapping[str, Any] | None = None
    input_tokens: int = 0
    output_tokens: int = 0


@dataclass(frozen=True)
class Decision:
    """One for each check, sent or not."""

    purpose: Purpose
    action: Action
    flagged: bool
    judged_by: JudgedBy
    decided_by: Literal["rule", "jev", "user", "policy"]
    reasons: Sequence[str] = ()
    # The fixed rules that fired, and why Jev saw less than the whole call. Both flag whatever the thresholds are.
    rules: Sequence[str] = ()
    gaps: Sequence[str] = ()
    not_sent: NotSent | None = None
    # Jev's answers in the API's shape, from the cache too.
    answers: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class Exposure:
    kind: str
    line: int
    placeholder: str
    fingerprint: str
    masked: bool
