import shutil

import pytest

from gateway.ledger.records import LedgerError
from tests.gateway.ledger.sample import Recorder, records, sql, verified

COLUMNS = ("time", "kind", "agent", "session", "project", "tool", "call", "policy", "attempt", "detail", "seal")
SWAP_4_AND_7 = "UPDATE entries SET seq = -seq WHERE seq IN (4, 7); UPDATE entries SET seq = 11 + seq WHERE seq < 0"


@pytest.fixture(autouse=True)
def ten_entries(recorder):
    """1 is the policy; 2, 5 and 8 are attempts, each followed by its outcome and its decision."""
    for command in ("make one", "make two", "make three"):
        recorder.send(command)
    recorder.ledger.close()


def test_an_untouched_ledger_is_sound(home):
    result = verified(home)
    assert (result.fault, result.end.entry, result.kept_bodies) == (None, 10, 3)


@pytest.mark.parametrize("column", COLUMNS)
@pytest.mark.parametrize("value", ["'x'", "NULL", "x'00'", "CAST(x'ff' AS TEXT)"])
def test_an_edit_to_any_column_is_named(home, column, value):
    sql(home, f"UPDATE entries SET {column} = {value} WHERE seq = 6")
    assert verified(home).fault == "entry 6 was edited, inserted or moved"


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ("DELETE FROM entries WHERE seq IN (4, 7)", "entry 4 was removed"),
        ("DELETE FROM entries WHERE seq = 1", "entry 1 was removed"),
        ("DELETE FROM entries", "entry 1 and any after it were removed"),
        ("DELETE FROM entries WHERE seq > 7", "entry 8 and any after it were removed"),
        ("DELETE FROM entries WHERE seq = 10; UPDATE head SET seq = 9", "entry 10 and any after it were removed"),
        (SWAP_4_AND_7, "entry 4 was edited, inserted or moved"),
        ("DELETE FROM entries WHERE seq = 4; UPDATE entries SET seq = seq - 1 WHERE seq > 4", "entry 4 was edited"),
        ("INSERT INTO entries (seq, kind) VALUES (0, 'decision')", "entry 0 was edited, inserted"),
        ("INSERT INTO entries (kind, detail) VALUES ('erasure', '[')", "entry 11 was edited, inserted"),
        ("UPDATE bodies SET body = replace(body, 'two', 'owt')", "entry 5 has a body that was edited"),
        ("UPDATE bodies SET time = '2999' WHERE seq = 5", "entry 5 has a body that was edited"),
        ("DELETE FROM bodies WHERE seq = 5", "entry 5 lost its body"),
        ("UPDATE bodies SET body = CAST(body AS BLOB) WHERE seq = 5", "entry 5 lost its body"),
        ("INSERT INTO bodies VALUES (4, '', '')", "entry 4 was given a body"),
        ("INSERT INTO bodies VALUES (40, '', '')", "entry 40 does not exist"),
        ("UPDATE totals SET sent_bytes = sent_bytes - 1", "the totals of session s1 on 2026-03-10"),
        ("DELETE FROM totals", "the totals of session s1"),
        ("INSERT INTO totals (agent, session, day, project, tool) VALUES ('', 'new', '', '', '')", "session new"),
        ("DELETE FROM head", "the head was edited"),
        ("DROP INDEX outcomes", "tables were redefined"),
        ("CREATE TRIGGER quiet BEFORE INSERT ON bodies BEGIN SELECT RAISE(IGNORE); END", "tables were redefined"),
    ],
)
def test_the_first_fault_is_named(home, change, fault):
    sql(home, change)
    assert fault in verified(home).fault


def test_writing_on_does_not_heal_a_removed_tail(recorder, home):
    sql(home, "DELETE FROM entries WHERE seq = 10")
    recorder.skip()
    assert verified(home).fault == "entry 10 was removed"


def test_a_forged_erasure_does_not_excuse_a_missing_body(home):
    sql(home, "DELETE FROM bodies WHERE seq = 5; UPDATE head SET seq = 11")
    sql(home, """INSERT INTO entries (kind, detail) VALUES ('erasure', '{"entries": [5]}')""")
    assert verified(home).fault == "entry 11 was edited, inserted or moved"


def test_a_readers_own_index_and_a_vacuum_are_no_alteration(home):
    sql(home, "CREATE INDEX mine ON entries (session); ANALYZE; VACUUM")
    assert verified(home).fault is None


def test_only_a_checkpoint_catches_an_older_copy_put_back(recorder, home, tmp_path):
    earlier = verified(home).end
    shutil.copy(home.ledger_file, tmp_path / "older")
    recorder.send()
    recorder.ledger.close()
    later = verified(home).end
    assert verified(home, [later, earlier, later]).fault is None
    shutil.copy(tmp_path / "older", home.ledger_file)
    assert verified(home, [earlier]).fault is None
    assert "entry 11 and those after it were removed" in verified(home, [earlier, later]).fault


def test_only_a_checkpoint_catches_a_chain_rewritten_with_the_key(home):
    checkpoint = verified(home).end
    home.ledger_file.unlink()
    assert "a checkpoint has entry 10" in verified(home, [checkpoint]).fault
    forger = Recorder(home)
    for command in ("make one", "make 2", "make three"):
        forger.send(command)
    forger.ledger.close()
    assert verified(home).fault is None
    assert "entry 10 differs from the checkpoint" in verified(home, [checkpoint]).fault


def test_another_key_or_none_verifies_nothing_but_reading_goes_on(home):
    home.key_file.write_bytes(bytes(32))
    assert "the key was replaced" in verified(home).fault
    home.key_file.unlink()
    with pytest.raises(LedgerError, match="without its key"):
        verified(home)
    assert len(records(home)) == 10
    assert not home.key_file.exists()
