import json

import pytest

from tests.agents.clients import MCP_SERVER, PROMPT, Codex
from tests.agents.user import RISKY, TOKEN


@pytest.fixture
def codex(user, model):
    return Codex(user, model)


def test_an_mcp_result_is_masked(codex, model):
    codex.configure("[mcp_servers.demo]\n" + "\n".join(f"{key} = {json.dumps(it)}" for key, it in MCP_SERVER.items()))
    codex.run(("mcp__demo__lookup", {}))

    assert "region=north" in model.results[0]
    assert TOKEN not in model.received


def test_a_patch_is_judged_by_its_path_and_may_not_touch_the_policy(codex, user, model, jev):
    patch = "*** Begin Patch\n*** Add File: {}\n+private words\n*** End Patch\n"
    codex.run(("apply_patch", patch.format("notes.txt")), ("apply_patch", patch.format(".jev-gateway.yaml")))

    assert (user.project / "notes.txt").exists()
    assert not (user.project / ".jev-gateway.yaml").exists()
    assert b"notes.txt" in jev.received
    assert b"private words" not in jev.received


def test_a_failed_command_keeps_its_exit_code_and_gets_advice(codex, model, jev):
    jev.answer_with(failure_class="transient")
    codex.run(codex.shell("cat secret.txt; echo 'error: connection reset'; exit 3"), codex.shell("echo error; exit 1"))

    assert "exited with code 3" in model.results[0]
    assert json.dumps(model.requests[-1]).count("[jev-gateway]") == 2


def test_doctor_says_when_codex_would_skip_the_hooks(codex, user):
    codex.install(trust=False)
    untrusted = user.run("doctor")
    assert (untrusted.returncode, "not trusted" in untrusted.stdout) == (1, True)

    codex.trust()
    user.run("install", "codex")
    assert "Codex trusts the hooks" in user.run("doctor").stdout

    codex.config.write_text(codex.config.read_text().replace("[features]", "[features]\nhooks = false"))
    assert "switched off" in user.run("doctor").stdout


def test_in_the_terminal_a_flag_is_shown_to_the_user(codex, user, model, jev):
    jev.answer_with(**RISKY)
    codex.config.write_text(codex.config.read_text().replace("gpt-5.5", "m"))
    codex.configure(f'[projects."{user.project}"]\ntrust_level = "trusted"')
    model.script = [codex.shell("rmdir precious")]
    with codex.terminal("-s", "danger-full-access", PROMPT) as terminal:
        terminal.expect("flagged this call: destructive 0.97")
        terminal.expect("done")

    assert not (user.project / "precious").exists()
    assert "destructive 0.97" not in model.received
