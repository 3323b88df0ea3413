"""The `hook` process: one event from standard input to the service, and its reply to standard output."""

import os
import sys
import time

from gateway.service import wire

# Jev may take 20 seconds. The fallback then has its own time, and both fit into the timeout that `install` sets.
SERVICE_SECONDS = 27
# A service may be retiring, or be killed, while it is being asked.
ATTEMPTS = 3


def run_hook(home: str, agent: str) -> None:
    """Ends the process: with 0 and the agent's reply, or with 1 when the input is no event at all."""
    event = _read_event()
    reply = ask_service(home, agent, event) if 0 < len(event) <= wire.MAX_EVENT_BYTES else None
    if reply is None:
        from gateway.service.fallback import answer_alone

        reply = answer_alone(home, agent, _working_directory(), event)
    if reply is None:
        sys.exit("jev-gateway: expected one hook event on standard input, a JSON object with `hook_event_name`")
    sys.stdout.buffer.write(reply)
    sys.stdout.flush()
    # Tidying the interpreter takes a millisecond, and nothing is left open.
    os._exit(0)


def _working_directory() -> str:
    try:
        return os.getcwd()
    except OSError:
        return "/"


def _read_event() -> bytes:
    """One byte past the limit shows that it was passed. The rest is drained, or the agent's write would fail."""
    event = sys.stdin.buffer.read(wire.MAX_EVENT_BYTES + 1)
    while len(event) > wire.MAX_EVENT_BYTES and sys.stdin.buffer.read(1 << 20):
        pass
    return event


def ask_service(home: str, agent: str, event: bytes) -> bytes | None:
    """The reply, or None if the service gives none in time."""
    deadline = time.monotonic() + SERVICE_SECONDS
    for _ in range(ATTEMPTS):
        try:
            status, reply = _exchange(home, agent, event, deadline)
        except ConnectionError:
            continue
        except TimeoutError:
            from gateway.service.control import abandon

            abandon(home)
            break
        except Exception:  # Whatever it was, the agent needs an answer.
            break
        if status != wire.REPLACED:
            return reply if status == wire.ANSWERED else None
    return None


def _exchange(home: str, agent: str, event: bytes, deadline: float) -> tuple[bytes, bytes]:
    try:
        connection = wire.connect(home)
    except OSError:
        from gateway.service.control import start

        connection = start(home)
    try:
        caller = [os.fsencode(agent), os.fsencode(_working_directory()), b"%d" % os.getppid()]
        environment = [name + b"=" + value for name, value in os.environb.items()]
        wire.send_frame(connection, b"\0".join([b"hook", wire.code_stamp(), *caller, *environment]))
        wire.send_frame(connection, event)
        while (status := wire.receive(connection, 1)) == wire.WORKING:
            if time.monotonic() > deadline:
                raise TimeoutError
        return status, wire.receive(connection, wire.receive_length(connection))
    finally:
        connection.close()
