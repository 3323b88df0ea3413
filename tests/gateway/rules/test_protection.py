import pytest

from tests.gateway.rules.support import fired, hits, project_in
from tests.gateway.shell.cases import cases

MOVE = "*** Begin Patch\n*** Update File: a.yaml\n*** Move to: .jev-gateway.yaml\n*** End Patch"


def test_changes_by_shell_need_approval():
    def confirms(command):
        return [hit.rule for hit in hits(command) if hit.effect == "confirm"]

    assert [command for rule, command in cases("guarded") if rule not in confirms(command)] == []


@pytest.mark.parametrize(
    ("tool", "given", "expected"),
    [
        ("Write", {"file_path": "/home/dev/.jev-gateway/policy.yaml", "content": ""}, ["guard-files"]),
        ("write", {"path": "@sub/.jev-gateway.yaml", "content": ""}, ["guard-files"]),
        ("edit", {"path": "~/.pi/agent/extensions/jev-gateway.js", "edits": []}, ["guard-files"]),
        ("Edit", {"file_path": "src/../.claude/settings.local.json"}, ["guard-files"]),
        ("apply_patch", {"command": MOVE}, ["guard-files"]),
        ("mcp__fs__write_file", {"path": ".jev-gateway.yaml"}, ["guard-files"]),
        ("mcp__fs__move_file", {"source": "~/.codex", "destination": "old"}, ["guard-files"]),
        ("Read", {"file_path": "~/.jev-gateway/ledger.key"}, ["guard-key"]),
        ("Grep", {"pattern": ".", "path": "~/.jev-gateway"}, ["guard-key"]),
        ("Read", {"file_path": "~/.jev-gateway/policy.yaml"}, []),
        ("str_replace_editor", {"command": "view", "path": ".jev-gateway.yaml"}, []),
        ("Write", {"file_path": "docs/guard.md", "content": "rm .jev-gateway.yaml"}, []),
        ("Write", {"file_path": "~/.jev-gateway-notes/a", "content": ""}, []),
    ],
)
def test_file_tools(tool, given, expected):
    assert fired(given, tool) == expected


def test_a_home_of_any_name_is_guarded_through_links(tmp_path):
    project, place = project_in(tmp_path)
    home = tmp_path / "state" / "guard"
    home.mkdir(parents=True)
    (home / "ledger.key").touch()
    (project / "notes").symlink_to(home)
    (project / "key").symlink_to(home / "ledger.key")
    for command in ("echo > notes/policy.yaml", f"mv {home.parent} old", f"cd {home} && rm *"):
        assert fired(command, place=place, home=home) == ["guard-files"], command
    assert fired({"path": "notes/policy.yaml"}, "write", place=place, home=home) == ["guard-files"]
    assert fired("cat key", place=place, home=home) == ["guard-key"]


def test_deleting_everything_needs_approval_if_the_guard_goes_with_it(tmp_path):
    project, place = project_in(tmp_path)
    assert fired("rm -rf .", place=place) == ["delete-tree"]
    (project / ".jev-gateway.yaml").touch()
    assert fired("rm -rf .", place=place) == ["guard-files", "delete-tree"]


def test_padding_is_no_way_round():
    assert [(hit.effect, hit.rule) for hit in hits("true; " * 3000 + "jev-gateway stop")] == [("confirm", "unread")]
