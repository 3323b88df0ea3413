"""A hook's answer when the service gives none: the same checks in the hook's own process, or else a refusal."""

import multiprocessing
import os
from multiprocessing.connection import Connection
from pathlib import Path

from gateway.agents.events import Caller, Event, adapter_for, encode
from gateway.service import wire

FALLBACK_SECONDS = 28


def answer_alone(home: str, agent: str, cwd: str, data: bytes) -> bytes | None:
    """The reply, or None if this is no hook event at all."""
    caller = Caller(agent, cwd, os.getppid(), dict(os.environ))
    if len(data) > wire.MAX_EVENT_BYTES:
        return _refusal(Event.outline(caller, data), f"it is larger than {wire.MAX_EVENT_BYTES >> 20} MiB")
    try:
        event = Event.parse(caller, data)
    except (ValueError, RecursionError):
        return _refusal(Event.outline(caller, data), "it is not valid JSON, or is nested too deeply")
    try:
        return _in_a_fork(home, event)
    except (OSError, EOFError):
        return _refusal(event, "the checks failed, and the user should run `jev-gateway doctor`")


def _refusal(event: Event, cause: str) -> bytes | None:
    return encode(adapter_for(event.caller.agent).refuse(event, cause)) if event.name else None


def _in_a_fork(home: str, event: Event) -> bytes:
    """The hook has to reply even if the checks crash, hang or run out of memory."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=_check, args=(home, event, sender))
    child.start()
    sender.close()
    try:
        if not receiver.poll(FALLBACK_SECONDS):
            raise TimeoutError
        return receiver.recv_bytes()
    finally:
        child.kill()


def _check(home: str, event: Event, sender: Connection) -> None:
    # A traceback could quote the event, and anything printed would spoil the reply.
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    from gateway import Gateway
    from gateway.home import Home
    from gateway.service.sessions import Sessions

    sender.send_bytes(Sessions(Gateway(Home(Path(home))), serves_proxy=False).answer(event))
