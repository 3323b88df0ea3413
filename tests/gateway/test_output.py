"""What happens to a call's output."""

import pytest

from gateway import Call, Gateway
from tests.redactors.support import made
from tests.support import bash, github_token

TOKEN = github_token()


def test_a_credential_is_flagged_by_kind_and_line_and_masked(session, project, jev):
    checked = session.after(bash("make", project), f"jo@corp.example\r\nusing {TOKEN}\r\n")
    assert checked.output == "jo@corp.example\r\nusing [REDACTED_GITHUB_TOKEN_1]\r\n"
    assert [(found.kind, found.line) for found in checked.exposures] == [("github_token", 2)]
    assert jev.requests == []


def test_any_tool_and_any_shape_is_masked(session, project):
    result = {"content": [{"type": "text", "text": TOKEN}], "details": {"copy": TOKEN}, "size": 3}
    checked = session.after(Call("mcp__vault__read", {}, str(project)), result)
    masked = "[REDACTED_GITHUB_TOKEN_1]"
    assert checked.output == {"content": [{"type": "text", "text": masked}], "details": {"copy": masked}, "size": 3}
    assert len(checked.exposures) == 1


def test_the_policy_can_choose_to_flag_only(session, project, set_policy):
    set_policy(on_exposure="flag")
    checked = session.after(bash("make", project), TOKEN)
    assert (checked.output, checked.changed, checked.exposures[0].masked) == (TOKEN, False, False)


def test_known_values_come_from_the_environment_and_the_projects_files(gateway, session, project):
    session.environ["DB_PASSWORD"] = "plum-tractor-42"
    (project / ".env").write_text("MAIL_SECRET=fig-canoe-winter-7\n")
    printed = "plum-tractor-42 and fig-canoe-winter-7"
    assert len(session.after(bash("./print", project), printed).exposures) == 2
    stranger = gateway.session("s2", cwd=project.parent, environ={})
    assert stranger.after(bash("./print", project.parent), printed).output == printed


@pytest.mark.parametrize(("choice", "advised"), [("transient", True), ("permission", True), ("none", False)])
def test_a_failure_gets_its_class_and_advice(session, project, jev, choice, advised):
    jev.answer_with(failure_class=choice)
    checked = session.after(bash("make", project), f"building\nerror: {TOKEN} was refused\n", True)
    assert jev.states == [{"command": "make", "error": "error: [GITHUB_TOKEN_1] was refused…"}]
    assert (checked.failure_class, bool(checked.advice), checked.sent_bytes) == (choice, advised, len(jev.received))


def test_only_a_failed_shell_command_sends_output(session, project, jev):
    session.after(bash("make", project), "error: denied", False)
    session.after(bash("make", project), "error: denied", None)
    session.after(Call("edit", {"path": "a"}, str(project)), "error: denied", True)
    assert jev.requests == []


def test_a_placeholder_is_not_written_back_even_after_a_restart(session, home, project):
    masked = session.after(bash("make", project), f"TOKEN={TOKEN}").output
    write = Call("write", {"path": ".env", "content": masked}, str(project))
    assert session.before(write).action == "block"
    with Gateway(home) as restarted:
        assert restarted.session("s1", cwd=project, environ={}).before(write).action == "block"
        assert restarted.session("s2", cwd=project, environ={}).before(write).action == "allow"


@pytest.mark.parametrize(
    ("command", "masked"),
    [
        ("kubectl get secret db -o jsonpath='{.data.password}' | base64 -d", True),
        ("cd api && cat config/master.key", True),
        ("sudo aws secretsmanager get-secret-value --secret-id db --query SecretString --output text", True),
        ("op read op://ops/db/password", True),
        ("gcloud auth print-access-token", True),
        ("echo $DEPLOY_TOKEN", True),
        ("curl -s localhost/login | jq -r .access_token", True),
        ("curl -s localhost/login | jq -r .token_id", False),
        ("kubectl get secret db -o jsonpath='{.metadata.uid}'", False),
        ("docker run -d -e PASSWORD=x postgres", False),
        ("git rev-parse fix-token", False),
        ("md5sum api.token | cut -c1-32", False),
        ("ls secrets", False),
    ],
)
def test_a_value_printed_alone_is_named_by_its_command(session, project, command, masked):
    value = made("hex32")
    assert (value not in session.after(bash(command, project), f"{value}\n").output) == masked
    assert not session.after(bash(command, project), "disabled\n").exposures
