"""Typed questions through the Python API, `ask` and MCP."""

import asyncio
import json
import sys

import pytest
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

import gateway
from gateway import AskError
from tests.support import ROOT, github_token

NOUL = {"q": {"type": "noul", "instructions": "Is it urgent?"}}
AL, BO = "al@corp.example", "bo@corp.example"


def test_the_public_names():
    assert [getattr(gateway, name).__name__ for name in gateway.__all__] == [
        *("Answers", "AskError", "Call", "Gateway", "OutputCheck", "Session", "Verdict")
    ]


def test_all_free_text_is_redacted_and_names_are_mapped_back(session, jev):
    questions = {
        f"from {AL}": {"type": "noul", "instructions": {"ask": [AL]}, "criteria": {"true": BO}},
        "owner": {"type": "choice", "instructions": "Who?", "criteria": {BO: AL, AL: None, "password": "a login"}},
        "level": {"type": "score", "instructions": "How bad?", "criteria": ["fine", f"tell {AL}"]},
    }
    answers = session.ask({AL: github_token()}, questions).answers
    assert b"corp.example" not in jev.received
    assert jev.states == [{"[EMAIL_1]": "[GITHUB_TOKEN_1]"}]
    sent_options = jev.requests[0].json["questions"]["owner"]["criteria"]
    assert sent_options == {"[EMAIL_2]": "[EMAIL_1]", "[EMAIL_1]": None, "password": "a login"}
    assert list(answers) == list(questions)
    assert (answers["owner"]["choice"], answers["owner"]["probabilities"]) == (BO, {BO: 1, AL: 0, "password": 0})
    assert answers["level"]["legend"] == {"0": "fine", "1": f"tell {AL}"}


def test_names_that_are_redacted_alike_stay_apart(session):
    options = {"/home/ann": None, "/home/bob": None}
    answers = session.ask("x", {"q": {"type": "choice", "instructions": "Whose?", "criteria": options}}).answers
    assert answers["q"]["probabilities"] == {"/home/ann": 1, "/home/bob": 0}


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


@pytest.mark.parametrize(
    ("state", "questions", "cause"),
    [
        (None, NOUL, "invalid"),
        ("x", {}, "invalid"),
        ("x", {"q": {"type": "box"}}, "invalid"),
        ("x", {"q": {"type": "noul", "note": "extra"}}, "invalid"),
        ("x", {"q": {"type": "choice", "criteria": {}}}, "invalid"),
        ("x", {"q": {"type": "score", "criteria": ["a"] * 11}}, "invalid"),
        ([float("nan")], NOUL, "invalid"),
        (nested(100), NOUL, "invalid"),
        ("word " * 1700, NOUL, "too_large"),
        ([[]] * 9000, NOUL, "too_large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_is_refused_and_never_cut(session, jev, state, questions, cause):
    with pytest.raises(AskError) as refused:
        session.ask(state, questions)
    assert (refused.value.cause, jev.requests) == (cause, [])


def test_bash_only_forbids_it(session, jev, project):
    (project / ".jev-gateway.yaml").write_text("extends: bash-only")
    with pytest.raises(AskError, match="does not let `jev_ask` send"):
        session.ask("x", NOUL)
    assert jev.requests == []


@pytest.mark.parametrize(
    ("arguments", "stdin", "kind"),
    [
        (["Is it urgent?"], AL, "noul"),
        (["Which?", "--state", AL, "--option", "a=first", "--option", "b"], "", "choice"),
        (["How bad?", "--level", "low", "--level", "high"], AL, "score"),
        ([], "\ufeff" + json.dumps({"state": AL, "questions": {"answer": NOUL["q"]}}), "noul"),
        ([], json.dumps({"state": AL, "questions": [{"id": "answer", **NOUL["q"]}]}), "noul"),
    ],
)
def test_ask_from_the_shell(cli, jev, arguments, stdin, kind):
    assert json.loads(cli("ask", *arguments, stdin=stdin).stdout)["answers"]["answer"]["type"] == kind
    assert jev.states == ["[EMAIL_1]"]


def test_ask_without_a_key_pretends_nothing(cli):
    result = cli("ask", "Is it urgent?", stdin="x", key=False)
    assert (result.returncode, result.stdout, result.stderr) == (1, "", "jev-gateway: no API key in TYPESAFE_API_KEY\n")


def test_mcp_with_the_official_client(home, project, user_environ, jev):
    server = StdioServerParameters(
        command=sys.executable,
        args=["-m", "gateway", "--home", str(home.path), "mcp"],
        env={**user_environ, "PYTHONPATH": str(ROOT)},
        cwd=project,
    )
    question = {"id": "who", "type": "choice", "instructions": "Who?", "options": [{"name": AL}, {"name": "nobody"}]}

    async def converse():
        async with stdio_client(server) as streams, ClientSession(*streams) as client:
            await client.initialize()
            return (
                await client.list_tools(),
                await client.call_tool("jev_ask", {"state": AL, "questions": [question]}),
                await client.call_tool("jev_ask", {"state": AL, "questions": [question, question]}),
            )

    listed, answered, refused = asyncio.run(converse())
    assert [tool.name for tool in listed.tools] == ["jev_ask"]
    assert json.loads(answered.content[0].text)["answers"]["who"]["choice"] == AL
    assert (refused.is_error, refused.content[0].text) == (True, "`questions` has the same `id` twice")
    assert jev.states == ["[EMAIL_1]"]
