import base64
import json

import pytest

from tests.agents.user import RISKY, TOKEN

REMOVE = {"tool_name": "Bash", "tool_input": {"command": "rmdir precious"}, "tool_use_id": "call_1"}
# Base64 can spell anything, and this spells what looks like an AWS key.
PICTURE = base64.b64encode(bytes(range(90))).decode() + "/AKIA" + "QZ7X" * 4 + "/AA"


def decision(reply):
    return reply.get("hookSpecificOutput", {}).get("permissionDecision")


@pytest.mark.parametrize("agent", ["claude-code", "codex"])
def test_allow_is_silence(send, jev, agent):
    assert send(agent, "PreToolUse", **REMOVE) == {}
    assert send(agent, "PostToolUse", **REMOVE, tool_response="nothing secret") == {}
    assert send(agent, "AnEventOfALaterVersion") == {}
    assert len(jev.requests) == 1


@pytest.mark.parametrize(
    ("agent", "environ", "policy", "expected"),
    [
        ("claude-code", {}, "mode: shadow", None),
        ("claude-code", {}, "mode: enforce", "ask"),
        ("claude-code", {"CLAUDE_CODE_SESSION_ATTENDED": "0"}, "mode: enforce", "deny"),
        ("claude-code", {"CLAUDE_CODE_SESSION_ATTENDED": "0"}, "mode: enforce\nwhen_unattended: warn", None),
        ("codex", {}, "mode: shadow", None),
        ("codex", {}, "mode: enforce", "deny"),
    ],
)
def test_a_flagged_call(send, user, jev, agent, environ, policy, expected):
    user.set_policy(policy)
    jev.answer_with(**RISKY)
    reply = send(agent, "PreToolUse", environ, **REMOVE)

    assert decision(reply) == expected
    shown = reply["hookSpecificOutput"]["permissionDecisionReason"] if expected else reply["systemMessage"]
    assert "destructive 0.97" in shown


def test_a_missing_key_is_told_to_the_user_alone(send):
    reply = send("claude-code", "PreToolUse", {"TYPESAFE_API_KEY": ""}, **REMOVE)

    assert list(reply) == ["systemMessage"]
    assert "no API key" in reply["systemMessage"]


def test_an_outage_that_stops_a_call_says_why(send, user):
    user.set_policy("on_jev_failure: block")
    reply = send("codex", "PreToolUse", {"TYPESAFE_API_KEY": ""}, **REMOVE)

    assert "no API key" in reply["hookSpecificOutput"]["permissionDecisionReason"]


@pytest.mark.parametrize(
    "shape",
    [
        lambda text: {"stdout": text, "stderr": text, "interrupted": False},
        lambda text: {"type": "text", "file": {"content": text, "numLines": 2}},
        lambda text: {"originalFile": text, "structuredPatch": [{"oldStart": 1, "lines": [text]}]},
        lambda text: [{"type": "text", "text": text}, {"type": "image", "source": {"data": PICTURE}}],
        lambda text: {"type": "image", "file": {"base64": PICTURE, "name": text}},
        lambda text: [{"type": "image", "data": text}],
    ],
)
def test_claude_codes_output_keeps_its_shape_and_its_pictures(send, shape):
    def masked(output):
        return send("claude-code", "PostToolUse", **REMOVE, tool_response=output)["hookSpecificOutput"]

    text = masked(f"token {TOKEN}")["updatedToolOutput"]

    assert TOKEN not in text
    assert masked(shape(f"token {TOKEN}"))["updatedToolOutput"] == shape(text)


def test_a_failure_without_the_mod_is_not_said_to_be_masked(send):
    reply = send("claude-code", "PostToolUseFailure", **REMOVE, error=f"Exit code 1\n{TOKEN}")

    assert "did not mask" in reply["systemMessage"]
    assert TOKEN not in json.dumps(reply)


def test_only_the_mod_of_the_same_session_silences_the_failure_hook(send):
    def failure(mod_session):
        return send(
            "claude-code", "PostToolUseFailure", {"JEV_GATEWAY_MOD_SESSION": mod_session}, **REMOVE, error=TOKEN
        )

    assert failure("s1") == {}
    assert failure("an outer session") != {}


@pytest.mark.parametrize(("code", "requests"), [(0, 0), (3, 1), (None, 0)])
def test_codex_gets_the_exit_code_from_its_transcript(send, user, jev, code, requests):
    rows = [{"payload": {"item": {"id": id, "exit_code": it}}} for id, it in [("call_1", code), ("call_10", 9)]]
    transcript = user.write("rollout.jsonl", 'cut short "call_1"\n' + "".join(json.dumps(row) + "\n" for row in rows))
    reply = send("codex", "PostToolUse", **REMOVE, tool_response=f"error: {TOKEN}", transcript_path=str(transcript))

    assert reply["decision"] == "block"
    assert reply["reason"].startswith("error: " if code is None else f"Process exited with code {code}\n")
    assert TOKEN not in reply["reason"]
    assert len(jev.requests) == requests


def test_sessions_keep_their_own_task_and_known_values(send, jev):
    value = "plum-tree-harbour-91"
    send("codex", "UserPromptSubmit", {"DB_PASSWORD": value}, prompt="Tidy the build folder")
    printed = {**REMOVE, "tool_response": f"it says {value}"}

    assert value not in send("codex", "PostToolUse", {"DB_PASSWORD": value}, **printed)["reason"]
    assert send("codex", "PostToolUse", **printed, session_id="s2") == {}
    send("codex", "PreToolUse", **REMOVE, session_id="s2")
    assert b"Tidy" not in jev.received


def test_a_repository_cannot_drive_the_terminal(send, user):
    (user.project / ".jev-gateway.yaml").write_text('"\\e[2Jodd": 1\n')
    said = send("claude-code", "PreToolUse", **REMOVE)["systemMessage"]

    assert "odd" in said
    assert "\x1b" not in said
