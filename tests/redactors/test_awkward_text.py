"""Sizes at which quadratic work would run for minutes, so that no clock is needed."""

import base64
from random import Random

import pytest

from redactors import Audience, Redactor
from tests.redactors.support import for_agent, made

TOKEN = made("github")
FILLERS = [" ", ".", "a-", "1234567890", "\n", "\\", '"', "a/", "a@", "Aa1", "\0", "%41", "a\x1b[0m", "a\u200b"]
CUES = [
    *("password ", "password=", 'password="', "password: \n", "a://a:b@", "mysql -p", "curl -u ", "a=b; cookie=a="),
    *("| password | x |\n|---|\n", "password  x\n", "kind: Secret\ndata:\n", "insert into t (password) values ("),
    *("-----BEGIN PRIVATE KEY-----\n", "-----END PRIVATE KEY-----\n", "eyJaaaaaaaaaa.", "xoxb-1-", "パスワードは"),
]


def is_still_found_after(text, audience=Audience.AGENT):
    return TOKEN not in Redactor().redact(f"{text}\n{TOKEN}", audience)


@pytest.mark.parametrize("lead", ["", "password: ", "-----BEGIN PRIVATE KEY-----\n"])
@pytest.mark.parametrize("filler", FILLERS, ids=ascii)
def test_long_runs(lead, filler):
    assert is_still_found_after(lead + filler * (200_000 // len(filler)))


@pytest.mark.parametrize("filler", FILLERS, ids=ascii)
def test_long_runs_for_jev(filler):
    assert is_still_found_after(filler * (60_000 // len(filler)), Audience.JEV)


@pytest.mark.parametrize("cue", CUES, ids=ascii)
def test_nothing_but_cues(cue):
    assert is_still_found_after(cue * (50_000 // len(cue)))


def test_a_line_of_ten_megabytes():
    filler = "var a=b(c,d);" * 400_000
    assert for_agent(f"{filler} {TOKEN} {filler}") == f"{filler} [REDACTED_GITHUB_TOKEN_1] {filler}"


def test_binary_and_base64():
    data = Random(1).randbytes(1_000_000)
    assert is_still_found_after(data.decode(errors="surrogateescape"))
    assert is_still_found_after(base64.b64encode(data).decode())


def test_thousands_of_findings():
    text = "".join(f"API_TOKEN={made('token', seed)}\n" for seed in range(3000))
    assert for_agent(text) == "".join(f"API_TOKEN=[REDACTED_TOKEN_{number}]\n" for number in range(1, 3001))
