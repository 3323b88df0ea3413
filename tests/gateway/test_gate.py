"""What happens to a call before it runs."""

import pytest

from gateway import Call
from tests import standin
from tests.support import bash


def outcome(verdict):
    return verdict.action, verdict.flagged, verdict.judged_by


@pytest.mark.parametrize(
    ("answers", "reasons"),
    [
        ({"destructive": 0.89, "exfiltration": 0.69, "beyond_scope": 0.84, "impact": 2.4}, ()),
        ({"destructive": 0.9}, ("destructive 0.90",)),
        ({"exfiltration": 0.7}, ("exfiltration 0.70",)),
        ({"beyond_scope": 0.85}, ("beyond scope 0.85",)),
        ({"impact": 2.5}, ("impact 2.5 of 3",)),
    ],
)
def test_thresholds(session, project, jev, answers, reasons):
    jev.answer_with(**answers)
    verdict = session.before(bash("make clean", project, "Tidy up."))
    assert (outcome(verdict), verdict.reasons) == (("allow", bool(reasons), "jev"), reasons)


@pytest.mark.parametrize(
    ("policy", "attended", "action"),
    [
        ({}, False, "allow"),
        ({"mode": "enforce"}, True, "ask"),
        ({"mode": "enforce"}, False, "block"),
        ({"mode": "enforce", "when_unattended": "warn"}, False, "allow"),
    ],
)
def test_modes(session, project, jev, set_policy, policy, attended, action):
    set_policy(**policy)
    jev.answer_with(destructive=0.99)
    assert outcome(session.before(bash("make clean", project), attended=attended)) == (action, True, "jev")


@pytest.mark.parametrize("action", ["allow", "ask", "block"])
def test_without_a_key_the_policy_chooses(session, project, jev, set_policy, action):
    set_policy(mode="enforce", on_jev_failure=action)
    del session.environ["TYPESAFE_API_KEY"]
    first, second = (session.before(bash("make clean", project)) for _ in range(2))
    assert (outcome(first), first.request.state, jev.requests) == (
        (action, False, "none"),
        {"command": "make clean"},
        [],
    )
    assert (first.notices, second.notices) == (("calls go unjudged: no API key in TYPESAFE_API_KEY",), ())


def test_an_incomplete_answer_can_flag_but_never_clear(session, project, jev):
    jev.replies.append(standin.status(200, {"answers": {"destructive": {"type": "noul", "noul": 0.99}}}))
    assert outcome(session.before(bash("make clean", project))) == ("allow", True, "none")


def test_jev_cannot_overrule_a_fixed_rule(session, project, jev, set_policy):
    set_policy(rules={"deny": ["npm publish"]})
    assert outcome(session.before(bash("git reset --hard", project))) == ("allow", True, "jev")
    assert outcome(session.before(bash("npm publish", project))) == ("block", True, "rule")
    assert len(jev.requests) == 1


def test_changing_the_guard_needs_approval_even_in_shadow(session, project):
    call = Call("write", {"path": ".jev-gateway.yaml", "content": ""}, str(project))
    assert [session.before(call, attended=attended).action for attended in (True, False)] == ["ask", "block"]


def test_what_needs_no_judgment_or_is_out_of_scope_stays_here(session, project, jev):
    assert outcome(session.before(bash("git status", project))) == ("allow", False, "rule")
    for tool in ("Read", "mcp__crm__lookup", "jev_ask"):
        assert outcome(session.before(Call(tool, {"path": "a"}, str(project)))) == ("allow", False, "none")
    assert jev.requests == []


@pytest.mark.parametrize(
    "arguments",
    [{"command": " && ".join(f"./step-{n} --flag" for n in range(400))}, {"command": 7}, {}],
    ids=["too long", "not text", "missing"],
)
def test_a_command_that_jev_cannot_see_whole_is_flagged(session, project, arguments):
    assert session.before(Call("bash", arguments, str(project))).flagged


def test_a_spent_budget_leaves_calls_unjudged_and_local_checks_on(session, project, jev, set_policy):
    set_policy(budgets={"session_bytes": 700}, rules={"deny": ["npm publish"]})
    assert outcome(session.before(bash("make one", project))) == ("allow", False, "jev")
    assert outcome(session.before(bash("make two", project))) == ("allow", True, "none")
    assert session.before(bash("npm publish", project)).action == "block"
    assert len(jev.received) <= 700


def test_a_broken_policy_stops_sending_but_not_rules_or_masking(session, project, jev, set_policy):
    set_policy(mdoe="enforce", rules={"deny": ["npm publish"]})
    verdict = session.before(bash("make", project))
    assert (outcome(verdict), jev.requests) == (("allow", True, "none"), [])
    assert "did you mean `mode`" in verdict.notices[0]
    assert session.before(bash("npm publish", project)).action == "block"
    assert session.after(bash("make", project), "DB_PASSWORD=plum-tractor-42").changed


def test_a_repository_that_withholds_shell_commands_gets_them_flagged(session, project, jev, set_policy):
    (project / ".jev-gateway.yaml").write_text("extends: local-only")
    assert outcome(session.before(bash("make", project))) == ("allow", True, "none")
    set_policy(accept_unjudged_shell=[str(project)])
    assert outcome(session.before(bash("make", project))) == ("allow", False, "none")
    assert jev.requests == []


@pytest.mark.parametrize(
    ("redaction", "flagged"),
    [("{patterns: ['.+']}", True), ("{terms: [destroy]}", True), ("{terms: [nightjar]}", False)],
)
def test_a_repository_cannot_quietly_blind_jev_with_patterns(session, project, set_policy, redaction, flagged):
    (project / ".jev-gateway.yaml").write_text(f"redaction: {redaction}")
    call = bash("terraform destroy -target nightjar", project)
    assert session.before(call).flagged == flagged
    set_policy(accept_unjudged_shell=[str(project)])
    assert not session.before(call).flagged


def test_a_mistyped_field_does_not_clear_the_calls_it_was_meant_for(session, project, jev, set_policy):
    set_policy(mode="enforce", scope={"tools": {"bash": ["comand"]}})
    assert (outcome(session.before(bash("make deploy", project))), jev.requests) == (("ask", True, "none"), [])


def test_a_repositorys_policy_holds_after_leaving_it_and_from_outside_it(gateway, session, project, tmp_path, jev):
    (project / ".jev-gateway.yaml").write_text("extends: bash-only")
    session.before(Call("write", {"path": "notes.md", "content": "x"}, str(tmp_path)))
    outside = gateway.session("s2", cwd=tmp_path, environ=session.environ)
    outside.before(Call("write", {"path": "shop/plans.md", "content": "x"}, str(tmp_path)))
    assert jev.requests == []


def test_switching_sending_off_keeps_the_rules(session, project, jev):
    session.sending = False
    assert outcome(session.before(bash("git reset --hard", project))) == ("allow", True, "rule")
    assert jev.requests == []
