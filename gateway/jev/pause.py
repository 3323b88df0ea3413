"""Leaving a dead endpoint alone for a while, so that it does not cost every call its deadline."""

import threading
from collections.abc import Callable

from gateway.jev.replies import Reply

PAUSE_SECONDS = 30
LONGEST_PAUSE_SECONDS = 300
# A time-out is worth two strikes, since it costs the whole deadline.
_STRIKES = 3


class Pause:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._strikes = 0
        self._until = 0.0
        self._lock = threading.Lock()

    def admits(self) -> bool:
        """When a pause ends, one request finds out whether the outage has."""
        with self._lock:
            if self._clock() < self._until:
                return False
            if self._strikes >= _STRIKES:
                self._until = self._clock() + PAUSE_SECONDS
            return True

    def note(self, reply: Reply) -> None:
        with self._lock:
            if not reply.is_outage:
                self._strikes, self._until = 0, 0.0
                return
            self._strikes += 2 if reply.result == "timeout" else 1
            wait = max(PAUSE_SECONDS if self._strikes >= _STRIKES else 0, reply.retry_after or 0)
            self._until = self._clock() + min(wait, LONGEST_PAUSE_SECONDS)
