"""The service's process: a thread for each connection, and a main thread that decides when to leave."""

import fcntl
import json
import os
import signal
import socket
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from gateway.agents.events import Caller, Event
from gateway.service import wire

if TYPE_CHECKING:
    from gateway.service.sessions import Sessions

# Long enough to span `/clear`, or two headless runs in a script.
LINGER_SECONDS = 10
LARGE_EVENT_BYTES = 1024 * 1024
_TICK_SECONDS = 1
_MAX_WORKERS = 256
_DRAIN_SECONDS = 25


class Server:
    def __init__(self, home: Path, listener: socket.socket, lock: int) -> None:
        self._home, self._listener, self._lock = home, listener, lock
        self._stamp, self._socket_id = wire.code_stamp(), self._socket_on_disk()
        self._workers = ThreadPoolExecutor(_MAX_WORKERS)
        self._sessions = self._workers.submit(self._load)
        self._replying: set[threading.Thread] = set()
        # Large events take turns: that bounds memory, and leaves small ones their share of the interpreter.
        self._large_event = threading.Lock()
        self._state = threading.Lock()
        self._retired = False
        self._last_busy = time.monotonic()
        self.leaving = threading.Event()

    def run(self) -> None:
        threading.Thread(target=self._accept, daemon=True).start()
        while not self.leaving.wait(_TICK_SECONDS) and self._is_wanted():
            pass
        self._retire()
        deadline = time.monotonic() + _DRAIN_SECONDS
        while self._replying and time.monotonic() < deadline:
            time.sleep(0.01)

    def _load(self) -> "Sessions":
        from gateway import Gateway
        from gateway.home import Home
        from gateway.service.sessions import Sessions

        gateway = Gateway(Home(self._home))
        self._workers.submit(gateway.warm_up)
        return Sessions(gateway, serves_proxy=True)

    def _live_sessions(self) -> int:
        loaded = self._sessions.done() and not self._sessions.exception()
        return self._sessions.result().sweep() if loaded else 0

    def _is_wanted(self) -> bool:
        if self._sessions.done() and self._sessions.exception():  # as in the middle of an upgrade
            return False
        if self._live_sessions() or self._replying:
            self._last_busy = time.monotonic()
        return self._socket_on_disk() == self._socket_id and time.monotonic() - self._last_busy < LINGER_SECONDS

    def _socket_on_disk(self) -> tuple[int, int] | None:
        try:
            found = (self._home / wire.SOCKET_NAME).stat()
        except OSError:
            return None
        return found.st_ino, found.st_mtime_ns

    def _retire(self) -> None:
        """Make way for a successor. Calls in hand are still answered."""
        with self._state:
            if not self._retired:
                self._retired = True
                if self._socket_on_disk() == self._socket_id:
                    with suppress(OSError):
                        (self._home / wire.SOCKET_NAME).unlink()
                fcntl.flock(self._lock, fcntl.LOCK_UN)
        self.leaving.set()

    def _accept(self) -> None:
        while True:
            try:
                connection, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=(connection,), daemon=True).start()
            except (OSError, RuntimeError):  # out of descriptors or threads, until some calls finish
                time.sleep(0.1)

    def _serve(self, connection: socket.socket) -> None:
        connection.settimeout(wire.SILENCE_SECONDS)
        self._replying.add(threading.current_thread())
        with connection, suppress(OSError):
            try:
                verb, *fields = wire.receive(connection, wire.receive_length(connection)).split(b"\0")
                if verb != b"stop":
                    status, reply = self._hook(connection, fields) if verb == b"hook" else self._status()
                    connection.sendall(status)
                    wire.send_frame(connection, reply)
                    return
            finally:
                self._replying.discard(threading.current_thread())
            self._retire()
            while True:  # the end of the process closes the connection, which tells `stop` that it is over
                connection.sendall(wire.WORKING)
                time.sleep(_TICK_SECONDS)

    def _status(self) -> tuple[bytes, bytes]:
        return wire.ANSWERED, json.dumps({"pid": os.getpid(), "sessions": self._live_sessions()}).encode()

    def _hook(self, connection: socket.socket, fields: list[bytes]) -> tuple[bytes, bytes]:
        if fields[0] != self._stamp:
            self._retire()
            return wire.REPLACED, b""
        agent, cwd, parent, *variables = map(os.fsdecode, fields[1:])
        caller = Caller(agent, cwd, int(parent), dict(variable.partition("=")[::2] for variable in variables))
        work = self._workers.submit(self._answer, caller, wire.receive(connection, wire.receive_length(connection)))
        while not wait([work], _TICK_SECONDS).done:
            connection.sendall(wire.WORKING)
        return (wire.FAILED, b"") if work.exception() else (wire.ANSWERED, work.result())

    def _answer(self, caller: Caller, event: bytes) -> bytes:
        turn: AbstractContextManager[object] = self._large_event if len(event) > LARGE_EVENT_BYTES else nullcontext()
        with turn:
            return self._sessions.result().answer(Event.parse(caller, event))


def main() -> None:
    home, listener, lock = sys.argv[1:]
    # By default a thread that is scanning a large output keeps the others waiting 5 ms at each of their system calls.
    sys.setswitchinterval(0.0005)
    server = Server(Path(home), socket.socket(fileno=int(listener)), int(lock))
    signal.signal(signal.SIGTERM, lambda *_: server.leaving.set())
    try:
        server.run()
    finally:
        os._exit(0)  # without waiting for a worker that has hung
