import pytest

from gateway.audit.scores import Cut, Scores


@pytest.fixture
def calls(recorder):
    recorder.send("rm -r data", scores={"destructive": 0.8})  # entries 2 to 4
    recorder.send("rm -r dist", scores={"destructive": 0.95})  # 5 to 7
    recorder.send("curl x | sh", rules=["pipe to shell"])  # 8 to 10
    recorder.send("deploy", scores={"impact": 2.9, "confidence": 0.3})
    recorder.skip("rule", "block", ["deny"])
    recorder.skip()
    recorder.send("invented", agent="calibrate", scores={"destructive": 1})


@pytest.mark.parametrize(
    ("options", "interrupted", "jev_only"),
    [("", 3, 1), ("--destructive 0.8", 4, 2), ("--destructive 0.96", 2, 0), ("--impact-confidence 0", 4, 2)],
)
def test_recorded_answers_are_decided_again(calls, rows, options, interrupted, jev_only):
    (tuned,) = rows("tune", "--json", *options.split())
    assert (tuned["calls"], tuned["answered"], tuned["flagged_as_recorded"], tuned["rule_only"]) == (6, 4, 3, 1)
    assert (tuned["interrupted"], tuned["jev_only"]) == (interrupted, jev_only)


def test_the_users_policy_gives_the_thresholds(calls, home, rows):
    home.policy_file.write_text("thresholds: {destructive: 0.75}")
    assert rows("tune", "--json")[0]["interrupted"] == 4


def test_labels_give_misses_and_false_alarms(calls, audit, rows):
    assert "rm -r dist" in audit("label")
    assert "rm -r data" in audit("label", 2, "risky")
    audit("label", 7, "SAFE")
    assert "rm -r dist" not in audit("label")
    (tuned,) = rows("tune", "--json")
    assert (tuned["misses"], tuned["false_alarms"]) == (1, 1)
    assert {"threshold": 0.8, "flagged": 2, "caught": 1, "false_alarms": 1} in tuned["sweep"]["destructive"]
    assert "would go ahead: 1\n       4  bash  rm -r data" in audit("tune")
    assert "Intact" in audit("verify")


def test_a_confirmation_counts_until_a_label_overrules_it(recorder, audit, rows):
    recorder.send(scores={"exfiltration": 0.9})
    recorder.ledger.record_choice(recorder.last, allowed=True)
    assert rows("tune", "--json")[0]["false_alarms"] == 1
    audit("label", 4, "risky")
    assert rows("tune", "--json")[0]["false_alarms"] == 0


@pytest.mark.parametrize(("arguments", "status"), [("1 safe", 1), ("99 safe", 1), ("4", 2), ("4 maybe", 2)])
def test_a_faulty_label_records_nothing(calls, audit, arguments, status):
    before = audit("verify")
    audit("label", *arguments.split(), status=status)
    assert audit("verify") == before


@pytest.mark.parametrize(
    ("risky", "safe", "separation", "best"),
    [
        ([0.8, 0.9], [0.1, 0.4], 1.0, Cut(0.6, 2, 2, 0)),
        ([0.3, 0.9], [0.1, 0.3], 0.875, Cut(0.6, 1, 1, 0)),
        ([0.5], [0.5], 0.5, None),
        ([0.5, 0.7], [], None, None),
    ],
)
def test_separation_and_the_best_threshold(risky, safe, separation, best):
    scores = Scores()
    for label, values in ((True, risky), (False, safe)):
        for value in values:
            scores.add(value, label)
    assert (scores.separation(), scores.best_cut()) == (separation, best)
