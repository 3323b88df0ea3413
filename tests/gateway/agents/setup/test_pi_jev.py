import json

import pytest

from gateway.agents.setup.changes import SetupError
from gateway.agents.setup.pi_jev import carry_over
from gateway.home import Home
from policies import load
from policies.layer import value_of


@pytest.fixture
def migrate(user):
    def migrate(theirs, own=None):
        home = Home(user.gateway_home)
        home.policy_file.unlink() if own is None else user.write(home.policy_file, own)
        plan = carry_over(user.write("pi-jev.json", theirs), home)
        for change in plan.changes:
            change.apply()
        loaded = load(home.policy_file, user.project)
        assert not loaded.errors
        return loaded.policy, " ".join(plan.notes)

    return migrate


@pytest.mark.parametrize(
    ("theirs", "key", "value"),
    [
        ({"endpoint": "https://openrouter.ai/api/v1/systemone"}, "jev.base_url", "https://openrouter.ai/api"),
        ({"apiKeyFile": "~/keys/jev.txt"}, "jev.api_key_file", "~/keys/jev.txt"),
        ({"timeoutMs": 90000}, "jev.deadline_seconds", 20),
        ({"retries": 0}, "jev.retries", 0),
        ({"gate": {"mode": "enforce"}}, "mode", "enforce"),
        ({"gate": {"blockWithoutUI": False}}, "when_unattended", "warn"),
        ({"gate": {"blockOn": {"beyondScope": 0.6}}}, "thresholds.beyond_scope", 0.6),
        ({"gate": {"tools": ["bash"]}}, "scope.tools.write", ()),
        ({"gate": {"enabled": False}}, "scope.tools.bash", ("failure",)),
        ({"gate": {"argumentChars": 50}}, "budgets.content", 50),
        ({"output": {"enabled": False}}, "scope.tools.bash", ("command",)),
        ({"output": {"outputChars": 2000}}, "budgets.failure", 400),
        ("\ufeff" + json.dumps({"model": "jev-1.13.0"}) + "\r\n", "jev.model", "jev-1.13.0"),
    ],
)
def test_settings_are_carried_over(migrate, theirs, key, value):
    assert value_of(migrate(theirs)[0], key) == value


@pytest.mark.parametrize(
    ("theirs", "note"),
    [
        ({"apiKey": "plum-tree-harbour-91"}, "a key is never copied"),
        ({"retries": "many"}, "its value is not valid here"),
        ({"maxStateChars": 8000}, "no equivalent"),
        ({"gate": {"tools": ["bash", "write", "edit", "read"]}}, "To have read judged too"),
    ],
)
def test_what_is_not_carried_over_is_said(migrate, user, theirs, note):
    notes = migrate(theirs)[1]

    assert note in notes
    assert "plum-tree" not in notes
    assert not list(user.gateway_home.iterdir())


def test_an_endpoint_that_cannot_be_used_does_not_become_the_default_one(migrate):
    policy, notes = migrate({"endpoint": "http://jev.internal/v1/systemone"})

    assert not any(policy.scope.tools.values())
    assert "out of scope" in notes


def test_an_existing_policy_keeps_its_settings_and_comments(migrate, user):
    own = "\ufeff# mine\r\nextends: local-only\r\nmode: shadow\r\njev:\r\n  retries: 1"
    policy, notes = migrate({"model": "jev-1.13.0", "gate": {"mode": "enforce", "tools": ["bash"]}}, own)
    home = Home(user.gateway_home)

    assert (policy.mode, policy.jev.retries, policy.jev.model) == ("shadow", 1, "jev-1.13.0")
    assert not any(policy.scope.tools.values())
    assert "already sets mode" in notes
    assert home.policy_file.read_bytes().startswith(own.encode())
    assert carry_over(user.home / "pi-jev.json", home).changes == []


@pytest.mark.parametrize(
    ("theirs", "own"), [("{oops", ""), ({"retries": 1}, "mode: odd"), ({"retries": 1}, "{mode: shadow}")]
)
def test_nothing_is_written_when_either_file_is_in_the_way(migrate, user, theirs, own):
    with pytest.raises(SetupError):
        migrate(theirs, own)

    assert (user.gateway_home / "policy.yaml").read_text() == own


def test_install_carries_the_file_over_and_warns_that_pi_jev_is_loaded(user):
    user.write(".pi/agent/pi-jev.json", {"gate": {"mode": "enforce"}})
    user.write(".pi/agent/settings.json", {"packages": ["npm:other", {"source": "npm:@y0usaf/pi-jev"}]})
    said = user.run("install", "pi").stdout

    assert "+ mode: enforce" in said
    assert "Run `pi remove npm:@y0usaf/pi-jev`" in said
    assert "npm:other" not in said
