import base64
import json
import socket
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fixtures.secret_cases import BATCHES, ENCODINGS, cases
from redactors import PLACEHOLDER, Audience, Redactor
from redactors.secrets import library
from tests.redactors.support import for_agent, made, survives

TEXTS = [case.text for batch in BATCHES for case in cases(batch, seed=3, per_template=1)]

LAYERS = ["base64", "base64url", "percent", "json", "unicode"]

audiences = st.sampled_from(Audience)
tokens = st.builds(made, st.sampled_from(["github", "gitlab", "stripe", "jwt"]), st.integers(0, 10_000))
passwords = st.builds(made, st.sampled_from(["sym", "token", "hex32"]), st.integers(0, 10_000))
noise = st.text(st.characters() | st.sampled_from("\0\ud800\x1b\r\n\\%&\"'`=:/.-_ 日é"), max_size=30)
surroundings = noise | st.sampled_from(TEXTS)


@given(surroundings, tokens, surroundings, audiences)
@settings(max_examples=300)
def test_a_token_survives_no_surroundings(before, token, after, audience):
    assert not survives(token[-20:], Redactor().redact(before + token + after, audience))


@given(surroundings, passwords, surroundings, audiences)
@settings(max_examples=200)
def test_a_named_password_survives_no_neighbouring_lines(before, password, after, audience):
    assert not survives(password, Redactor().redact(f"{before}\nDB_PASSWORD={password}\n{after}", audience))


@given(tokens, st.integers(0, 120), st.integers(0, 120), audiences)
def test_a_token_survives_no_cut(token, start, end, audience):
    assert not survives(token[-20:], Redactor().scan(f"日本 sent {token} twice", audience).show(start, end))


@given(tokens, st.sampled_from([*LAYERS, "hex"]), st.lists(st.sampled_from(LAYERS), max_size=2))
@settings(max_examples=200)
def test_a_token_survives_no_encoding(token, first, outer):
    encoded = f"use={token}"
    for encoding in (first, *outer):
        encoded = ENCODINGS[encoding](encoded)
    left = PLACEHOLDER.sub("", for_agent(f"got {encoded} back"))
    assert len(left) <= len("got  back") + len(encoded) / 3  # What `use=` became may stay.


@given(passwords, st.text("abc: \n", max_size=5), st.sampled_from(["base64", "hex", "percent", "json", "colour"]))
def test_a_known_value_survives_no_encoding(password, lead, encoding):
    redactor = Redactor()
    redactor.learn_variables({"DB_PASSWORD": password})
    encoded = ENCODINGS[encoding](lead + password)
    assert encoded[-10:-2] not in for_agent(f"got {encoded} back", redactor)


@pytest.mark.parametrize("audience", Audience)
def test_redacting_twice_changes_nothing_more(audience):
    for text in TEXTS:
        once = Redactor().redact(text, audience)
        assert Redactor().redact(once, audience) == once


@given(noise)
def test_text_without_a_secret_reaches_the_agent_as_it_is(text):
    assert for_agent(text) == text


def test_redaction_opens_no_socket(monkeypatch):
    attempts = []
    for name in ("connect", "connect_ex", "sendto"):
        monkeypatch.setattr(socket.socket, name, lambda *arguments: attempts.append(arguments))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *arguments, **_: attempts.append(arguments))
    library.detector.cache_clear()
    text = "\n".join([*TEXTS, json.dumps(quote(made("github"))), base64.b64encode(made("stripe").encode()).decode()])
    assert all(Redactor().scan(text, audience).spans for audience in Audience)
    assert attempts == []
