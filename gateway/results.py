"""What the gateway tells its callers. None of it holds a raw secret, except output under `on_exposure: flag`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from gateway.ledger.records import Action, Exposure, FieldSize, JudgedBy, NotSent

UNJUDGED_NOTICE = "calls go unjudged"

AskCause = Literal["invalid", "forbidden", "too_large", "no_key", "local", "upstream"]


@dataclass(frozen=True)
class Request:
    """A request that left, or would have."""

    state: Any
    body_bytes: int
    raw_bytes: int
    fields: tuple[FieldSize, ...]
    # Retries included.
    sent_bytes: int
    not_sent: NotSent | None

    @property
    def state_bytes(self) -> int:
        return len(json.dumps(self.state, ensure_ascii=False, separators=(",", ":")).encode(errors="replace"))


@dataclass(frozen=True)
class Verdict:
    """The result of the check before a call. `allow` means: say nothing, and leave the agent's own prompts alone."""

    call_id: str
    action: Action
    flagged: bool
    judged_by: JudgedBy
    # Why the call was flagged or could not be judged, and for a block what to do about it.
    reasons: tuple[str, ...] = ()
    # For the user only: a broken or narrowed policy, a missing key, Jev being down. Each comes once a minute at most.
    notices: tuple[str, ...] = ()
    not_sent: NotSent | None = None
    sent_bytes: int = 0
    request: Request | None = None
    answers: Mapping[str, Any] | None = None


@dataclass(frozen=True)
class OutputCheck:
    """The result of the check after a call. `output` has the shape it came in, as the agent may see it."""

    output: Any
    changed: bool
    exposures: tuple[Exposure, ...] = ()
    failure_class: str | None = None
    advice: str | None = None
    notices: tuple[str, ...] = ()
    sent_bytes: int = 0
    request: Request | None = None


@dataclass(frozen=True)
class Answers:
    """Jev's reply to typed questions, in the API's shape and under the caller's own names."""

    model: str
    answers: Mapping[str, Any]
    usage: Mapping[str, int]
    request_id: str | None
    sent_bytes: int


class AskError(Exception):
    """A typed question got no answer. The message is safe to show."""

    def __init__(
        self,
        message: str,
        cause: AskCause,
        status: int | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(message)
        self.cause = cause
        # Jev's own HTTP status and requested wait, where it refused.
        self.status = status
        self.retry_after = retry_after
