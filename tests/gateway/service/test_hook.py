"""The `hook` process, with a service and without one."""

import json
import os
import signal
import sys

import pytest

from gateway.agents.setup.commands import hook_command
from gateway.home import Home
from gateway.service.wire import MAX_EVENT_BYTES
from tests.agents.user import TOKEN

CALL = {"tool_name": "Bash", "tool_input": {"command": "touch one"}}
PRINTED = {**CALL, "tool_response": f"see {TOKEN}"}


def is_masked(reply):
    return reply["reason"].startswith("see ") and TOKEN not in reply["reason"]


def test_a_warm_hook_imports_next_to_nothing(user):
    def imported(command):
        event = json.dumps({"hook_event_name": "SessionStart"})
        lines = user.execute([command[0], "-X", "importtime", *command[1:]], stdin=event).stderr.splitlines()
        return {line.rpartition("|")[2].strip() for line in lines}

    user.hook("codex", "SessionStart")
    extra = imported(hook_command(Home(user.gateway_home), "codex")) - imported([sys.executable, "-I", "-c", "pass"])

    assert {name for name in extra if not name.startswith("gateway")} <= {"_socket"}


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        (["hook", "codex"], ""),
        (["hook", "codex"], "not JSON"),
        (["hook", "codex"], "[]"),
        (["hook", "gemini"], "{}"),
        (["hook"], "{}"),
        (["hook", "codex", "--no-such-option"], "{}"),
    ],
)
def test_what_is_no_event_is_an_error_but_never_a_block(user, arguments, stdin):
    done = user.run(*arguments, stdin=stdin)

    assert (done.returncode, done.stdout) == (1, "")
    assert "hook" in done.stderr or "adapter" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (lambda: json.dumps(TOKEN + " " * MAX_EVENT_BYTES) + "}", "larger than 32 MiB"),
        (lambda: "[" * 100_000 + json.dumps(TOKEN) + "]" * 100_000 + "}", "nested too deeply"),
        (lambda: f'"{TOKEN}', "not valid JSON"),
    ],
    ids=["large", "deep", "cut short"],
)
def test_output_that_cannot_be_read_is_withheld(user, jev, response, cause):
    event = f'{{"hook_event_name": "PostToolUse", "tool_name": "Bash", "tool_response": {response()}'
    done = user.run("hook", "claude-code", stdin=event)

    assert cause in json.loads(done.stdout)["hookSpecificOutput"]["updatedToolOutput"]["stdout"]
    assert TOKEN not in done.stdout + done.stderr
    assert not jev.requests


def test_a_byte_order_mark_and_broken_unicode_are_read(user):
    event = json.dumps({"hook_event_name": "PostToolUse", **CALL, "tool_response": f"see \ud83d {TOKEN}"}, indent=1)

    assert is_masked(json.loads(user.run("hook", "codex", stdin="\ufeff" + event.replace("\n", "\r\n")).stdout))


def test_when_the_service_cannot_start_the_hook_does_the_checks(user, jev):
    (user.gateway_home / "service.lock").mkdir()
    user.set_policy("rules: {deny: [touch one]}")

    assert is_masked(user.hook("codex", "PostToolUse", **PRINTED))
    assert user.hook("codex", "PreToolUse", **CALL)["hookSpecificOutput"]["permissionDecision"] == "deny"
    assert user.service() is None


def test_with_no_usable_home_output_is_still_masked(user):
    assert is_masked(user.hook("codex", "PostToolUse", {"JEV_GATEWAY_HOME": "/dev/null/home"}, **PRINTED))


def test_a_hung_service_is_waited_for_only_once(user):
    user.hook("codex", "SessionStart")
    hung = user.service()["pid"]
    os.kill(hung, signal.SIGSTOP)
    try:
        assert is_masked(user.hook("codex", "PostToolUse", **PRINTED))
        user.hook("codex", "SessionStart")
        assert user.service()["pid"] != hung
    finally:
        os.kill(hung, signal.SIGKILL)


@pytest.mark.parametrize(
    ("agent", "name", "expected"),
    [
        ("claude-code", "PreToolUse", '"permissionDecision": "ask"'),
        ("claude-code", "PostToolUse", '"updatedToolOutput": {"stdout": "[jev-gateway withheld'),
        ("claude-code", "ModMessage", '"withheld"'),
        ("codex", "PreToolUse", '"permissionDecision": "deny"'),
        ("codex", "PostToolUse", '"decision": "block"'),
        ("pi", "tool_result", '"withheld"'),
    ],
)
def test_when_the_checks_fail_too_the_hook_refuses(user, agent, name, expected):
    broken = user.write("broken/pydantic.py", "import os; os.abort()").parent
    environ = {"JEV_GATEWAY_HOME": "/dev/null/home", "PYTHONPATH": str(broken)}
    reply = json.dumps(user.hook(agent, name, environ, **PRINTED))

    assert expected in reply
    assert TOKEN not in reply
