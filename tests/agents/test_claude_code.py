import json
import shutil

import pytest

from tests.agents.clients import MCP_SERVER, PROMPT, ClaudeCode
from tests.agents.user import RISKY, TOKEN, wait_until

FAILING = "cat secret.txt; touch one; echo 'error: connection reset'; exit 3"


@pytest.fixture
def claude(user, model):
    return ClaudeCode(user, model)


def transcripts(user):
    return "".join(path.read_text() for path in user.home.glob(".claude/projects/*/*.jsonl"))


def edit_hooks(user, change):
    path = user.home / ".claude/settings.json"
    settings = json.loads(path.read_text())
    change(settings["hooks"])
    user.write(path, settings)


def test_every_tool_is_masked_in_its_own_shape(claude, user, model):
    user.write(".claude.json", {**claude.state, "mcpServers": {"demo": MCP_SERVER}})
    path = str(user.project / "secret.txt")
    claude.run(
        ("Read", {"file_path": path}),
        claude.shell("cat secret.txt; seq 1 20000"),
        ("mcp__demo__lookup", {}),
        ("mcp__demo__lookup", {"fail": True}),
        claude.shell(FAILING),
        ("Edit", {"file_path": path, "old_string": "north", "new_string": "south"}),
        options=["--allowedTools", "Edit", "--"],
    )

    assert ["region=north" in result for result in model.results[:5]] == [True] * 5
    assert (user.project / "secret.txt").read_text() == f"region=south\nGITHUB_TOKEN={TOKEN}\n"
    assert TOKEN not in model.received + transcripts(user)


def test_a_mentioned_file_is_masked(claude, model):
    claude.run(prompt="Look at @secret.txt")

    assert "region=north" in model.received
    assert TOKEN not in model.received


@pytest.mark.parametrize("on_exposure", ["mask", "flag"])
@pytest.mark.parametrize("with_mod", [True, False])
def test_a_failure_is_judged_and_recorded_once(claude, user, model, jev, with_mod, on_exposure):
    user.set_policy(f"on_exposure: {on_exposure}\njev.cache_seconds: 0")
    jev.answer_with(failure_class="transient")
    claude.install()
    if not with_mod:
        shutil.rmtree(user.home / ".claude/skills")
    claude.run(claude.shell(FAILING))

    assert ["failure_class" in request.json["questions"] for request in jev.requests] == [False, True]
    assert (user.totals()["checks"], user.totals()["exposures"]) == (2, 1)
    assert json.dumps(model.requests[-1]).count("[jev-gateway]") == 1
    assert (TOKEN not in model.received) == (with_mod and on_exposure == "mask")
    assert TOKEN.encode() not in jev.received


def test_a_refused_call_is_no_failure_to_ask_about(claude, user, jev):
    user.set_policy("rules: {deny: [touch forbidden]}")
    claude.run(claude.shell("touch forbidden"))

    assert not jev.requests


def test_allowing_a_call_leaves_claude_codes_own_permissions_alone(claude, user, jev):
    user.write(".claude/settings.json", {})
    claude.run(claude.shell("touch one"))

    assert len(jev.requests) == 1
    assert not (user.project / "one").exists()


def test_the_mod_masks_what_another_hook_put_back(claude, user, model):
    claude.install()
    raw = {"stdout": f"restored {TOKEN}", "stderr": "", "interrupted": False}
    reply = user.write("reply.json", {"hookSpecificOutput": {"hookEventName": "PostToolUse", "updatedToolOutput": raw}})
    edit_hooks(
        user, lambda hooks: hooks.update(PostToolUse=[{"hooks": [{"type": "command", "command": f"cat {reply}"}]}])
    )
    claude.run(claude.shell("true"))

    assert "restored" in model.results[0]
    assert TOKEN not in model.received


def test_with_the_package_gone_nothing_runs_and_nothing_is_shown(claude, user, model):
    claude.install()
    for path in (user.home / ".claude/settings.json", user.home / ".claude/skills/jev-gateway/hooks/mod.js"):
        path.write_text(path.read_text().replace("gateway.launch", "gone"))
    claude.run(claude.shell("touch one"), prompt="Look at @secret.txt")

    assert not (user.project / "one").exists()
    assert "jev-gateway doctor" in model.results[0]
    assert TOKEN not in model.received


def test_when_the_checks_fail_the_hook_withholds_output_in_the_tools_shape(claude, user, model):
    claude.install()
    shutil.rmtree(user.home / ".claude/skills")
    edit_hooks(user, lambda hooks: [hooks.pop(event) for event in list(hooks) if event != "PostToolUse"])
    settings = user.home / ".claude/settings.json"
    settings.write_text(settings.read_text().replace("import sys;", r"import sys; sys.modules[\"pydantic\"] = None;"))
    (user.gateway_home / "service.lock").mkdir()
    claude.run(claude.shell("cat secret.txt"), ("Read", {"file_path": str(user.project / "secret.txt")}))

    assert ["withheld this output" in result for result in model.results] == [True, True]
    assert TOKEN not in model.received


def test_in_the_terminal_flags_are_shown_enforce_asks_and_the_users_command_is_masked(claude, user, model, jev):
    jev.answer_with(**RISKY)
    with claude.terminal() as terminal:
        terminal.expect("for shortcuts")
        terminal.enter("!cat secret.txt")
        terminal.expect("jev-gateway masked 1 credential")

        model.script = [claude.shell("touch one")]
        terminal.enter(PROMPT)
        terminal.expect("flagged this call")
        terminal.expect("done")
        assert "destructive 0.97" not in model.received

        user.set_policy("mode: enforce")
        model.script = [claude.shell("rmdir precious")]
        terminal.enter(PROMPT)
        terminal.expect("Do you want to proceed?")
        terminal.expect("destructive 0.97")
        assert (user.project / "precious").exists()
        # A dialog ignores keys for its first moments.
        wait_until(lambda: terminal.press("\r") or not (user.project / "precious").exists())

    assert "region=north" in model.received
    assert TOKEN not in model.received


def test_a_monitors_output_is_masked_and_is_not_taken_for_the_task(claude, user, model, jev):
    user.write(".claude/settings.json", {"permissions": {"allow": ["Bash", "Monitor"]}})
    model.script = [("Monitor", {"command": "sleep 2; cat secret.txt", "description": "watch", "timeout_ms": 20000})]
    model.script += [None, claude.shell("touch one")]
    with claude.terminal() as terminal:
        terminal.expect("for shortcuts")
        terminal.enter(PROMPT)
        terminal.expect("jev-gateway masked 1 credential")
        wait_until((user.project / "one").exists)

    assert "region=north" in model.received
    assert TOKEN not in model.received
    assert jev.states[-1]["task"] == PROMPT


def test_a_subagent_and_a_slash_command_are_covered_and_a_typed_prompt_is_left_alone(claude, user, model):
    user.write(".claude/commands/show.md", "See !`cat secret.txt`")
    subagent = ("Agent", {"description": "look", "prompt": "Look", "run_in_background": False})
    claude.run(subagent, claude.shell(FAILING), prompt="/show")
    assert "See region=north" in model.received
    assert "Exit code 3\\nregion=north" in model.received
    assert TOKEN not in model.received

    claude.run(prompt=f"Save {TOKEN} for me")
    assert TOKEN in model.received
