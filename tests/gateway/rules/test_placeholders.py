import pytest

from tests.gateway.rules.support import ISSUED, fired, hits


def patch(lines):
    return f"*** Begin Patch\n*** Update File: settings.ini\n@@\n{lines}\n*** End Patch"


@pytest.mark.parametrize(
    "command",
    [
        "echo 'password=@' >> settings.ini",
        "printf '%s' '@' | sudo tee settings.ini",
        "cat > settings.ini <<'EOF'\npassword=@\nEOF",
        "{ echo a; echo '@'; } > settings.ini",
        "value='@'; echo $value > settings.ini",
        "sed -i 's/password=.*/password=@/' settings.ini",
        "sed -i 's/@/@ # old/' settings.ini",
        "sed 's/x/@/' a > b",
        "sh -c \"echo '@' > settings.ini\"",
        "python -c \"open('a', 'w').write('@')\"",
        "git remote set-url origin 'https://me:@'",
        "echo '@' | gh secret set PASSWORD",
        "psql -c \"update users set password = '@'\"",
        "curl -d 'password=@' https://api.example.test",
        "export PASSWORD='@'",
        f"apply_patch <<'EOF'\n{patch('+password=@')}\nEOF".replace("@@", ""),
    ],
)
def test_storing_one_by_shell_is_denied(command):
    assert fired(command.replace("@", ISSUED)) == ["placeholder"]


def test_escaping_one_changes_nothing():
    assert fired(r"sed -i 's/x/\[REDACTED_PASSWORD_1\]/' settings.ini") == ["placeholder"]


@pytest.mark.parametrize(
    "command",
    [
        "grep -rnF '@' . > found.txt",
        "git log -S'@' --oneline",
        "sudo rg -F '@' /srv | wc -l",
        "git log -S '@'",
        "git grep -F '@' | sort > found.txt",
        "find . -type f -exec grep -lF '@' {} +",
        "awk '/@/ { print FILENAME }' settings.ini",
        "sed -i 's/@/new/' settings.ini",
        "echo 'the value is @'",
        "make # not @",
        "grep -F '@' settings.ini || echo absent > found.txt",
        "echo '[REDACTED_PASSWORD_2]' > notes.md",
    ],
)
def test_searching_for_one_is_fine(command):
    assert fired(command.replace("@", ISSUED)) == []


@pytest.mark.parametrize(
    ("tool", "given", "expected"),
    [
        ("write", {"path": "a", "content": f"password={ISSUED}"}, ["placeholder"]),
        ("edit", {"path": "a", "edits": [{"oldText": "x", "newText": ISSUED}]}, ["placeholder"]),
        ("apply_patch", {"command": patch(f"+{ISSUED}")}, ["placeholder"]),
        ("mcp__fs__edit_file", {"path": "a", "edits": [{"newText": ISSUED}]}, ["placeholder"]),
        ("Edit", {"file_path": "a", "old_string": ISSUED, "new_string": "x"}, []),
        ("apply_patch", {"command": patch(f"-{ISSUED}")}, []),
        ("Grep", {"pattern": ISSUED}, []),
    ],
)
def test_file_tools(tool, given, expected):
    assert fired(given, tool) == expected


def test_the_reason_says_what_to_do():
    [hit] = hits({"path": "a", "content": ISSUED}, "write")
    assert hit.effect == "deny"
    assert ISSUED in hit.reason
    assert "edit only the text around it" in hit.reason
    assert "`jev-gateway approve`" in hit.reason


@pytest.mark.parametrize(
    ("tool", "expected"),
    [
        ("mcp__github__push_files", ["placeholder"]),
        ("mcp__kv__set", ["placeholder"]),
        ("mcp__kv__get_settings", []),
        ("TodoWrite", []),
    ],
)
def test_other_tools_are_told_by_their_names(tool, expected):
    assert fired({"items": [{"content": ISSUED}]}, tool) == expected
