import pytest

from tests.agents.user import RISKY, TOKEN

REMOVE = {"tool_name": "bash", "tool_input": {"command": "rmdir precious"}}


@pytest.fixture
def command(send):
    return lambda words, **fields: send("pi", "command", words=words, **fields)["result"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("", "May be sent, redacted: bash, write, edit, jev_ask, proxy"),
        ("  OFF ", "Nothing is sent (off)"),
        ("on", "May be sent"),
        ("mode", "The mode is shadow"),
        ("mode Enforce", "The mode is enforce for this session"),
        ("last", "No call was checked yet"),
        ("output", "No output was checked yet"),
        ("log", "Nothing was flagged"),
        ("sent", "0 bytes in 0 requests"),
        ("check", "Usage"),
        ("off now", "Usage"),
    ],
)
def test_in_a_new_session(command, words, said):
    assert said in command(words)


def test_after_a_flagged_call_that_failed(send, command, jev):
    jev.answer_with(**RISKY, failure_class="permission")
    send("pi", "tool_call", **REMOVE)
    send(
        "pi", "tool_result", **REMOVE, is_error=True, output={"content": [{"type": "text", "text": f"error: {TOKEN}"}]}
    )

    assert command("log") == "bash: allow, flagged (judged by jev); destructive 0.97"
    assert all(part in command("last") for part in ("exfiltration: ", "impact: ", "rmdir precious"))
    assert all(part in command("output") for part in ("1 credential", "Failure class: permission"))
    assert TOKEN not in command("output")
    assert f"{len(jev.received):,} bytes in 2 requests" in command("sent")


def test_off_sends_nothing_and_still_masks(send, jev):
    switches = send("pi", "command", words="off")["switches"]
    output = {"content": [{"type": "text", "text": TOKEN}]}
    send("pi", "tool_call", **REMOVE, session_id="restarted", switches=switches)
    reply = send("pi", "tool_result", **REMOVE, session_id="restarted", switches=switches, is_error=True, output=output)

    assert TOKEN not in reply["result"]["content"][0]["text"]
    assert not jev.requests


def test_a_repositorys_enforce_cannot_be_lowered(command, user):
    (user.project / ".jev-gateway.yaml").write_text("mode: enforce\n")

    assert command("mode shadow") == "This repository's policy requires enforce."


def test_a_corrupt_ledger_shows_in_the_status_line_and_output_is_still_masked(send, user):
    (user.gateway_home / "ledger.sqlite3").write_bytes(b"not a database" * 100)
    reply = send("pi", "user_bash", **REMOVE, output=f"see {TOKEN}")

    assert reply["status"] == "jev: shadow, broken ledger"
    assert reply["result"].startswith("see ")
    assert TOKEN not in reply["result"]
