"""The ledger against what a server really received."""

import json
import subprocess
import sys
from collections import Counter

import pytest

from gateway import Call
from tests.standin import late, reset, status
from tests.support import ROOT


@pytest.fixture
def crowd(home, user_environ):
    command = [sys.executable, "-m", "tests.gateway.ledger.crowd", str(home.path)]
    return lambda *arguments: subprocess.run([*command, *map(str, arguments)], cwd=ROOT, env=user_environ, check=True)


def sent(rows):
    return Counter(row["body"].encode() for row in rows("show", "--json") if row["sent_bytes"])


def received(jev):
    return Counter(request.body for request in jev.requests)


def test_totals_equal_the_bytes_received_from_many_processes(crowd, jev, audit, rows):
    jev.replies.extend([status(529), reset])
    crowd(10, 15)
    sessions = rows("sessions", "--json")
    assert sum(row["requests"] for row in sessions) == len(jev.requests) == 152
    assert sum(row["sent_bytes"] for row in sessions) == len(jev.received)
    assert sent(rows) == received(jev)
    audit("verify")


def test_after_kill_9_nothing_was_received_without_a_record(crowd, jev, audit, rows):
    crowd(10, 1000, "kill")
    assert len(jev.requests) >= 10 and not received(jev) - sent(rows)
    never_arrived = sent(rows) - received(jev)
    uncertain = Counter(row["body"].encode() for row in rows("show", "--json") if row["result"] is None)
    assert never_arrived <= uncertain and uncertain.total() <= 10
    assert sum(row["sent_bytes"] for row in rows("sessions", "--json")) == len(b"".join(sent(rows).elements()))
    crowd(1, 1)
    audit("verify")


def test_a_time_out_counts_and_a_refused_connection_does_not(jev, set_policy, session, rows):
    set_policy(jev={"deadline_seconds": 0.5, "retries": 0})
    jev.replies.append(late(5))
    session.before(Call("bash", {"command": "make one"}, session.cwd))
    jev.close()
    session.before(Call("bash", {"command": "make two"}, session.cwd))
    assert [row["delivery"] for row in rows("show", "--json")] == ["possibly_delivered", "not_delivered"]
    assert [(row["requests"], row["sent_bytes"]) for row in rows("sessions", "--json")] == [(1, len(jev.received))]


@pytest.mark.parametrize(
    ("preset", "tighter"), [("bash-only", "local-only"), ("default", "bash-only"), ("evidence", "default")]
)
def test_each_preset_conforms_to_itself_and_to_nothing_tighter(set_policy, session, audit, jev, preset, tighter):
    set_policy(extends=preset)
    patch = "*** Begin Patch\n*** Update File: a.py\n-x\n+y\n*** Delete File: b.py\n*** End Patch"
    failing = Call("bash", {"command": "make", "workdir": "src"}, session.cwd, "Fix the build.")
    for tool, arguments in (("Write", {"path": "../out.txt", "content": "x"}), ("apply_patch", {"input": patch})):
        session.before(Call(tool, arguments, session.cwd, "Fix the build."))
    session.before(failing)
    session.after(failing, "error: no such target", is_error=True)
    assert f"None of {len(jev.requests)} requests" in audit("verify", "--policy", preset, "--strict")
    audit("verify", "--policy", tighter, status=1)


def test_an_erased_question_leaves_none_of_its_text(session, home, audit):
    question = {"type": "score", "instructions": "how marmalade is it", "criteria": ["no marmalade", "all marmalade"]}
    session.ask("about marmalade", {"q": question})
    assert "marmalade" in audit("show")
    audit("erase", "s1")
    assert not any(b"marmalade" in path.read_bytes() for path in home.path.glob("ledger*"))
    assert json.loads(audit("sessions", "--json"))["requests"] == 1
