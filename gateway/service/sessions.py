"""The agent sessions that are live, each with its conversation and its own address on the proxy."""

import os
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from gateway import Gateway, Session
from gateway.agents.conversation import Conversation
from gateway.agents.events import Event, adapter_for, encode

# Forgetting a live session costs little: its next event starts it again.
MAX_SESSIONS = 200
IDLE_SECONDS = 4 * 3600
UNWATCHED_IDLE_SECONDS = 600


@dataclass
class _Live:
    conversation: Conversation
    token: str
    parent: int = 0
    # A parent that has started two hooks is the agent itself, and not a shell in between.
    parent_is_agent: bool = False
    seen: float = 0

    def is_over(self, now: float) -> bool:
        if _is_running(self.parent):
            return now - self.seen > IDLE_SECONDS
        return self.parent_is_agent or now - self.seen > UNWATCHED_IDLE_SECONDS


class Sessions:
    def __init__(self, gateway: Gateway, *, serves_proxy: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self._gateway, self._serves_proxy, self._clock = gateway, serves_proxy, clock
        # By agent and session id, the longest unused first.
        self._live: dict[tuple[str, str], _Live] = {}
        self._lock = threading.Lock()
        self._proxy_lock = threading.Lock()
        self._proxy_port = 0

    def answer(self, event: Event) -> bytes:
        conversation = self._join(event)
        reply = adapter_for(event.caller.agent).answer(event, conversation)
        if conversation.ended:
            with self._lock:
                self._end((event.caller.agent, event.session_id))
        return encode(reply)

    def sweep(self) -> int:
        """End the sessions whose agent has gone without a word, and count the rest."""
        with self._lock:
            for key in [key for key, live in self._live.items() if live.is_over(self._clock())]:
                self._end(key)
            return len(self._live)

    def _join(self, event: Event) -> Conversation:
        caller = event.caller
        key = (caller.agent, event.session_id)
        with self._lock:
            session = self._gateway.session(event.session_id, agent=caller.agent, cwd=event.cwd, environ=caller.environ)
            if (live := self._live.pop(key, None)) is None:
                token = secrets.token_urlsafe(24)
                live = _Live(Conversation(session, partial(self._proxy_url, token)), token)
            live.parent_is_agent, live.parent, live.seen = live.parent == caller.parent, caller.parent, self._clock()
            self._live[key] = live
            if len(self._live) > MAX_SESSIONS:
                self._end(next(iter(self._live)))
        return live.conversation

    def _end(self, key: tuple[str, str]) -> None:
        if self._live.pop(key, None):
            self._gateway.end_session(key[1], agent=key[0])

    def _proxy_url(self, token: str) -> str | None:
        if not self._serves_proxy:
            return None
        with self._proxy_lock, suppress(OSError):
            if not self._proxy_port:
                from gateway.proxy import start_proxy

                self._proxy_port = start_proxy(self._session_for).port
        return f"http://127.0.0.1:{self._proxy_port}/{token}/v1" if self._proxy_port else None

    def _session_for(self, token: str) -> Session | None:
        with self._lock:
            known = (
                live for live in self._live.values() if secrets.compare_digest(live.token.encode(), token.encode())
            )
            return next((live.conversation.session for live in known), None)


def _is_running(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError:
        return False
    return pid > 1
