import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from policies import PRESETS, combine, load, policy_files
from policies.layer import KEYS, value_of


def test_a_repository_narrows_and_the_user_is_told(layers):
    loaded = layers(repository={"extends": "bash-only", "mode": "enforce", "redaction": {"terms": ["Acme"]}})
    assert (loaded.policy.scope.fields("write"), loaded.policy.mode) == ((), "enforce")
    assert any("scope.tools.write: tightened" in message for message in loaded.narrowed)
    assert (loaded.errors, loaded.ignored, loaded.shell_withheld) == ((), (), False)


@pytest.mark.parametrize(
    ("repository", "key"),
    [
        ({"jev": {"base_url": "https://elsewhere.example"}}, "jev.base_url"),
        ({"jev": {"base_url": "http://elsewhere.example"}}, "jev.base_url"),
        ({"jev": {"api_key_file": "key"}}, "jev.api_key_file"),
        ({"jev": {"proxy": "http://127.0.0.1:1"}}, "jev.proxy"),
        ({"mode": "shadow"}, "mode"),
        ({"extends": "evidence"}, "extends"),
        ({"scope": {"tools": {"read": ["*"]}}}, "scope.tools.read"),
        ({"budgets": {"command": 99999}}, "budgets.command"),
        ({"thresholds": {"destructive": 1.0}}, "thresholds.destructive"),
        ({"redaction": {"exempt": ["anything"]}}, "redaction.exempt"),
        ({"redaction": {"entities": []}}, "redaction.entities"),
        ({"on_exposure": "flag"}, "on_exposure"),
        ({"ledger": {"retention_days": 1}}, "ledger.retention_days"),
    ],
)
def test_loosening_is_reported_by_key_and_ignored(layers, repository, key):
    alone, loaded = layers({"mode": "enforce"}), layers({"mode": "enforce"}, repository)
    assert [message.split(": ")[1] for message in loaded.ignored] == [key]
    assert not loaded.errors
    assert all(value_of(loaded.policy, name) == value_of(alone.policy, name) for name in KEYS)
    assert all(loaded.policy.scope.fields(tool) == alone.policy.scope.fields(tool) for tool in TOOLS)


def test_taking_shell_commands_away_needs_the_users_consent(layers, project):
    assert layers(repository={"extends": "local-only"}).shell_withheld
    assert not layers({"accept_unjudged_shell": [str(project)]}, {"extends": "local-only"}).shell_withheld
    assert not layers({"extends": "local-only"}, {"extends": "local-only"}).shell_withheld


def test_an_inner_file_cannot_undo_an_outer_one(tmp_path, project):
    (project / "vendor" / ".git").mkdir(parents=True)
    (project / ".jev-gateway.yaml").write_text("extends: bash-only")
    (project / "vendor" / ".jev-gateway.yaml").write_text("extends: default")
    assert load(tmp_path / "policy.yaml", project / "vendor").policy.scope.fields("write") == ()


def test_a_session_cannot_lower_a_repositorys_enforce(layers, tmp_path, project):
    layers({"mode": "enforce"}, {"mode": "enforce"})
    assert combine(policy_files(tmp_path / "policy.yaml", project), mode="shadow").policy.mode == "enforce"
    assert combine(policy_files(tmp_path / "policy.yaml", tmp_path), mode="shadow").policy.mode == "shadow"


TOOLS = ["bash", "write", "edit", "read", "jev_ask", "proxy", "mcp__a__b"]
FIELDS = ["command", "failure", "path", "size", "content", "request", "query"]
ORDERS = {
    "mode": ["shadow", "enforce"],
    "on_jev_failure": ["allow", "ask", "block"],
    "when_unattended": ["warn", "block"],
    "on_exposure": ["flag", "mask"],
    "scope.task": [True, False],
}
VALUES = st.one_of(
    st.sampled_from([*PRESETS, *(word for order in ORDERS.values() for word in order), None, "https://a.example"]),
    st.integers(0, 20000),
    st.floats(0, 3),
    st.lists(st.sampled_from([*FIELDS, "*", "email", "name"]), max_size=3),
)
SETTINGS = st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=20)
SCOPES = st.dictionaries(
    st.sampled_from([*TOOLS, "*", "mcp__*"]), st.lists(st.sampled_from([*FIELDS, "*"]), max_size=3)
)
DOCUMENTS = st.builds(lambda settings, tools: {**settings, "scope": {"tools": tools}}, SETTINGS, SCOPES)


@settings(max_examples=150)
@given(user=DOCUMENTS, repository=DOCUMENTS)
def test_no_repository_loosens_any_setting(layers, user, repository):
    alone, both = layers(user).policy, layers(user, repository).policy
    for key in KEYS:
        before, after = value_of(alone, key), value_of(both, key)
        if key in ORDERS:
            assert ORDERS[key].index(after) >= ORDERS[key].index(before), key
        elif key.startswith(("budgets.", "thresholds.")):
            assert before is None or after <= before, key
        elif key.startswith(("rules.", "redaction.")) and key not in ("redaction.exempt", "redaction.spacy_model"):
            assert set(after) >= set(before), key
        else:
            assert after == before, key
    for tool in TOOLS:
        assert all(alone.scope.allows(tool, field) for field in FIELDS if both.scope.allows(tool, field))
