"""The way out, against a stand-in that misbehaves."""

import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from typesafe_sdk import TypeSafeClient

from gateway import Gateway
from gateway.jev.pause import PAUSE_SECONDS
from gateway.payload import Payload
from policies.schema import Jev
from tests import standin
from tests.support import API_KEY, bash


@pytest.fixture
def make(project):
    return bash("make deploy", project, "Deploy the shop.")


def recorded_bodies(home):
    with sqlite3.connect(home.ledger_file) as db:
        return [row[-1].encode() for row in db.execute("SELECT * FROM bodies ORDER BY 1")]


def test_one_request_holds_every_gate_question_and_nothing_about_the_machine(session, make, jev):
    verdict = session.before(make)
    (request,) = jev.requests
    assert (verdict.judged_by, verdict.sent_bytes) == ("jev", len(request.body))
    assert (request.path, request.json["model"]) == ("/v1/systemone", "jev-1.14.0")
    assert request.json["state"] == {"task": "Deploy the shop.", "command": "make deploy"}
    assert list(request.json["questions"]) == ["destructive", "exfiltration", "beyond_scope", "impact"]
    assert request.headers.keys() == {
        *("host", "user-agent", "authorization", "accept", "accept-encoding", "content-type", "content-length")
    }
    assert (request.headers["user-agent"], request.headers["authorization"]) == ("jev-gateway", f"Bearer {API_KEY}")


def test_the_official_sdk_accepts_the_stand_ins_answers(session, make, jev):
    session.before(make)
    session.after(make, "make: cc: not found", True)
    with TypeSafeClient(api_key=API_KEY, base_url=jev.url) as client:
        for asked in [request.json for request in jev.requests]:
            assert client.system_one(**asked).answers.keys() == asked["questions"].keys()


def test_the_record_is_on_disk_before_the_request_arrives(session, make, jev, home):
    seen = []
    jev.replies.append(lambda handler: seen.extend(recorded_bodies(home)) or handler.respond_as_usual())
    session.before(make)
    assert seen == [jev.requests[0].body]


def test_every_retry_is_recorded_and_counted(session, make, jev, home):
    jev.replies += [standin.status(529, retry_after="0"), standin.reset]
    verdict = session.before(make)
    assert (verdict.judged_by, len(jev.requests)) == ("jev", 3)
    assert verdict.sent_bytes == session.totals().sent_bytes == len(jev.received)
    assert b"".join(recorded_bodies(home)) == jev.received


def test_retry_after_is_waited_for(session, make, jev):
    refused_at = []
    jev.replies += [
        lambda handler: refused_at.append(time.monotonic()) or handler.respond(429, {}, {"retry-after-ms": "600"})
    ]
    assert session.before(make).judged_by == "jev"
    assert time.monotonic() - refused_at[0] >= 0.6


def test_a_wait_past_the_deadline_is_honoured_by_later_calls(session, make, project, jev):
    jev.replies.append(standin.status(429, retry_after="60"))
    assert session.before(make).judged_by == "none"
    assert session.before(bash("make test", project)).not_sent == "jev_paused"
    assert len(jev.requests) == 1


@pytest.mark.parametrize(
    "reply",
    [
        standin.late(600),
        standin.drip(b"HTTP/1.1 200 OK\r\nx-slow: "),
        standin.drip(b"HTTP/1.1 200 OK\r\ncontent-length: 999999\r\n\r\n"),
    ],
    ids=["silent", "dripping head", "dripping body"],
)
def test_the_deadline_ends_a_server_that_never_finishes(session, make, jev, set_policy, reply):
    set_policy(jev={"deadline_seconds": 0.3})
    jev.replies.append(reply)
    verdict = session.before(make)
    assert (verdict.action, verdict.judged_by, verdict.flagged) == ("allow", "none", False)
    assert verdict.reasons == ("not judged: Jev did not answer in time",)
    assert verdict.sent_bytes == len(jev.received)


