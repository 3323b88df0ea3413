import shlex

import pytest

from tests.support import bash, github_token, parsed_lines


@pytest.fixture
def publish(project, set_policy):
    set_policy(rules={"deny": ["npm publish"]})
    return bash(f"npm publish --token {github_token()}", project)


def test_the_command_in_the_message_lets_that_call_through_once(cli, session, project, publish):
    blocked = session.before(publish)
    command = shlex.split(blocked.reasons[-1].split("`")[1])
    result = cli(*command[3:])
    assert "npm publish --token [" in result.stdout
    assert session.before(bash("npm publish --force", project)).action == "block"
    assert [session.before(publish).action for _ in range(2)] == ["allow", "block"]
    entries = parsed_lines(cli("audit", "export").stdout)
    assert [entry["call"] for entry in entries if entry["kind"] == "choice"] == [blocked.call_id]


@pytest.mark.parametrize(("answer", "action"), [("y\n", "allow"), ("n\n", "block"), ("", "block")])
def test_without_an_id_the_user_is_asked_about_the_last_block(cli, session, publish, answer, action):
    session.before(publish)
    cli("approve", stdin=answer)
    assert session.before(publish).action == action


def test_nothing_to_approve(cli):
    assert cli("approve").stderr == "jev-gateway: no call is waiting for approval\n"
    assert cli("approve", "REDACTED_TOKEN_9").returncode == 1


def test_a_false_mask_is_lifted_for_the_agent_but_not_for_jev(cli, session, project, jev):
    token, call = github_token(), bash("make", project)
    assert cli("approve", session.after(call, token).output).returncode == 0
    assert session.after(call, f"error: {token}", True).output == f"error: {token}"
    assert jev.states[0]["error"] == "error: [GITHUB_TOKEN_1]"
    cli("approve", "--revoke")
    assert session.after(call, token).changed


def test_a_placeholder_with_two_meanings_needs_its_session(cli, gateway, session, project):
    call, other = bash("make", project), gateway.session("s2", cwd=project, environ={})
    session.after(call, github_token(1))
    other.after(call, github_token(2))
    assert "--session s2" in cli("approve", "redacted_github_token_1").stderr
    cli("approve", "redacted_github_token_1", "--session", "s2")
    assert [session.after(call, github_token(n)).changed for n in (1, 2)] == [True, False]
