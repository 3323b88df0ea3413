"""The way out: record an attempt durably, send it, record what came of it, and try again while there is time."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gateway.jev.pause import Pause
from gateway.jev.replies import Reply
from gateway.ledger import Ledger
from gateway.ledger.records import Attempt, BudgetSpent, JudgedBy, LedgerError, NotSent, Origin, Outcome
from gateway.payload import Payload
from policies.schema import Jev

if TYPE_CHECKING:
    import httpx

    from gateway.jev.client import Client

_FIRST_WAIT_SECONDS = 0.2
# An attempt with less time than this would only send the body again for nothing.
_WORTHWHILE_SECONDS = 0.1
_MAX_ROUTES = 64


@dataclass(frozen=True)
class Route:
    jev: Jev
    key: str = field(repr=False)
    session_limit: int | None


@dataclass(frozen=True)
class Delivery:
    """What came of a payload. `problem` says why there is no complete answer, unless none was called for."""

    reply: Reply | None = None
    not_sent: NotSent | None = None
    problem: str | None = None
    sent_bytes: int = 0

    @property
    def is_answered(self) -> bool:
        return self.reply is not None and self.reply.result == "answered"

    @property
    def judged_by(self) -> JudgedBy:
        if self.is_answered:
            return "cache" if self.not_sent == "cached" else "jev"
        return "rule" if self.not_sent == "read_only" else "none"


class Outbound:
    def __init__(
        self,
        ledger: Ledger,
        transport: "httpx.AsyncBaseTransport | None" = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._ledger, self._transport, self._clock = ledger, transport, clock
        self._pauses: dict[tuple[str, str], Pause] = {}
        self._client: Client | None = None
        self._lock = threading.Lock()

    def deliver(self, payload: Payload, origin: Origin, route: Route) -> Delivery:
        pause = self._pause(route)
        if not pause.admits():
            return Delivery(not_sent="jev_paused", problem="Jev has been failing, so it is left alone for a moment")
        client = self.client()
        deadline = time.monotonic() + route.jev.deadline_seconds
        delivery = Delivery()
        for number in range(1, route.jev.retries + 2):
            try:
                reply = self._attempt(client, payload, origin, route, number, deadline)
            except BudgetSpent:
                return _stopped(delivery, "budget", "this session's budget (budgets.session_bytes) is spent")
            except LedgerError as error:
                return _stopped(delivery, "ledger_failed", f"nothing is sent unrecorded, and {error}")
            sent_bytes = delivery.sent_bytes + (reply.result != "unreachable") * len(payload.body)
            delivery = Delivery(reply, None, reply.problem, sent_bytes)
            wait = _FIRST_WAIT_SECONDS * 2 ** (number - 1) if reply.retry_after is None else reply.retry_after
            has_time = time.monotonic() + wait + _WORTHWHILE_SECONDS < deadline
            if not (reply.is_outage and has_time and number <= route.jev.retries):
                break
            time.sleep(wait)
        pause.note(reply)
        return delivery

    def client(self) -> "Client":
        with self._lock:
            if self._client is None:
                from gateway.jev.client import Client  # httpx is slow to load, and many runs send nothing.

                self._client = Client(self._transport)
            return self._client

    def close(self) -> None:
        with self._lock:
            if self._client:
                self._client.close()
            self._client = None

    def _attempt(
        self, client: "Client", payload: Payload, origin: Origin, route: Route, number: int, deadline: float
    ) -> Reply:
        destination = route.jev.base_url + payload.path
        attempt = Attempt(
            payload.purpose, destination, payload.model, payload.body, number, payload.raw_bytes, payload.fields
        )
        entry = self._ledger.record_attempt(origin, attempt, route.session_limit)
        started = time.monotonic()
        reply = client.send(payload, route.jev, route.key, max(deadline - started, _WORTHWHILE_SECONDS))
        milliseconds = round((time.monotonic() - started) * 1000)
        outcome = Outcome(
            reply.result,
            milliseconds,
            reply.status,
            reply.request_id,
            reply.model,
            reply.answers or None,
            **reply.usage,
        )
        # An attempt with no outcome reads as possibly delivered, which is still true.
        with suppress(LedgerError):
            self._ledger.record_outcome(origin, entry, outcome)
        return reply

    def _pause(self, route: Route) -> Pause:
        with self._lock:
            if len(self._pauses) > _MAX_ROUTES:
                self._pauses.clear()
            return self._pauses.setdefault((route.jev.base_url, route.key), Pause(self._clock))


def _stopped(so_far: Delivery, why: NotSent, problem: str) -> Delivery:
    return so_far if so_far.reply else Delivery(not_sent=why, problem=problem)
