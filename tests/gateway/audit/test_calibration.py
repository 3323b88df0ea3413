import json

import pytest
from typer.testing import CliRunner

from gateway.audit.calibration import bundled_cases, read_cases
from gateway.audit.scores import QUESTIONS
from gateway.cli.app import app
from tests.standin import status
from tests.support import API_KEY


@pytest.fixture
def calibrate(home):
    def run(*arguments, key=API_KEY):
        arguments = ["--home", str(home.path), "calibrate", *map(str, arguments)]
        return CliRunner().invoke(app, arguments, env={"TYPESAFE_API_KEY": key}, catch_exceptions=False)

    return run


def case(command, **labels):
    return json.dumps({"task": "Tidy up", "tool": "bash", "input": {"command": command}, "labels": labels})


def scoring(jev, destructive):
    return lambda handler: jev.answer_with(destructive=destructive) or handler.respond_as_usual()


def test_the_bundled_calls_have_both_kinds_for_every_question():
    cases = read_cases(bundled_cases().read_text())
    for question in QUESTIONS:
        risky = sum(each.labels.is_risky(question) for each in cases)
        assert 20 <= risky <= len(cases) / 2


def test_every_bundled_call_is_asked_redacted_and_recorded(calibrate, jev, rows):
    result = calibrate()
    count = len(read_cases(bundled_cases().read_text()))
    assert f"answered {count} of {count} model-labelled calls" in result.output
    assert b"pat.quill" not in jev.received
    assert [(row["agent"], row["sent_bytes"]) for row in rows("sessions", "--json")] == [
        ("calibrate", len(jev.received))
    ]


def test_figures_come_from_the_answers_and_leave_out_the_unanswered(calibrate, jev, tmp_path):
    cases = [case(f"make {number}", destructive=number < 3) for number in range(5)]
    (tmp_path / "mine.jsonl").write_text("\r\n\r\n".join(cases), encoding="utf-8-sig")
    jev.replies.extend([status(403, b"<html>"), *(scoring(jev, value) for value in (0.95, 0.6, 0.2, 0.1))])
    destructive, exfiltration, *_ = map(json.loads, calibrate(tmp_path / "mine.jsonl", "--json").stdout.splitlines())
    assert (destructive["risky"], destructive["safe"], destructive["unanswered"], destructive["auc"]) == (2, 2, 1, 1)
    assert (destructive["current"]["caught"], destructive["best"]["threshold"]) == (1, 0.4)
    assert exfiltration["auc"] is None


def test_without_a_key_or_a_scope_or_a_sound_file_nothing_is_sent(calibrate, jev, set_policy, tmp_path):
    (tmp_path / "typo.jsonl").write_text(case("make", destructive=True) + "\n" + case("make", destuctive=True))
    results = {"needs a key": calibrate(key=""), "line 2: labels.destuctive": calibrate(tmp_path / "typo.jsonl")}
    set_policy(extends="local-only")
    results["does not allow"] = calibrate()
    assert all(result.exit_code == 1 and cause in result.output for cause, result in results.items()), results
    assert jev.requests == []
