"""What a hook and the service say to each other.

A request is two frames: a header of NUL-separated fields, and the agent's event. The service sends `WORKING` once a
second, then a status byte and one frame. `REPLACED` and the stamp's place in the header must never change: they are
how a new hook retires an old service.
"""

import _socket
import os

TYPE_CHECKING = False  # importing `typing` would take longer than the rest of a hook
if TYPE_CHECKING:
    from collections.abc import Callable

SOCKET_NAME = "service.sock"
LOCK_NAME = "service.lock"
MAX_EVENT_BYTES = 32 * 1024 * 1024
SILENCE_SECONDS = 5

WORKING = b"."
ANSWERED = b"0"
FAILED = b"F"
REPLACED = b"U"

_LENGTH_BYTES = 4
_LONGEST_SOCKET_PATH = 100


def code_stamp() -> bytes:
    """Differs between two installations, and after an upgrade."""
    found = os.stat(__file__)
    return b"%d:%d" % (found.st_ino, found.st_mtime_ns)


def at_socket(home: str, act: "Callable[[str], None]") -> None:
    """Bind or connect. A socket's address is short, so a deep home is entered first."""
    path = os.path.join(home, SOCKET_NAME)
    if len(os.fsencode(path)) <= _LONGEST_SOCKET_PATH:
        act(path)
        return
    here = os.open(".", getattr(os, "O_PATH", os.O_RDONLY))
    try:
        os.chdir(home)
        act(SOCKET_NAME)
    finally:
        os.fchdir(here)
        os.close(here)


def connect(home: str) -> _socket.socket:
    """Raises OSError unless a service of this user's is listening."""
    if os.stat(os.path.join(home, SOCKET_NAME)).st_uid != os.geteuid():
        raise PermissionError("the socket belongs to another user")
    connection = _socket.socket(_socket.AF_UNIX)
    connection.settimeout(SILENCE_SECONDS)
    try:
        at_socket(home, connection.connect)
    except OSError:
        connection.close()
        raise
    return connection


def send_frame(connection: _socket.socket, data: bytes) -> None:
    connection.sendall(len(data).to_bytes(_LENGTH_BYTES))
    if data:
        connection.sendall(data)


def receive_length(connection: _socket.socket) -> int:
    return int.from_bytes(receive(connection, _LENGTH_BYTES))


def receive(connection: _socket.socket, size: int) -> bytes:
    pieces = []
    while size:
        piece = connection.recv(min(size, 1 << 18))
        if not piece:
            raise ConnectionResetError("closed early")
        pieces.append(piece)
        size -= len(piece)
    return b"".join(pieces)
