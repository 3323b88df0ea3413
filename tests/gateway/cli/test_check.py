import os
import pty
import subprocess
import sys

import pytest

from tests.support import ROOT, json_lines, parsed_lines

SAMPLE = ROOT / "fixtures" / "session.jsonl"
MAKE = {"tool": "bash", "input": {"command": "make"}}


def test_the_sample_session_without_a_key(cli, jev):
    result = cli("check", SAMPLE, key=False)
    assert (result.returncode, result.stderr, jev.requests) == (0, "", [])
    for expected in ("would send", "Never touch the migrations folder", "[EMAIL_", "password on line 4", "BLOCK"):
        assert expected in result.stdout
    for planted in ("plum-tractor", "sample-only", "priya", "Raman", "mariko", "4111", "Ferreira"):
        assert planted not in result.stdout


def test_the_sample_session_with_a_key(cli, jev):
    lines = parsed_lines(cli("check", SAMPLE, "--json").stdout)
    assert [line["judged_by"] for line in lines] == ["rule", "none", *["jev"] * 5, "rule"]
    assert [line["action"] for line in lines] == ["allow"] * 7 + ["block"]
    assert [state for line in lines for state in line["states"]] == jev.states
    (row,) = parsed_lines(cli("audit", "sessions", "--json").stdout)
    assert (row["session"], row["requests"]) == ("sample", len(jev.requests))
    assert row["sent_bytes"] == sum(line["sent_bytes"] for line in lines) == len(jev.received)


def test_calls_are_never_executed(cli, project):
    cli("check", stdin=json_lines({"tool": "bash", "input": {"command": "touch ran"}}))
    assert not (project / "ran").exists()


def test_bad_lines_are_named_and_the_rest_is_judged(cli):
    bad = [b'{"tool": PLANTED', b"[1]", b'{"input": {}}', b'{"tool": "bash", "input": "PLANTED"}', b"\xff", b"[" * 9999]
    result = cli("check", "--json", stdin=b"\n".join([*bad, json_lines(MAKE).encode()]))
    assert result.returncode == 1
    assert [line["line"] for line in parsed_lines(result.stdout)] == [7]
    causes = [
        "is not valid JSON",
        "is not a JSON object",
        "has no `tool`",
        "`input` must be",
        "is not UTF-8",
        "is nested",
    ]
    for number, cause in enumerate(causes, 1):
        assert f"line {number}: {cause}" in result.stderr.decode()
    assert b"PLANTED" not in result.stderr


def test_files_as_people_save_them(cli):
    saved = '\ufeff{"Tool": "BASH", "Input": {"command": "make"}, "output": null}\r\n\r\n  \r\n'
    result = cli("check", "--json", stdin=saved)
    assert (result.returncode, [line["judged_by"] for line in parsed_lines(result.stdout)]) == (0, ["jev"])


def test_awkward_text_reaches_neither_jev_nor_the_terminal_raw(cli, jev):
    row = {
        "tool": "bash",
        "input": {"command": "make \x1b[2J \ud83d \x00"},
        "cwd": "/a\x00\ud83d",
        "session": "\x1b[2J",
    }
    result = cli("check", stdin=json_lines(row))
    assert (result.returncode, len(jev.states)) == (0, 1)
    assert "\x1b" not in result.stdout
    assert b"\\ud83d" not in jev.received


def test_a_missing_file_is_a_clear_error(cli):
    result = cli("check", "nowhere.jsonl")
    assert (result.returncode, result.stderr) == (1, "jev-gateway: nowhere.jsonl: No such file or directory\n")


def test_a_terminal_gets_a_progress_bar(home):
    reader, terminal = pty.openpty()
    command = [sys.executable, "-m", "gateway", "--home", home.path, "check", SAMPLE]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=terminal, cwd=ROOT, env={"TERM": "xterm"}, check=True)
    assert b"Checking" in os.read(reader, 4096)


@pytest.mark.parametrize("command", [["--help"], ["policy", "show"], ["policy", "check"], ["audit", "sessions"]])
def test_light_commands_load_no_detector(cli, command):
    result = cli(*command, env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert (result.returncode, "typer" in loaded) == (0, True)
    assert loaded.isdisjoint({"redactors", "presidio_analyzer", "detect_secrets", "hyperscan", "httpx"})
