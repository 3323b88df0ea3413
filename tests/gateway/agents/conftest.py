import json

import pytest

from gateway import Gateway
from gateway.agents.events import Caller, Event
from gateway.home import Home
from gateway.service.sessions import Sessions
from tests.agents.user import user

__all__ = ["user"]


@pytest.fixture
def send(user):
    """Puts one event to an adapter, with no process in between, and returns the reply."""
    with Gateway(Home(user.gateway_home)) as gateway:
        sessions = Sessions(gateway, serves_proxy=False)

        def send(agent, name, environ=None, **fields):
            caller = Caller(agent, str(user.project), 1, user.environ | (environ or {}))
            event = Event(caller, {"hook_event_name": name, "session_id": "s1", **fields})
            return json.loads(sessions.answer(event) or "{}")

        yield send
