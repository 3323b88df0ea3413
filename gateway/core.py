"""What all agent sessions share."""

import os
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

import redactors
from gateway.approvals import Approvals
from gateway.calls import Call
from gateway.home import KEY_BYTES, Home, fingerprint
from gateway.in_force import Policies
from gateway.ledger import Ledger
from gateway.ledger.records import LedgerError
from gateway.outbound import Outbound
from gateway.session import Session
from policies import LoadedPolicy, Policy

if TYPE_CHECKING:
    import httpx

_RETENTION_EVERY_SECONDS = 600


class Gateway:
    """Safe to share between threads.

    `offline` sends nothing. Without `record` nothing is written, and so nothing is sent either. Without `live` the
    calls are not about to run, so the user's approvals are neither asked for nor used up.
    """

    def __init__(
        self,
        home: Home | str | Path | None = None,
        *,
        offline: bool = False,
        record: bool = True,
        live: bool = True,
        preset: str | None = None,
        adjust: Callable[[Policy], Policy] | None = None,
        transport: "httpx.AsyncBaseTransport | None" = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.home = home if isinstance(home, Home) else Home.locate(home)
        self.offline, self.record, self.live, self.clock = offline or not record, record, live and record, clock
        self.ledger = Ledger(self.home, clock)
        self.outbound = Outbound(self.ledger, transport, clock)
        self.policies = Policies(self.home.policy_file, self.fingerprint, preset, adjust)
        self.approvals = Approvals(self.home)
        self._sessions: dict[tuple[str, str], Session] = {}
        self._retained_at = float("-inf")
        self._lock = threading.Lock()
        redactors.warm_up(self.home.cache)

    def session(
        self, id: str, *, agent: str = "api", cwd: str | Path | None = None, environ: Mapping[str, str] | None = None
    ) -> Session:
        """The same session for the same id. It stays under the policy of the directory that it starts in."""
        with self._lock:
            session = self._sessions.get((agent, id))
            if session is None:
                session = self._sessions[agent, id] = Session(self, agent, id, os.path.abspath(cwd or "."))
        if environ is not None:
            session.environ = dict(environ)
        return session

    def end_session(self, id: str, *, agent: str = "api") -> None:
        """Forget the session's known values and task."""
        with self._lock:
            self._sessions.pop((agent, id), None)

    def warm_up(self) -> None:
        """Load the detectors and the HTTP client now, rather than during the first call."""
        from redactors import personal

        personal.warm_up()
        rehearsal = Gateway(self.home, record=False, preset="default").session("warm-up", cwd="/", environ={})
        task = "Build the report."
        rehearsal.before(Call("bash", {"command": "make -j2 report"}, "/", task))
        if not self.offline:
            self.outbound.client()

    def fingerprint(self, value: str) -> str:
        return fingerprint(self._key, value)

    def apply_retention(self, loaded: LoadedPolicy) -> None:
        """Erasing cannot be undone, so a policy with a fault erases nothing."""
        days = loaded.policy.ledger.retention_days
        if days and self.record and not loaded.errors and self.clock() - self._retained_at > _RETENTION_EVERY_SECONDS:
            self._retained_at = self.clock()
            with suppress(LedgerError):
                self.ledger.apply_retention(days)

    def close(self) -> None:
        self.outbound.close()
        self.ledger.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @cached_property
    def _key(self) -> bytes:
        # Masking goes on when the home folder cannot be used; the ledger reports that fault.
        with suppress(OSError):
            if self.record or self.home.key_file.exists():
                return self.home.key
        return os.urandom(KEY_BYTES)
