"""Starting, asking after and stopping the service. Whoever holds the lock owns the socket's name."""

import _socket
import fcntl
import json
import os
import signal
import subprocess
import time
from contextlib import closing, suppress

from gateway.launch import isolated_python
from gateway.service import wire

_POLL_SECONDS = 0.01
_BACKLOG = 512
# glibc would keep an arena for each thread, and keep the memory of every large output it has seen.
_ENVIRONMENT = {"PATH": os.defpath, "MALLOC_ARENA_MAX": "2", "MALLOC_MMAP_THRESHOLD_": "1048576"}


def start(home: str) -> _socket.socket:
    """A connection to the service, which is started unless another hook got there first. Raises OSError."""
    os.makedirs(home, mode=0o700, exist_ok=True)
    deadline = time.monotonic() + wire.SILENCE_SECONDS
    with closing(_Lock(home)) as lock:
        while time.monotonic() < deadline:
            if lock.take():
                return _spawn(home, lock.descriptor)
            with suppress(OSError):
                return wire.connect(home)
            time.sleep(_POLL_SECONDS)
    raise TimeoutError("the service holds its lock but does not listen")


def abandon(home: str) -> None:
    """Make way for a successor to a service that has hung. If that one ever wakes, it leaves."""
    lock = os.path.join(home, wire.LOCK_NAME)
    with suppress(OSError):
        # A younger service is already the successor.
        if time.time() - os.stat(lock).st_mtime >= wire.SILENCE_SECONDS:
            os.unlink(lock)
            os.unlink(os.path.join(home, wire.SOCKET_NAME))


def status(home: str) -> dict[str, int] | None:
    """The service's `pid` and its number of `sessions`, or None if it does not answer."""
    try:
        with closing(_request(home, b"status")) as connection:
            wire.receive(connection, 1)
            return dict(json.loads(wire.receive(connection, wire.receive_length(connection))))
    except OSError:
        return None


def stop(home: str) -> bool:
    """Whether there was a service to stop. It finishes the calls in hand; one that has hung is killed."""
    if not os.path.isfile(os.path.join(home, wire.LOCK_NAME)):
        return False
    with closing(_Lock(home)) as lock:
        if lock.take():
            return False
        try:
            with closing(_request(home, b"stop")) as connection:
                while connection.recv(1):
                    pass
        except OSError:
            if not lock.take() and (pid := os.pread(lock.descriptor, 20, 0)).isdigit():
                with suppress(ProcessLookupError):
                    os.kill(int(pid), signal.SIGKILL)
    return True


def _request(home: str, verb: bytes) -> _socket.socket:
    connection = wire.connect(home)
    wire.send_frame(connection, verb)
    return connection


def _spawn(home: str, lock: int) -> _socket.socket:
    """The socket is bound here, so that hooks queue while the service loads and learn at once if it dies."""
    path = os.path.join(home, wire.SOCKET_NAME)
    with suppress(FileNotFoundError):
        os.unlink(path)
    os.ftruncate(lock, 0)
    with closing(_socket.socket(_socket.AF_UNIX)) as listener:
        wire.at_socket(home, listener.bind)
        os.chmod(path, 0o600)
        listener.listen(_BACKLOG)
        descriptors = (listener.fileno(), lock)
        service = subprocess.Popen(
            [*isolated_python("gateway.service.server"), home, *map(str, descriptors)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=descriptors,
            cwd="/",
            env={**_ENVIRONMENT, "HOME": os.path.expanduser("~")},
            umask=0o077,
            start_new_session=True,
        )
        with suppress(OSError):  # a full disk
            os.pwrite(lock, b"%d" % service.pid, 0)
        return wire.connect(home)


class _Lock:
    def __init__(self, home: str) -> None:
        self.descriptor = os.open(os.path.join(home, wire.LOCK_NAME), os.O_RDWR | os.O_CREAT, 0o600)

    def take(self) -> bool:
        try:
            fcntl.flock(self.descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def close(self) -> None:
        os.close(self.descriptor)
