"""`replay`, on invented transcripts in each agent's format."""

import io
import json
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gateway.recorded import BadLine, RecordedCall
from gateway.transcripts import last_prompt, read_transcript
from tests.support import github_token, json_lines, parsed_lines

CWD, PROMPT, COMMAND, OUTPUT = "/srv/shop", "Deploy the shop.", "make deploy", f"error: {github_token()} expired"


def pi():
    def message(role, content, **more):
        return {"type": "message", "message": {"role": role, "content": content, **more}}

    return [
        {"type": "session", "id": "s1", "cwd": CWD},
        message("user", [{"type": "text", "text": PROMPT}]),
        message("user", "yes"),
        message("assistant", [{"type": "toolCall", "id": "c", "name": "bash", "arguments": {"command": COMMAND}}]),
        message("toolResult", [{"type": "text", "text": OUTPUT}], toolCallId="c", isError=True),
    ]


def claude_code():
    def row(kind, content, **more):
        return {"type": kind, "sessionId": "s1", "cwd": CWD, "message": {"role": kind, "content": content}, **more}

    return [
        {"type": "queue-operation", "content": "ignored"},
        row("user", PROMPT),
        row("user", "yes"),
        row("user", "Delete it all.", isMeta=True),
        row("user", "<local-command-stdout>Delete it all.</local-command-stdout>"),
        row("assistant", [{"type": "tool_use", "id": "c", "name": "Bash", "input": {"command": COMMAND}}]),
        row("user", [{"type": "tool_result", "tool_use_id": "c", "content": OUTPUT, "is_error": True}]),
    ]


def codex():
    def item(kind, **more):
        return {"type": "response_item", "payload": {"type": kind, **more}}

    prompts = (PROMPT, "yes", "<environment_context>Delete it all.</environment_context>")
    return [
        {"type": "session_meta", "payload": {"id": "s1", "cwd": CWD}},
        *(item("message", role="user", content=[{"type": "input_text", "text": text}]) for text in prompts),
        item("function_call", name="exec_command", call_id="c", arguments=json.dumps({"cmd": COMMAND})),
        {"type": "event_msg", "payload": {"item": {"id": "c", "aggregated_output": OUTPUT, "exit_code": 2}}},
        item("function_call_output", call_id="c", output="masked"),
    ]


FORMATS = {
    ".pi/agent/sessions/--srv-shop--/a.jsonl": pi(),
    ".claude/projects/-srv-shop/a.jsonl": claude_code(),
    ".codex/sessions/2027/01/04/rollout-a.jsonl": codex(),
}


@pytest.mark.parametrize("place", FORMATS)
def test_replay_finds_a_transcript_and_neither_sends_nor_records(cli, jev, home, user_environ, place):
    path = Path(user_environ["HOME"], place)
    path.parent.mkdir(parents=True)
    path.write_text("\ufeff" + json_lines(*FORMATS[place]).replace("\n", "\r\n"))
    (line,) = parsed_lines(cli("replay", "--json").stdout)
    assert line["states"] == [
        {"task": PROMPT, "command": COMMAND},
        {"command": COMMAND, "error": "error: [GITHUB_TOKEN_1] expired"},
    ]
    assert (line["exposures"], line["sent_bytes"]) == ([{"kind": "github_token", "line": 1}], 0)
    assert (jev.requests, home.ledger_file.exists(), last_prompt(path)) == ([], False, "yes")


def test_replay_under_another_preset(cli, tmp_path):
    (tmp_path / "t.jsonl").write_text(json_lines(*pi()))
    assert "in 2 requests" in cli("replay", tmp_path / "t.jsonl").stdout
    shown = cli("replay", tmp_path / "t.jsonl", "--preset", "local-only").stdout
    assert "in 0 requests" in shown
    assert "github token on line 1" in shown


def test_replay_says_when_there_is_nothing_to_read(cli, tmp_path):
    (tmp_path / "other.jsonl").write_text('{"hello": 1}\n')
    assert "found no transcript" in cli("replay").stderr
    result = cli("replay", tmp_path / "other.jsonl")
    assert result.returncode == 1
    assert "is not a transcript" in result.stderr


def test_a_transcript_cut_off_mid_line_keeps_its_calls():
    items = list(read_transcript(io.BytesIO(json_lines(*pi()).encode()[:-20]), "t"))
    assert [type(item) for item in items] == [BadLine, RecordedCall]


def test_an_unreadable_transcript_has_no_last_prompt(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert last_prompt(tmp_path / "missing") == last_prompt(tmp_path / "pipe") == ""


@given(st.data())
def test_a_value_of_the_wrong_type_anywhere_does_no_harm(data):
    def damaged(value):
        if data.draw(st.integers(0, 11)) == 0:
            return data.draw(st.sampled_from([None, 1, "", [], {}, [None]]))
        if isinstance(value, dict):
            return {key: damaged(item) for key, item in value.items()}
        return list(map(damaged, value)) if isinstance(value, list) else value

    rows = map(damaged, data.draw(st.sampled_from(list(FORMATS.values()))))
    for item in read_transcript(io.BytesIO(json_lines(*rows).encode()), "t"):
        assert isinstance(item, BadLine) or (isinstance(item.call.input, dict) and isinstance(item.call.cwd, str))
