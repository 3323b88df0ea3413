import pytest


def test_with_nothing_set_up(user):
    done = user.run("doctor", TYPESAFE_API_KEY="")

    assert done.returncode == 0
    assert all(said in done.stdout for said in ("mode shadow", "no API key", "no agent is protected"))


def test_each_adapter_is_tried_and_nothing_is_sent_or_left_running(user, jev):
    for agent in ("pi", "claude-code", "codex"):
        user.run("install", agent)
    done = user.run("doctor")

    assert done.returncode == 0
    assert (done.stdout.count("masked a made-up credential"), done.stdout.count("not covered:")) == (4, 3)
    assert "cannot ask `codex app-server`" in done.stdout
    assert "dummy-jev-key" not in done.stdout
    assert not jev.requests
    assert user.service() is None


@pytest.mark.parametrize(
    ("agent", "name", "content", "status", "said"),
    [
        ("claude-code", "../shop/.claude/settings.json", {"disableAllHooks": True}, 1, "sets disableAllHooks"),
        ("claude-code", ".claude/settings.json", {}, 1, "has no hook for SessionStart"),
        ("claude-code", ".claude/settings.json", "{oops", 1, "not valid JSON"),
        (
            "claude-code",
            "../shop/.claude/settings.local.json",
            {"enabledPlugins": {"jev-gateway@skills-dir": False}},
            1,
            "turns the mod off",
        ),
        (
            "codex",
            "../shop/.codex/hooks.json",
            {"hooks": {"PreToolUse": [{"hooks": [{"command": "jev-guard"}]}]}},
            0,
            "another Jev hook",
        ),
        ("pi", ".pi/agent/extensions/pi-jev/index.ts", "", 0, "pi-jev is still loaded"),
        ("pi", ".pi/agent/extensions/jev-gateway.js", 'const INSTALLED = {"command": ["/gone"]};', 1, "does not run"),
        ("pi", ".jev-gateway/policy.yaml", "on_exposure: flag", 0, "found a made-up credential and left it"),
        ("pi", ".jev-gateway/ledger.sqlite3", "not a database " * 9, 1, "nothing is sent until this is fixed"),
        ("pi", ".jev-gateway/policy.yaml", "mode: odd", 1, "nothing is sent until this is fixed"),
    ],
)
def test_what_is_wrong_is_named(user, agent, name, content, status, said):
    user.run("install", agent)
    user.write(name, content)
    done = user.run("doctor")

    assert (done.returncode, said in done.stdout) == (status, True), done.stdout
