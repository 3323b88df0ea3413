import time

import pytest

from tests.gateway.ledger.sample import on_disk, records


@pytest.fixture(autouse=True)
def two_ages(recorder):
    recorder.on("2020-01-15").send("echo ancient", session="old")
    recorder.now = time.time() - 86_400
    recorder.send("echo recent")


@pytest.mark.parametrize(
    ("policy", "arguments", "kept"),
    [
        ("", "", ["ancient", "recent"]),
        ("ledger: {retention_days: 30}", "", ["recent"]),
        ("", "--older-than 2", ["recent"]),
        ("", "--older-than 0", []),
        ("", "--before 2020-01", ["ancient", "recent"]),
        ("", "--before 2020-01-16", ["recent"]),
    ],
)
def test_prune(home, audit, policy, arguments, kept):
    home.policy_file.write_text(policy)
    totals = audit("sessions")
    audit("prune", *arguments.split())
    assert [word for word in ("ancient", "recent") if word.encode() in on_disk(home)] == kept
    assert audit("sessions") == totals
    assert f"{2 - len(kept)} erased" in audit("verify")


def test_a_broken_policy_erases_nothing(home, audit):
    home.policy_file.write_text("ledger: {retention_days: 1}\nmood: shadow")
    assert "nothing was erased" in audit("prune", status=1)
    assert b"ancient" in on_disk(home)


def test_erasing_a_session_is_itself_an_entry(home, audit):
    assert audit("erase", "old") == "Erased 1 body of session old.\n"
    assert "(the body was erased)" in audit("show", "old")
    assert [(record.session, record.detail["entries"]) for record in records(home, "erasure")] == [("old", [2])]


def test_erase_does_not_guess_the_session(recorder, home, audit):
    recorder.send(session="old", agent="pi")
    assert "--agent" in audit("erase", "old", status=1)
    assert "no session" in audit("erase", "ol", status=1)
    assert "no session" in audit("erase", "old", "--agent", "gemini", status=1)
    audit("erase", "old", "--agent", "pi")
    assert b"ancient" in on_disk(home)
