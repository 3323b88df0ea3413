import random
import re

import pytest

from gateway.ledger import erasure, writer
from gateway.ledger.reader import reading
from gateway.ledger.records import LedgerError
from gateway.ledger.selection import EVERYTHING
from tests.gateway.ledger.sample import attempt, on_disk, records, sql, verified


def test_pruning_keeps_the_chain_the_totals_and_newer_bodies(recorder, home):
    recorder.on("2026-01-31T23:59:59").send("echo january")
    recorder.on("2026-02-01").send("echo february")
    totals, checkpoint = recorder.ledger.totals("codex", "s1"), verified(home).end
    assert recorder.ledger.prune("2026-02-01") == 1
    assert recorder.ledger.prune("2026-02-01") == 0
    assert b"january" not in on_disk(home) and b"february" in on_disk(home)
    assert recorder.ledger.totals("codex", "s1") == totals
    result = verified(home, [checkpoint])
    assert (result.fault, result.kept_bodies, result.erased_bodies) == (None, 1, 1)
    assert [r.detail for r in records(home, "erasure")] == [{"reason": "prune", "before": "2026-02-01", "entries": [2]}]


def test_retention_erases_only_what_is_older(recorder, home):
    recorder.on("2026-01-01").send("echo old")
    recorder.on("2026-01-20").send("echo recent")
    recorder.on("2026-02-10").ledger.apply_retention(30)
    assert b"echo old" not in on_disk(home) and b"echo recent" in on_disk(home)
    recorder.ledger.apply_retention(10**12)
    assert verified(home).erased_bodies == 1


def test_retention_works_off_a_backlog_over_several_calls(recorder, home, monkeypatch):
    monkeypatch.setattr(erasure, "BATCH", 2)
    for _ in range(13):
        recorder.send()
    for erased in (10, 13):
        recorder.on("2027-01-01").ledger.apply_retention(30)
        assert verified(home).erased_bodies == erased


def test_one_agents_session_is_erased_and_no_other(recorder, home):
    for agent, session in (("pi", "s1"), ("codex", "s1"), ("pi", "s10")):
        recorder.send(agent=agent, session=session)
    assert recorder.ledger.erase_session("s1", "pi") == 1
    assert [record.body is None for record in records(home, "attempt")] == [True, False, False]
    assert recorder.ledger.erase_session("s1") == 1
    assert recorder.ledger.erase_session("\ud83d") == 0


@pytest.mark.parametrize("seed", range(2))
def test_no_fragment_of_an_erased_body_stays_in_any_file(recorder, home, monkeypatch, seed):
    monkeypatch.setattr(erasure, "BATCH", 100)
    chance, kept = random.Random(seed), {}
    for day in range(1, 9):
        recorder.on(f"2026-01-0{day}")
        for number in range(day * 1000, day * 1000 + 180):
            kept[number] = session = f"s{chance.randrange(4)}"
            text = f"<{number}>" * chance.choice([1, 1, 5, 60, 300, 1500])
            recorder.ledger.record_attempt(recorder.origin(session), attempt({"command": text}))
        session, before = f"s{chance.randrange(4)}", max(1, day - chance.randrange(1, 4))
        recorder.ledger.erase_session(session)
        recorder.ledger.prune(f"2026-01-0{before}")
        kept = {number: whose for number, whose in kept.items() if whose != session and number >= before * 1000}
        assert {int(number) for number in set(re.findall(rb"<(\d{4})>", on_disk(home)))} == kept.keys()
    assert verified(home).fault is None


def test_pruning_gives_the_space_back(recorder, home):
    for _ in range(50):
        recorder.send("x" * 20_000)
    recorder.ledger.prune("2027")
    assert len(on_disk(home)) < 300_000


def test_a_body_put_back_after_its_erasure_is_noticed(recorder, home):
    body = recorder.send()
    recorder.ledger.erase_session("s1")
    sql(home, f"INSERT INTO bodies VALUES (2, '2026-03-10T00:00:00.000Z', '{body.decode()}')")
    assert verified(home).fault == "entry 2 has a body, though the ledger says it was erased"


def test_an_erasure_says_so_while_a_reader_keeps_the_old_bytes_alive(recorder, home, monkeypatch):
    monkeypatch.setattr(writer, "PATIENCE_SECONDS", 0.05)
    recorder.send("echo private")
    with reading(home) as reader, reader.snapshot():
        reader.record(1)
        with pytest.raises(LedgerError, match="stay on disk"):
            recorder.ledger.erase_session("s1")
    recorder.ledger.erase_session("s1")
    assert b"private" not in on_disk(home)


def test_a_paused_pager_does_not_hold_up_an_erasure(recorder, home):
    recorder.send("echo private")
    with reading(home) as reader:
        paused = reader.records(EVERYTHING)
        next(paused)
        assert recorder.ledger.erase_session("s1") == 1
    assert b"private" not in on_disk(home)
