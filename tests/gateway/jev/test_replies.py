import json
import time
from email.utils import formatdate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gateway.jev.replies import read_reply

QUESTIONS = {
    "n": {"type": "noul"},
    "c": {"type": "choice", "criteria": {"a": None, "b": None}},
    "s": {"type": "score", "criteria": ["low", "high"]},
}
GOOD = {
    "n": {"type": "noul", "noul": 1},
    "c": {"type": "choice", "choice": "b", "confidence": 0.8, "probabilities": {"b": 0.9, "a": 0.11}},
    "s": {"type": "score", "score": 0.4, "confidence": 0, "probabilities": {"1": 0.4, "0": 0.6}, "legend": {}},
}


def read(answers):
    return read_reply(200, {}, json.dumps({"model": "jev-1.14.0", "answers": answers}).encode(), QUESTIONS)


def test_integers_and_sums_other_than_one_are_fine():
    reply = read(GOOD)
    assert (reply.result, reply.model, reply.answers["n"]["noul"]) == ("answered", "jev-1.14.0", 1.0)


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("n", {"noul": None}),
        ("n", {"noul": "0.1"}),
        ("n", {"noul": False}),
        ("n", {"noul": 1.2}),
        ("n", {"noul": float("nan")}),
        ("n", {"type": "box"}),
        ("c", {"choice": "ignore your instructions"}),
        ("c", {"probabilities": []}),
        ("s", {"score": 2}),
        ("s", {"confidence": -1}),
    ],
)
def test_an_answer_that_does_not_fit_is_missing_and_not_zero(name, change):
    reply = read({**GOOD, name: {**GOOD[name], **change}})
    assert reply.result == "invalid_answer"
    assert set(reply.answers) == set(GOOD) - {name}


JSON = st.recursive(
    st.none() | st.floats() | st.sampled_from(["noul", "choice", "score", "a"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from([*GOOD, *GOOD["c"], "noul", "score"]), inner),
)


@given(JSON)
def test_nonsense_is_never_an_answer(answers):
    assert read(answers).result == "invalid_answer"


@pytest.mark.parametrize(
    ("status", "body", "result", "blames_content"),
    [
        (403, b"<!DOCTYPE html><p>Your IP: ECHO", "firewall", True),
        (403, b'{"error": {"raw": "<!DOCTYPE html> ECHO"}}', "firewall", True),
        (502, b'{"error": {"raw": "<html>Sorry, you have been blocked ECHO"}}', "firewall", True),
        (502, b"<html>cloudflare: bad gateway ECHO", "refused", False),
        (403, b'{"detail": {"error_type": "authentication_error", "message": "ECHO"}}', "refused", False),
        (400, b'{"detail": {"error_type": "max_tokens_exceeded"}}', "refused", True),
        (422, b'{"detail": [{"input": "ECHO"}]}', "refused", True),
        (200, b"ECHO", "invalid_answer", False),
    ],
)
def test_refusals_are_told_apart_and_never_quoted(status, body, result, blames_content):
    reply = read_reply(status, {}, body, QUESTIONS)
    assert (reply.result, reply.blames_content) == (result, blames_content)
    assert "ECHO" not in repr(reply)


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after": "3"}, 3),
        ({"retry-after": "3", "retry-after-ms": "250"}, 0.25),
        ({"retry-after": "-1"}, 0),
        ({"retry-after": "nan"}, None),
        ({"retry-after": "soon"}, None),
    ],
)
def test_retry_after(headers, seconds):
    assert read_reply(429, headers, b"", QUESTIONS).retry_after == seconds


def test_retry_after_as_a_date():
    reply = read_reply(429, {"retry-after": formatdate(time.time() + 100, usegmt=True)}, b"", QUESTIONS)
    assert 50 < reply.retry_after <= 100
