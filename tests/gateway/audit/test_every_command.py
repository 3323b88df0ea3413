import subprocess
import sys

import pytest

from tests.gateway.ledger.sample import sql

COMMANDS = ["sessions", "show", "exposures", "export", "verify", "checkpoint", "report", "prune", "label", "tune"]
DETECTORS = {"redactors", "presidio_analyzer", "detect_secrets", "hyperscan", "spacy", "tree_sitter", "httpx"}


def command_line(home, *arguments):
    return [sys.executable, "-m", "gateway", "--home", str(home.path), "audit", *arguments]


@pytest.mark.parametrize("command", [*COMMANDS, "prune --older-than 0", "verify --policy local-only"])
def test_no_option_and_no_ledger_is_fine_and_creates_none(home, audit, command):
    audit(*command.split())
    assert not list(home.path.glob("ledger*"))
    home.create()
    home.ledger_file.touch()
    audit(*command.split())
    assert [path.stat().st_size for path in home.path.glob("ledger*")] == [0]


def test_reading_changes_nothing(recorder, home, audit):
    recorder.send()
    recorder.ledger.close()
    before = home.ledger_file.read_bytes()
    for command in COMMANDS:
        audit(command)
    assert home.ledger_file.read_bytes() == before


@pytest.mark.parametrize("command", [*sorted(set(COMMANDS) - {"prune"}), "prune --older-than 0", "erase s1"])
def test_a_corrupt_ledger_is_named(home, audit, command):
    home.create()
    home.ledger_file.write_text("not a ledger " * 100)
    assert "is damaged" in audit(*command.split(), status=1)


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE entries SET detail = '[' WHERE seq > 4",
        "UPDATE entries SET detail = json_set(detail, '$.bytes', 'x', '$.fields', 3, '$.result', json('[]'))",
        "UPDATE entries SET time = NULL, session = x'ff', tool = CAST(x'ff' AS TEXT), policy = NULL",
        "UPDATE bodies SET body = '[1]'",
        "UPDATE totals SET first = NULL, sent_bytes = 'many'",
    ],
)
def test_an_altered_ledger_still_gets_its_report(recorder, home, audit, tmp_path, change):
    recorder.send()
    recorder.send()
    recorder.expose()
    sql(home, change)
    assert "was altered" in audit("report", "--out", "r.html", "--policy", "default")
    assert "The record cannot be trusted" in (tmp_path / "r.html").read_text()


@pytest.mark.parametrize("command", ["show", "export"])
def test_a_closed_pipe_ends_quietly(recorder, home, command):
    for _ in range(30):
        recorder.send("x" * 20_000)
    with subprocess.Popen(command_line(home, command), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.read(5)
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("command", ["sessions", "report --out - --policy default", "tune"])
def test_no_detector_is_loaded(recorder, home, command):
    recorder.send()
    python, *arguments = command_line(home, *command.split())
    imports = subprocess.run([python, "-X", "importtime", *arguments], capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip().split(".")[0] for line in imports.stderr.splitlines()}
    assert "sqlite3" in loaded and not loaded & DETECTORS
