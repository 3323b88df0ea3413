"""What one HTTP exchange with Jev came to. Error bodies can echo input or hold an IP address, so none is kept."""

import json
import math
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from gateway.jev.answers import valid_answers
from gateway.jev.questions import Questions
from gateway.ledger.records import Result

_IDENTIFIER = re.compile(r"[\w.:/~@+-]{1,100}", re.ASCII)
_TOO_LARGE = "the request was too large for Jev"
_REFUSALS = {
    400: "Jev rejected the request; check jev.model",
    401: "Jev did not accept the API key",
    402: "the Jev account has no credit left",
    403: "Jev did not accept the API key",
    404: "nothing answers at that address; check jev.base_url",
    413: _TOO_LARGE,
    422: "Jev found the request invalid",
    429: "Jev is limiting the rate of requests",
    451: "Jev does not serve this region",
}


@dataclass(frozen=True)
class Reply:
    result: Result
    # Why there is no complete answer, in words that are safe to show.
    problem: str | None = None
    # The request's own content was refused, so another call may well be answered.
    blames_content: bool = False
    status: int | None = None
    request_id: str | None = None
    retry_after: float | None = None
    model: str | None = None
    answers: Mapping[str, Any] = field(default_factory=dict)
    usage: Mapping[str, int] = field(default_factory=dict)
    models: tuple[Mapping[str, str], ...] = ()

    @property
    def is_outage(self) -> bool:
        if self.result == "refused":
            return self.status in (408, 429) or (self.status or 0) >= 500
        return self.result in ("timeout", "interrupted", "unreachable")


TIMED_OUT = Reply("timeout", "Jev did not answer in time")
INTERRUPTED = Reply("interrupted", "the connection to Jev broke")
UNREACHABLE = Reply("unreachable", "Jev could not be reached")
NONSENSE = Reply("invalid_answer", "Jev's answer was incomplete or malformed")


def read_reply(status: int, headers: Mapping[str, str], body: bytes, questions: Questions) -> Reply:
    """With no questions, the body is the list of models."""
    try:
        document = json.loads(body)
    except (ValueError, RecursionError):
        document = None
    if status != 200:
        reply = replace(_refusal(status, body, document is not None), retry_after=_retry_after(headers))
    elif not isinstance(document, dict):
        reply = NONSENSE
    else:
        reply = _answered(document, questions) if questions else _listed(document.get("models"))
    return replace(reply, status=status, request_id=_identifier(headers.get("x-typesafe-request-id")))


def _answered(document: Mapping[str, Any], questions: Questions) -> Reply:
    answers = valid_answers(questions, document.get("answers"))
    counts = usage if isinstance(usage := document.get("usage"), dict) else {}
    return replace(
        Reply("answered") if len(answers) == len(questions) else NONSENSE,
        model=_identifier(document.get("model")),
        answers=answers,
        usage={name: _count(counts.get(name)) for name in ("input_tokens", "output_tokens")},
    )


def _listed(models: object) -> Reply:
    if not isinstance(models, list) or not all(isinstance(model, dict) for model in models):
        return NONSENSE
    keys = ("name", "description", "release_date")
    return Reply("answered", models=tuple({key: model[key] for key in keys if key in model} for model in models))


def _refusal(status: int, body: bytes, is_json: bool) -> Reply:
    # Some providers wrap the firewall's page in a JSON error of their own, under any status.
    has_page = re.search(rb"(?i)<!doctype html|<html|u003c(?:html|!doctype)|cloudflare", body)
    wraps_block = is_json and has_page and re.search(rb"(?i)\b403\b|blocked|attention required", body)
    if (status == 403 and (has_page or not is_json)) or wraps_block:
        return Reply("firewall", "Jev's firewall refused this content", blames_content=True)
    if status == 400 and b"max_tokens_exceeded" in body:
        return Reply("refused", f"{_TOO_LARGE} (HTTP 400)", blames_content=True)
    otherwise = "Jev answered with a redirect, which is never followed" if 300 <= status < 400 else "Jev failed"
    return Reply("refused", f"{_REFUSALS.get(status, otherwise)} (HTTP {status})", blames_content=status in (413, 422))


def _retry_after(headers: Mapping[str, str]) -> float | None:
    from email.utils import parsedate_to_datetime

    for name, seconds_in in (
        ("retry-after-ms", lambda text: float(text) / 1000),
        ("retry-after", float),
        ("retry-after", lambda text: parsedate_to_datetime(text).timestamp() - time.time()),
    ):
        try:
            seconds: float = seconds_in(headers[name])
        except (KeyError, ValueError, OverflowError):
            continue
        if math.isfinite(seconds):
            return max(seconds, 0)
    return None


def _identifier(value: object) -> str | None:
    return value if isinstance(value, str) and _IDENTIFIER.fullmatch(value) else None


def _count(value: object) -> int:
    return value if type(value) is int and 0 <= value < 2**31 else 0
