import pytest

from policies import canonical_tool

FIELDS = ["bash.command", "bash.failure", "write.path", "edit.size", "edit.content", "jev_ask.request", "proxy.request"]


@pytest.mark.parametrize(
    ("preset", "task", "allowed"),
    [
        ("default", True, "yyyy-yy"),
        ("bash-only", True, "yy-----"),
        ("local-only", False, "-------"),
        ("evidence", True, "yyyyyyy"),
    ],
)
def test_presets(layers, preset, task, allowed):
    scope = layers({"extends": preset}).policy.scope
    assert "".join("y" if scope.allows(*field.split(".")) else "-" for field in FIELDS) == allowed
    assert scope.task is task
    assert scope.fields("read") == scope.fields("mcp__github__create_issue") == ()


@pytest.mark.parametrize("name", ["Bash", "bash", "exec_command", "run_shell_command", "Monitor", " BASH "])
def test_every_agents_shell_is_one_tool(name):
    assert canonical_tool(name) == "bash"


def test_the_user_overrides_the_preset_key_by_key(layers):
    loaded = layers({"scope": {"tools": {"Bash": ["command"], "mcp__git*": ["title"]}}, "budgets": {"task": 50}})
    scope = loaded.policy.scope
    assert (scope.fields("bash"), scope.fields("write")) == (("command",), ("path", "size"))
    assert scope.allows("mcp__github__create_issue", "title")
    assert not scope.allows("mcp__github__create_issue", "body")
    assert loaded.origins["budgets.task"].endswith("policy.yaml")
    assert loaded.origins["scope.tools.write"] == "preset default"


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeffextends: bash-only\nmode: enforce\n",
        "extends: bash-only\r\n\r\nmode: enforce\r\n",
        "\n\n# ours\nExtends: Bash-Only   \nMODE: Enforce",
        "---\nextends: 'bash-only'\nmode: enforce\njev:\n",
    ],
)
def test_files_as_people_save_them(layers, saved):
    loaded = layers(saved)
    assert (loaded.errors, loaded.policy.extends, loaded.policy.mode) == ((), "bash-only", "enforce")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mdoe: enforce", "mdoe: is not a setting; did you mean `mode`?"),
        ("mode: enforced", "did you mean `enforce`?"),
        ("base_url: https://a.example", "did you mean `jev.base_url`?"),
        ("budgets: {task: lots}", "budgets.task: should be a valid integer"),
        ("scope: {tools: {wirte: []}}", "did you mean `write`?"),
        ("scope: {tools: {bash: [comand]}}", "did you mean `command`?"),
        ("jev: {base_url: 'http://api.example'}", "plain http is only for loopback"),
        ("jev: {base_url: 'https://me:pw@api.example'}", "must hold no credentials"),
        ("redaction: {patterns: ['(a)\\1']}", "is not an RE2 pattern"),
        ("redaction: {patterns: ['(a']}", "missing )"),
        ("rules: {deny: [{comand: ls}]}", "did you mean `command`?"),
        ("mode: shadow\nmode: enforce", "line 2: mode is set twice"),
        ("mode: [", "is not valid YAML"),
        ("- mode", "must hold `key: value` settings"),
        ("version: 2", "version: should be 1"),
        ("a: &a [1]\nb: [" + "*a, " * 30 + "]", "YAML aliases"),
        ("[" * 5000, "is not valid YAML"),
        ("mode: enforce".encode("utf-16"), "is not UTF-8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_names_the_file_the_key_and_the_fix(layers, text, message):
    first = layers(text).errors[0]
    assert "policy.yaml: " in first
    assert message in first


def test_one_bad_setting_leaves_the_rules_and_terms_working(layers):
    loaded = layers({"mode": 3, "rules": {"deny": ["npm publish", {"oops": 1}]}, "redaction": {"terms": ["Acme"]}})
    assert loaded.errors
    assert [rule.command for rule in loaded.policy.rules.deny] == ["npm publish"]
    assert loaded.policy.redaction.terms == ("Acme",)


def test_a_syntax_error_leaves_the_other_sections_working(layers):
    loaded = layers("mode: enforce\nbudgets:\n\ttask: [\nrules:\n  deny:\n  - npm publish\n")
    assert "line 3: is not valid YAML" in loaded.errors[0]
    assert (loaded.policy.mode, loaded.policy.rules.deny[0].command) == ("enforce", "npm publish")


def test_a_term_that_looks_like_a_date_is_text(layers):
    assert layers("redaction: {terms: [2027-13-45, 2027-01-02]}").policy.redaction.terms == ("2027-13-45", "2027-01-02")
