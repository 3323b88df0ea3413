import os
import subprocess

import pytest

from gateway import Gateway
from gateway.agents.events import Caller, Event
from gateway.service.sessions import IDLE_SECONDS, MAX_SESSIONS, UNWATCHED_IDLE_SECONDS, Sessions


class Agents:
    def __init__(self, user):
        self.now, self._user = 0, user
        self.sessions = Sessions(Gateway(user.gateway_home, record=False), serves_proxy=False, clock=lambda: self.now)

    def event(self, parent, session="s1"):
        caller = Caller("codex", str(self._user.project), parent, {})
        self.sessions.answer(Event(caller, {"hook_event_name": "SessionStart", "session_id": session}))


def ended_process():
    with subprocess.Popen(["true"]) as process:
        return process.pid


@pytest.mark.parametrize(
    ("parents", "seconds"),
    [
        (lambda: [ended_process()] * 2, 0),
        (lambda: [ended_process(), ended_process()], UNWATCHED_IDLE_SECONDS),
        (lambda: [os.getpid()] * 2, IDLE_SECONDS),
    ],
    ids=["the agent has gone", "each hook had a shell of its own", "the agent is idle"],
)
def test_a_session_that_never_says_goodbye_ends(user, parents, seconds):
    agents = Agents(user)
    for parent in parents():
        agents.event(parent)

    agents.now = seconds
    assert agents.sessions.sweep() == (1 if seconds else 0)
    agents.now += 1
    assert agents.sessions.sweep() == 0


def test_the_number_of_sessions_is_bounded(user):
    agents = Agents(user)
    for number in range(MAX_SESSIONS + 5):
        agents.event(os.getpid(), f"s{number}")

    assert agents.sessions.sweep() == MAX_SESSIONS
