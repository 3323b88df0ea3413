import multiprocessing
import resource
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from gateway.home import Home
from gateway.ledger import store
from gateway.ledger.reader import reading
from gateway.ledger.records import LedgerError
from tests.gateway.ledger.sample import Recorder, on_disk, preset, records, sql, verified


@contextmanager
def files_limited_to(size):
    """As a full disk does, this makes a write fail part of the way through."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("room", [0, 100, 5_000, 40_000, 200_000])
def test_a_full_disk_refuses_the_record_loses_none_and_recovers(recorder, home, room):
    sent = 0
    with files_limited_to(room), pytest.raises(LedgerError, match=r"disk is full|too large"):
        for _ in range(100):
            recorder.send("x" * 3000, results=[None])
            sent += 1
    recorder.send()
    assert recorder.ledger.totals("codex", "s1").requests == sent + 1
    assert verified(home).fault is None


def test_a_read_only_ledger_is_read_but_not_written(recorder, home):
    recorder.send()
    home.ledger_file.chmod(0o400)
    with pytest.raises(LedgerError, match="read-only"):
        recorder.send()
    assert verified(home).end.entry == 4
    assert sorted(path.name for path in home.path.iterdir()) == ["ledger.key", "ledger.sqlite3"]
    home.ledger_file.chmod(0o600)
    recorder.send()
    assert verified(home).end.entry == 7


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database, but someone's notes" * 40,
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
)
def test_a_corrupt_ledger_is_refused_and_left_as_it_is(recorder, home, damage):
    recorder.send()
    recorder.ledger.close()
    home.ledger_file.write_bytes(damaged := damage(home.ledger_file.read_bytes()))
    for use in (recorder.send, lambda: verified(home), lambda: records(home)):
        with pytest.raises(LedgerError, match="is damaged"):
            use()
    assert home.ledger_file.read_bytes() == damaged


def test_a_folder_in_the_ledgers_place_is_named(recorder, home):
    home.ledger_file.mkdir(parents=True)
    for use in (recorder.send, lambda: records(home)):
        with pytest.raises(LedgerError, match="check that it is a file"):
            use()


@pytest.mark.parametrize("change", ["PRAGMA user_version = 2; DROP TABLE head", "UPDATE head SET format = 2"])
def test_a_newer_format_is_neither_read_nor_written(recorder, home, change):
    recorder.send()
    recorder.ledger.close()
    sql(home, change)
    before = home.ledger_file.read_bytes()
    for use in (recorder.send, lambda: records(home)):
        with pytest.raises(LedgerError, match=r"has format 2.*upgrade"):
            use()
    assert home.ledger_file.read_bytes() == before


def test_a_stored_format_1_ledger_opens_verifies_and_grows(recorder, home):
    home.create()
    home.key_file.write_bytes(bytes(range(32)))
    sql(home, Path(__file__).with_name("format_1.sql").read_text(encoding="utf-8"))
    assert len({record.kind for record in records(home)}) == 8
    with reading(home) as reader:
        assert [(row["session"], row["requests"]) for row in reader.volume("session")] == [("s1", 2), ("s2", 1)]
    checkpoint = verified(home).end
    recorder.send()
    result = verified(home, [checkpoint])
    assert (result.fault, result.kept_bodies, result.erased_bodies) == (None, 4, 1)


def test_a_ledger_is_not_continued_under_another_key(recorder, home):
    recorder.send()
    recorder.ledger.close()
    home.key_file.write_bytes(bytes(32))
    with pytest.raises(LedgerError, match="restore the key"):
        recorder.send()


def test_a_lock_held_by_another_program_ends_in_an_error_not_a_hang(recorder, home, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE_SECONDS", 0.05)
    recorder.send()
    with closing(sqlite3.connect(home.ledger_file)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(LedgerError, match="locked"):
            recorder.send()
    recorder.send()
    assert verified(home).kept_bodies == 2


def test_a_writer_keeps_its_place_while_others_are_getting_through(recorder, home, monkeypatch):
    monkeypatch.setattr(store, "PATIENCE_SECONDS", 0.5)
    recorder.send()
    with ThreadPoolExecutor() as pool, closing(sqlite3.connect(home.ledger_file)) as other:
        other.execute("BEGIN IMMEDIATE")
        waiting = pool.submit(recorder.skip)
        for _ in range(80):
            Path(f"{home.ledger_file}-wal").touch()
            time.sleep(0.01)
    waiting.result()
    assert verified(home).end.entry == 5


def test_a_ledger_moved_aside_while_open_keeps_its_entries(recorder, home):
    recorder.send("echo before")
    aside = home.ledger_file.rename(home.path / "aside")
    recorder.send("echo after")
    assert b"before" in aside.read_bytes() and b"echo before" not in on_disk(home)
    assert verified(home).kept_bodies == 1


def test_a_folder_deleted_while_open_starts_anew(recorder, home):
    recorder.send()
    shutil.rmtree(home.path)
    recorder.send()
    assert (verified(home).fault, verified(home).kept_bodies) == (None, 1)


def test_fifty_threads_share_one_ledger(recorder, home):
    with ThreadPoolExecutor(50) as pool:
        list(pool.map(lambda number: recorder.send(session=f"s{number % 50}"), range(200)))
    assert (verified(home).fault, verified(home).kept_bodies) == (None, 200)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_kill_while_creating_writing_or_erasing_leaves_a_sound_ledger(tmp_path):
    def work(recorder, under_way):
        under_way.release()
        while True:
            recorder.send()
            recorder.ledger.erase_session("s1")

    forking = multiprocessing.get_context("fork")
    preset("default")
    for step in range(30):
        recorder, under_way = Recorder(Home(tmp_path / str(step))), forking.Semaphore(0)
        (process := forking.Process(target=work, args=(recorder, under_way))).start()
        under_way.acquire(timeout=10)
        time.sleep(step / 2000)
        process.kill()
        process.join()
        assert verified(recorder.home).fault is None
        recorder.send()
        recorder.ledger.close()
        assert verified(recorder.home).fault is None


def test_reading_a_missing_ledger_creates_nothing(home):
    assert records(home) == []
    assert verified(home).fault is None
    assert not home.path.exists()