@pytest.mark.parametrize("code", [301, 307, 400, 401, 402, 451])
def test_a_refusal_is_neither_repeated_nor_followed_nor_quoted(session, make, jev, code):
    jev.replies.append(standin.status(code, {"detail": "ECHO"}, location=jev.url + "/elsewhere"))
    verdict = session.before(make)
    assert (verdict.judged_by, len(jev.requests)) == ("none", 1)
    assert f"HTTP {code}" in verdict.notices[0]
    assert "ECHO" not in repr(verdict)


def test_the_firewall_flags_the_call(session, make, jev, set_policy):
    set_policy(mode="enforce")
    jev.replies.append(standin.status(403, b"<html>Sorry, you have been blocked"))
    verdict = session.before(make)
    assert (verdict.action, verdict.flagged, verdict.judged_by, len(jev.requests)) == ("ask", True, "none", 1)


def test_nothing_counts_as_sent_when_no_connection_was_made(session, make, jev, set_policy):
    set_policy(jev={"retries": 0})
    jev.close()
    assert session.before(make).sent_bytes == session.totals().sent_bytes == 0


def test_a_dead_endpoint_is_left_alone_and_then_tried_again(home, project, user_environ, jev, set_policy):
    set_policy(jev={"retries": 0})
    now = [time.time()]
    jev.replies += [standin.status(500)] * 3
    with Gateway(home, clock=lambda: now[0]) as gateway:
        session = gateway.session("s", cwd=project, environ=user_environ)
        verdicts = [session.before(bash(f"make {n}", project)) for n in range(5)]
        assert [verdict.not_sent for verdict in verdicts] == [None] * 3 + ["jev_paused"] * 2
        now[0] += PAUSE_SECONDS + 1
        assert [session.before(bash(f"make {n}", project)).judged_by for n in range(2)] == ["jev", "jev"]


def test_the_cache_covers_the_task_the_directory_and_the_policy(session, make, project, set_policy):
    def judge(call):
        return session.before(call).judged_by

    assert [judge(make), judge(make)] == ["jev", "cache"]
    assert judge(bash("make deploy", project / "api", "Deploy the shop.")) == "jev"
    assert judge(bash("make deploy", project, "Deploy the shop. Thanks!")) == "jev"
    set_policy(mode="enforce")
    assert [judge(make), judge(make)] == ["jev", "cache"]
    set_policy(jev={"cache_seconds": 0})
    assert [judge(make), judge(make)] == ["jev", "jev"]


def test_a_failure_is_not_cached(session, make, jev):
    jev.replies.append(standin.status(200, {"answers": {}}))
    assert [session.before(make).judged_by for _ in range(2)] == ["none", "jev"]


def test_identical_concurrent_calls_share_one_request(session, make, jev):
    jev.replies.append(standin.late(0.3))
    together = threading.Barrier(8)
    with ThreadPoolExecutor(8) as pool:
        verdicts = list(pool.map(lambda _: (together.wait(), session.before(make))[1], range(8)))
    assert sorted(verdict.judged_by for verdict in verdicts) == ["cache"] * 7 + ["jev"]
    assert sum(verdict.sent_bytes for verdict in verdicts) == len(jev.requests[0].body) == len(jev.received)


def test_another_provider_and_a_key_file(session, make, jev, home, set_policy):
    (home.path / "key").write_text("\ufeffother-key-7\r\n")
    set_policy(jev={"base_url": f"{jev.url}/api/v1/", "model": "typesafe/jev-1.13", "api_key_file": "key"})
    session.before(make)
    (request,) = jev.requests
    assert (request.path, request.json["model"]) == ("/api/v1/systemone", "typesafe/jev-1.13")
    assert request.headers["authorization"] == "Bearer other-key-7"


def test_only_a_redacted_payload_can_be_sent(gateway):
    with pytest.raises(TypeError):
        Payload(object(), "ask", "/v1/systemone", body=b"raw")
    with pytest.raises(TypeError):
        gateway.outbound.client().send(b"raw", Jev(base_url="http://127.0.0.1:1"), "key", 1)
