import csv
import io

import pytest

from tests.gateway.ledger.sample import records


def test_show_prints_each_body_whole_on_a_line_of_its_own(recorder, audit):
    bodies = [recorder.send("echo [bold]héllo[/bold] :smile: " + "word " * 2000), recorder.send(results=[None])]
    recorder.skip()
    shown = audit("show")
    assert [line.encode() for line in shown.splitlines() if line.startswith("{")] == bodies
    assert "req-2" in shown and "Possibly delivered" in shown
    assert "settled locally: 1 check sent nothing" in shown


@pytest.mark.parametrize(
    ("arguments", "commands"),
    [("s2", "b"), ("--session s1", "ac"), ("--last 2", "bc"), ("--entry 5", "b"), ("--entry 7", "b"), ("nobody", "")],
)
def test_show_selects(recorder, rows, arguments, commands):
    bodies = {name: recorder.send(name, session=session) for name, session in (("a", "s1"), ("b", "s2"), ("c", "s1"))}
    assert [row["body"].encode() for row in rows("show", "--json", *arguments.split())] == [bodies[c] for c in commands]


def test_an_entry_with_no_request_is_shown_as_it_is(recorder, rows):
    recorder.skip("rule", "block", ["deny"])
    assert [(row["action"], row["rules"]) for row in rows("show", "--entry", 2)] == [("block", ["deny"])]


@pytest.mark.parametrize("command", ["show", "sessions", "exposures", "label", "tune", "export", "export --format csv"])
def test_nothing_printed_can_steer_a_terminal(recorder, audit, command):
    text = "a\x1b[2J\x9b\x07\r\u202e\nforged"
    recorder.send(text, session=text, tool=text, project=text, agent=text, rules=[text])
    recorder.expose(text, session=text)
    shown = audit(*command.split())
    assert "forged" in shown
    assert not set("\x1b\x9b\x07\r\u202e") & set(shown)
    assert "\nforged" not in shown or "csv" in command


def test_the_export_has_every_entry_and_adds_up_to_the_totals(recorder, home, rows):
    body = recorder.send("é", results=["unreachable", "timeout", "answered"])
    recorder.expose()
    exported = rows("export")
    assert [(row["entry"], row["kind"], row["seal"]) for row in exported] == [
        (record.seq, record.kind, record.seal) for record in records(home)
    ]
    assert [(row["delivery"], row["sent_bytes"], row["body"].encode()) for row in exported if "body" in row] == [
        ("not_delivered", 0, body),
        ("possibly_delivered", len(body), body),
        ("delivered", len(body), body),
    ]
    assert exported[-1]["credential"] == "aws_key"


def test_a_filtered_export_brings_its_policy_along(recorder, rows):
    recorder.on("2026-02-01").skip(policy="bash-only")
    recorder.on("2026-03-01").skip(policy="bash-only")
    policy, decision = rows("export", "--since", "2026-03")
    assert (policy["settings"]["extends"], policy["policy"], decision["entry"]) == ("bash-only", decision["policy"], 3)


def test_an_export_reads_on_past_a_page(recorder, rows):
    for _ in range(1100):
        recorder.skip()
    assert [row["entry"] for row in rows("export")] == list(range(1, 1102))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "\n=1", "＝1", '=HYPERLINK("a","b")'])
def test_no_cell_becomes_a_formula(recorder, audit, text):
    body = recorder.send('a,"b"', session=text, tool=text, project=text, agent=text)
    attempt = list(csv.DictReader(io.StringIO(audit("export", "--format", "CSV"), newline="")))[1]
    assert {attempt[name] for name in ("session", "tool", "project", "agent")} == {f"'{text}"}
    assert (attempt["body"].encode(), attempt["sent_bytes"]) == (body, str(len(body)))


def test_a_saved_export_is_private_and_follows_its_suffix(recorder, audit, tmp_path):
    recorder.send()
    audit("export", "--out", "all.csv")
    assert (tmp_path / "all.csv").read_text().startswith('"entry","time"')
    assert (tmp_path / "all.csv").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("command", ["export", "report"])
def test_out_never_replaces_the_gateways_own_files(recorder, home, audit, tmp_path, command):
    recorder.send()
    (tmp_path / "link.html").symlink_to(home.key_file)
    for target in (home.ledger_file, home.policy_file, "link.html"):
        assert "own files" in audit(command, "--out", target, status=1)
    assert "No such file" in audit(command, "--out", "missing/folder.html", status=1)
    assert "Intact" in audit("verify")
