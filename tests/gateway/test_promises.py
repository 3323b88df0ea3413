"""From outside: plant values, run the real command, and search all that was received, printed and stored."""

import os
import socket

import pytest

from gateway import Call, Gateway
from redactors import RedactionError, Redactor
from tests.support import API_KEY, bash, bytes_under, github_token, json_lines, parsed_lines

EMAIL = "ines.okafor@corp.example"
PADDING = "then tidy the folder "


def fragments_in(data, value, length=8):
    return {
        value[at : at + length] for at in range(len(value) - length + 1) if value[at : at + length].encode() in data
    }


def calls_holding(value, padding=""):
    text = f"{padding} {value} {PADDING * 8}"
    return [
        {"tool": "bash", "input": {"command": f"./notify {text}"}, "task": f"Tell {text}"},
        {"tool": "bash", "input": {"command": f"git commit -m '{text}'"}, "output": f"error: {text}", "is_error": True},
        {"tool": "write", "input": {"path": f"{padding}/{value}/{PADDING * 8}", "content": text}},
        {"tool": "edit", "input": {"path": "a", "edits": [{"oldText": text, "newText": text}]}},
        {"tool": "mcp__crm__find", "input": {"query": [{"deep": [text]}], text: 1}},
    ]


@pytest.fixture
def everything_in_scope(set_policy):
    budgets = dict.fromkeys(("task", "command", "content", "failure", "argument"), 90)
    set_policy(extends="evidence", scope={"tools": {"mcp__*": ["*"]}}, budgets=budgets, mode="enforce")


def test_no_part_of_a_value_leaves_from_any_field_at_any_offset(cli, jev, home, everything_in_scope):
    tokens = [github_token(offset) for offset in range(0, 100, 3)]
    rows = [
        row
        for offset, token in zip(range(0, 100, 3), tokens, strict=True)
        for value in (token, EMAIL)
        for row in calls_holding(value, (PADDING * 5)[:offset])
    ]
    rows.append({"tool": tokens[0], "input": {}, "session": tokens[0], "cwd": f"/srv/{tokens[0]}", "output": tokens[0]})
    result = cli("check", "--json", stdin=json_lines(*rows))
    assert result.returncode == 0
    assert all(line["judged_by"] in ("jev", "cache") for line in parsed_lines(result.stdout)[:-1])
    for token in tokens:
        assert not fragments_in(jev.received + bytes_under(home.path) + (result.stdout + result.stderr).encode(), token)
    assert not fragments_in(jev.received + bytes_under(home.path), EMAIL)
    assert API_KEY.encode() not in jev.received + bytes_under(home.path)


def test_bash_only_sends_no_write_or_edit(cli, jev, project):
    (project / ".jev-gateway.yaml").write_text("extends: bash-only\n")
    rows = [
        {"tool": "Write", "input": {"file_path": "plans.md", "content": "merger plans"}},
        {"tool": "apply_patch", "input": {"command": "*** Add File: plans.md\n+merger plans"}},
        {"tool": "Bash", "input": {"command": "cat > notes.md <<EOF\nmerger plans\nEOF"}},
    ]
    lines = parsed_lines(cli("check", "--json", stdin=json_lines(*rows)).stdout)
    assert [line["judged_by"] for line in lines] == ["none", "none", "jev"]
    assert b"plans" not in jev.received


def test_the_environment_cannot_choose_the_endpoint_or_a_proxy(cli, jev):
    elsewhere = dict.fromkeys(("TYPESAFE_BASE_URL", "HTTP_PROXY", "ALL_PROXY"), f"{jev.url}/elsewhere")
    cli("check", stdin=json_lines({"tool": "bash", "input": {"command": "make"}}), env=elsewhere)
    assert [request.path for request in jev.requests] == ["/v1/systemone"]


def test_the_local_work_opens_no_socket(home, project, monkeypatch):
    opened = []
    monkeypatch.setattr(socket.socket, "connect", lambda *arguments: opened.append(arguments))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *arguments, **_: opened.append(arguments))
    with Gateway(home) as gateway:
        verdict = gateway.session("s", environ={}).before(bash(f"./notify {EMAIL} {github_token()}", project))
    assert (verdict.request.state, opened) == ({"command": "./notify [EMAIL_1] [GITHUB_TOKEN_1]"}, [])


@pytest.mark.parametrize("error", [RedactionError("redaction could not finish"), MemoryError(EMAIL)])
def test_a_failing_redactor_sends_nothing(session, project, jev, monkeypatch, error):
    def scan(_self, _text, audience, **_):
        if audience == "jev":
            raise error
        return Redactor.scan_as_usual(_self, _text, audience)

    monkeypatch.setattr(Redactor, "scan_as_usual", Redactor.scan, raising=False)
    monkeypatch.setattr(Redactor, "scan", scan)
    verdict = session.before(bash(f"./notify {EMAIL}", project))
    assert (verdict.flagged, verdict.judged_by, jev.requests) == (True, "none", [])
    assert EMAIL not in repr(verdict)


@pytest.mark.parametrize("damage", [lambda path: path.mkdir(), lambda path: path.write_bytes(b"not a database" * 99)])
def test_an_unwritable_ledger_sends_nothing_and_still_masks(cli, jev, home, damage):
    damage(home.ledger_file)
    row = {"tool": "bash", "input": {"command": "make"}, "output": f"error: {github_token()}", "is_error": True}
    result = cli("check", "--json", stdin=json_lines(row))
    (line,) = parsed_lines(result.stdout)
    assert (line["judged_by"], line["sent_bytes"], jev.requests) == ("none", 0, [])
    assert line["output"] == "error: [REDACTED_GITHUB_TOKEN_1]"
    assert "ledger" in result.stderr


def test_what_a_policy_hides_stays_out_of_the_ledger(session, project, home, set_policy):
    hidden = {"terms": ["Nightjar"], "exempt": ["sample-pass-1"], "secret_patterns": ["otter-[0-9]+"]}
    set_policy(redaction=hidden, jev={"proxy": "http://me:proxy-pass-1@127.0.0.1:1"})
    assert session.before(bash("make Nightjar", project)).judged_by == "jev"
    home.policy_file.unlink()
    assert [
        word for word in (b"Nightjar", b"sample-pass", b"otter-", b"proxy-pass") if word in bytes_under(home.path)
    ] == []


def test_everything_kept_is_for_the_owner_alone(session, project, home):
    session.before(Call("write", {"path": ".jev-gateway.yaml", "content": ""}, str(project)), attended=False)
    kept = [path for path in (home.path, *home.path.rglob("*")) if path != home.policy_file]
    assert len(kept) > 4
    assert [path for path in kept if os.stat(path).st_mode & 0o077] == []
