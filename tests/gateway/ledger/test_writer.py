import hashlib
import hmac
import json
import sqlite3
from contextlib import closing

import pytest

from gateway.ledger import Totals
from gateway.ledger.records import BudgetSpent
from tests.gateway.ledger.sample import attempt, records, verified
from tests.support import ROOT


def test_a_plain_sqlite_client_reads_the_exact_body(recorder, home):
    body = recorder.send("echo 'héllo \U0001f600' \x00\x1b")
    query = "SELECT body, json_extract(detail, '$.sha256') FROM bodies JOIN entries USING (seq)"
    with closing(sqlite3.connect(home.ledger_file)) as db:
        assert db.execute(query).fetchall() == [(body.decode(), hashlib.sha256(body).hexdigest())]


@pytest.mark.parametrize(
    ("results", "requests", "delivery"),
    [
        (["answered"], 1, "delivered"),
        (["refused", "refused", "answered"], 3, "delivered"),
        (["firewall"], 1, "delivered"),
        (["timeout"], 1, "possibly_delivered"),
        (["interrupted"], 1, "possibly_delivered"),
        ([None], 1, "possibly_delivered"),
        (["unreachable"], 0, "not_delivered"),
        (["unreachable", "answered"], 1, "delivered"),
    ],
)
def test_every_attempt_counts_unless_it_reached_nobody(recorder, home, results, requests, delivery):
    body = recorder.send(results=results, shape={"redactions": {"email": 2}})
    totals = recorder.ledger.totals("codex", "s1")
    assert (totals.requests, totals.sent_bytes, totals.redactions) == (requests, requests * len(body), 2 * requests)
    assert records(home, "attempt")[-1].delivery == delivery
    assert verified(home).fault is None


def test_totals_belong_to_one_agent_session(recorder):
    recorder.skip()
    recorder.skip("rule", "block", ["deny"])
    recorder.expose()
    recorder.send(agent="pi")
    assert recorder.ledger.totals("codex", "s1") == Totals(checks=2, flagged=1, not_sent=2, exposures=1)
    assert recorder.ledger.placeholders("codex", "s1") == {"[REDACTED_AWS_KEY_1]": "00ff00ff00ff00ff"}
    assert recorder.ledger.placeholders("pi", "s1") == {}


def test_a_placeholder_is_traced_to_what_it_masked(recorder):
    for session, masked in (("s1", True), ("s2", False), ("s3", True)):
        recorder.expose(fingerprint=f"of {session}", masked=masked, session=session)
    recorder.expose("password")
    assert [found[1:] for found in recorder.ledger.masked_as("[REDACTED_AWS_KEY_1]")] == [
        ("codex", "s3", "aws_key", "of s3"),
        ("codex", "s1", "aws_key", "of s1"),
    ]


def test_an_attempt_past_the_session_budget_is_not_recorded(recorder, home):
    made = attempt({"command": "make"})
    for _ in range(2):
        recorder.ledger.record_attempt(recorder.origin(), made, session_limit=2 * len(made.body))
    with pytest.raises(BudgetSpent):
        recorder.ledger.record_attempt(recorder.origin(), made, session_limit=2 * len(made.body))
    assert len(records(home, "attempt")) == 2
    assert verified(home).fault is None


def test_each_policy_is_recorded_once_under_its_digest(recorder, home):
    for policy in ("default", "bash-only", "default"):
        recorder.skip(policy=policy)
    policies = {record.policy: record.detail["extends"] for record in records(home, "policy")}
    assert len(policies) == len(records(home, "policy")) == 2
    assert [policies[record.policy] for record in records(home, "decision")] == ["default", "bash-only", "default"]


@pytest.mark.parametrize("name", ["", "007", "1e3", "a\x00b", "\ud83d", "'); DROP TABLE entries; --", "x" * 100_000])
def test_any_name_is_stored_and_verifies(recorder, home, name):
    recorder.send(session=name, tool=name, project=name, agent=name, rules=[name])
    assert recorder.ledger.totals(name, name).requests == 1
    assert verified(home).fault is None


def test_only_the_owner_can_read_the_files(recorder, home):
    recorder.send()
    assert {path.stat().st_mode & 0o077 for path in (home.path, *home.path.iterdir())} == {0}


def test_the_manuals_query_and_its_recipe_for_seals_hold(recorder, home):
    body = recorder.send("é", session="é", results=["unreachable", None])
    query = (ROOT / "docs" / "audit.md").read_text(encoding="utf-8").split("```sql")[1].split("```")[0]
    with closing(sqlite3.connect(home.ledger_file)) as db:
        assert db.execute(query).fetchall() == [("2026-03-10T00:00:00.000Z", "é", body.decode())]
        previous = ""
        for *columns, seal in db.execute("SELECT * FROM entries"):
            link = hmac.new(home.key, f"link\0{previous}".encode(), "sha256").hexdigest()
            sealed = f"entry\0{link}{json.dumps(columns, separators=(',', ':'))}"
            assert hmac.new(home.key, sealed.encode(), "sha256").hexdigest() == seal
            previous = seal
