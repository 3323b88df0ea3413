"""One check of one call: where it happens, under which policy, and its way to Jev and to the ledger."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace

from gateway.jev.cache import Cache
from gateway.ledger import Ledger
from gateway.ledger.records import LedgerError, Origin
from gateway.outbound import Delivery, Outbound, Route
from gateway.payload import Draft, Payload
from gateway.project import Place
from gateway.results import Request
from policies import LoadedPolicy, Policy
from redactors import RedactionError, Redactor


@dataclass
class Check:
    cwd: str
    place: Place
    loaded: LoadedPolicy
    origin: Origin
    redactor: Redactor
    # Where requests go, or why none may.
    route: Route | Delivery
    outbound: Outbound
    cache: Cache[Delivery]
    ledger: Ledger | None
    notices: list[str] = field(default_factory=list)
    # What left, or would have.
    payload: Payload | None = None

    @property
    def policy(self) -> Policy:
        return self.loaded.policy

    def request(self, delivery: Delivery) -> Request | None:
        if (payload := self.payload) is None:
            return None
        return Request(
            payload.state, len(payload.body), payload.raw_bytes, payload.fields, delivery.sent_bytes, delivery.not_sent
        )

    def send(self, compose: Callable[[Draft], Payload | None], context: Hashable = None) -> Delivery | None:
        """Redact, record, send: the only way out. None if there was nothing to send.

        An answer is used again only if there is a `context`, and it is the same.
        """
        if self.loaded.errors:
            return Delivery(not_sent="broken_policy", problem="the policy has errors; see `jev-gateway policy check`")
        try:
            payload = self.payload = compose(Draft(self.redactor, self.cwd, self.policy.budgets.request))
        except RedactionError as error:
            return Delivery(not_sent="redaction_failed", problem=str(error))
        route = self.route
        if payload is None:
            return None
        if isinstance(route, Delivery):
            return route
        if context is None:
            return self.outbound.deliver(payload, self.origin, route)
        delivery, is_shared = self.cache.get(
            (payload.body, context, self.place.cwd, self.origin.policy),
            self.policy.jev.cache_seconds,
            lambda: self.outbound.deliver(payload, self.origin, route),
        )
        return replace(delivery, not_sent=delivery.not_sent or "cached", sent_bytes=0) if is_shared else delivery

    def record(self, write: Callable[[Ledger, Origin], None]) -> None:
        """For entries about what stayed here. Losing one is reported, but does not stop the check."""
        try:
            if self.ledger:
                write(self.ledger, self.origin)
        except LedgerError as error:
            self.notices.append(str(error))

    def record_choice(self, about: str, allowed: bool) -> None:
        """The user's word on an earlier check."""
        self.record(lambda ledger, origin: ledger.record_choice(replace(origin, call=about), allowed))
