import pytest

from gateway import Call
from tests.gateway.ledger.sample import sql

WRITE = {"tool": "write", "shape": {"fields": {"path": "a.py"}}}


def test_an_altered_ledger_fails_by_name_and_yields_no_checkpoint(recorder, home, audit):
    recorder.send()
    assert audit("verify") == "Intact: 4 entries, 1 body kept, 0 erased.\n"
    sql(home, "UPDATE entries SET session = 's2' WHERE seq = 3")
    assert audit("verify", status=1) == "Altered: entry 3 was edited, inserted or moved.\n"
    assert "seal" not in audit("checkpoint", status=1)


def test_saved_checkpoints_catch_a_deleted_ledger(recorder, home, audit, tmp_path):
    lines = [audit("checkpoint")]
    recorder.send()
    lines.append(audit("checkpoint"))
    (tmp_path / "saved").write_text("\n".join(lines), encoding="utf-8-sig", newline="\r\n")
    assert "matches 2 checkpoints" in audit("verify", "--checkpoint", "saved")
    recorder.ledger.close()
    home.ledger_file.unlink()
    assert "a checkpoint has entry 4" in audit("verify", "--checkpoint", "saved", status=1)


@pytest.mark.parametrize(("text", "cause"), [("\n", "no checkpoint"), ('\n{"entry": "4"}', "line 2"), ("[", "line 1")])
def test_a_faulty_checkpoint_file_is_no_pass(audit, tmp_path, text, cause):
    (tmp_path / "saved").write_text(text)
    assert cause in audit("verify", "--checkpoint", "saved", status=1)


@pytest.mark.parametrize(
    ("state", "how", "policy", "excess"),
    [
        ({"task": "t", "command": "make"}, {}, "bash-only", None),
        ({"command": "make"}, {}, "local-only", "bash sent command"),
        ({"write": "a.py"}, WRITE, "bash-only", "write sent path"),
        ({"write": "a.py"}, {**WRITE, "results": ["timeout"]}, "bash-only", "write sent path"),
        ({"write": "a.py"}, {**WRITE, "results": ["unreachable"]}, "bash-only", None),
        ({"write": "a.py"}, {**WRITE, "policy": "bash-only"}, "bash-only", "write sent path"),
        ({"files": [{"write": "a.py", "bytes": 3}]}, WRITE, "default", None),
        ({"files": [{"write": "a.py", "added": "x"}]}, WRITE, "default", "write sent content"),
        ({"command": "make", "stdout": "x"}, {"shape": {"fields": {}}}, "evidence", "bash sent stdout"),
        ({"x": 1}, {"tool": "proxy", "shape": {"purpose": "ask"}}, "default", None),
        ({"x": 1}, {"tool": "proxy", "shape": {"purpose": "ask"}}, "bash-only", "proxy sent request"),
    ],
)
def test_what_really_left_is_held_against_a_policy(recorder, audit, state, how, policy, excess):
    recorder.send(state, **how)
    assert (excess or "None of") in audit("verify", "--policy", policy, status=bool(excess))


def test_a_breach_outlives_its_body_but_not_its_period(recorder, audit):
    recorder.on("2026-02-28").send({"write": "a.py"}, **WRITE)
    recorder.on("2026-03-01").send(policy="bash-only")
    audit("erase", "s1")
    assert "entry 2, 2026-02-28" in audit("verify", "--policy", "bash-only", status=1)
    assert "None of 1 request" in audit("verify", "--policy", "bash-only", "--since", "2026-03", "--strict")


def test_a_wider_policy_in_force_is_named_and_fails_only_when_strict(recorder, audit):
    recorder.send(policy="evidence")
    assert "also allowed: write content, edit content" in audit("verify", "--policy", "default")
    audit("verify", "--policy", "default", "--strict", status=1)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("scope: {task: false}", "bash sent task"),
        ("jev: {base_url: 'https://jev.example.com'}", "to https://api.typesafe.ai"),
        ("scoop: {task: false}", "did you mean"),
    ],
)
def test_a_policy_file_can_be_the_limit(recorder, audit, tmp_path, text, said):
    recorder.send({"task": "t", "command": "make"})
    (tmp_path / "limit.yaml").write_text(text)
    assert said in audit("verify", "--policy", "limit.yaml", status=1)


def test_a_misspelt_preset_is_no_pass(audit):
    assert "local-only" in audit("verify", "--policy", "bashonly", status=2)


def test_a_mistyped_home_does_not_pass_a_policy_check(cli, home):
    home.path.rename(home.path.with_name("elsewhere"))
    result = cli("audit", "verify", "--policy", "bash-only")
    assert (result.returncode, "exist" in result.stderr) == (1, True)


@pytest.mark.parametrize(("named", "message"), [(".", "1 of 1 request"), ("../shop", "1 of 1"), ("shpo", "no such")])
def test_a_project_filter_cannot_pass_by_matching_nothing(cli, session, project, named, message):
    session.before(Call("write", {"path": "notes.md", "content": "x"}, str(project)))
    result = cli("audit", "verify", "--policy", "bash-only", "--project", named)
    assert (result.returncode, message in result.stdout + result.stderr) == (1, True)


def test_a_project_in_a_home_is_found_by_its_full_path(cli, session):
    session.before(Call("write", {"path": "notes.md", "content": "x"}, "/home/dev/shop"))
    assert "1 of 1 request" in cli("audit", "verify", "--policy", "bash-only", "--project", "/home/dev/shop").stdout
