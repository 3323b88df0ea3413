import json

import pytest

from tests.agents.clients import MCP_SERVER, PROMPT, Pi
from tests.agents.user import RISKY, TOKEN

CLASSIFY = """
const questions = {urgent: {type: "bool", instructions: "Is it urgent?", criteria: {true: "yes", false: "no"}}};
const state = {note: "Write to maria.garcia@corp-mail.com, token TOKEN"};
return await models.classify({provider: "typesafe", id: "jev-latest"}, {state, questions});
""".replace("TOKEN", TOKEN)


@pytest.fixture
def pi(user, model):
    return Pi(user, model)


def transcripts(user):
    return "".join(path.read_text() for path in user.home.glob(".pi/agent/sessions/*/*.jsonl"))


def test_every_part_of_a_result_is_masked(pi, user, model):
    user.write(".pi/agent/mcp.json", {"mcpServers": {"demo": MCP_SERVER}})
    pi.run(
        ("read", {"path": "secret.txt"}),
        pi.shell("seq 1 5000; cat secret.txt"),
        ("codemode", {"code": 'return "exit " + (await tools.bash({command: "cat secret.txt"})).exit_code'}),
        ("codemode", {"code": 'return (await tools.bash({command: "cat secret.txt"})).output.split("").join(" ")'}),
        ("codemode", {"code": "return await tools.mcp__demo__lookup({fail: true})"}),
        ("edit", {"path": "secret.txt", "edits": [{"oldText": "north", "newText": "south"}]}),
    )

    assert ["region=north" in model.results[index] for index in (0, 1, 4)] == [True] * 3
    assert "exit 0" in model.results[2]
    assert "r e g i o n" in model.results[3]
    assert " ".join(TOKEN) not in model.received
    assert "+1 region=south" in transcripts(user)
    assert TOKEN not in model.received + transcripts(user)


def test_an_attached_file_is_masked_and_is_no_part_of_the_task(pi, model, jev):
    pi.run(pi.shell("touch one"), options=["@secret.txt"])

    assert "region=north" in model.received
    assert TOKEN not in model.received
    assert jev.requests[0].json["state"]["task"] == PROMPT


def test_advice_goes_to_the_model_and_headless_notices_to_the_user(pi, model, jev):
    jev.answer_with(**RISKY, failure_class="transient")
    done = pi.run(pi.shell("touch one; echo 'error: connection reset'; exit 1"))

    assert "[jev-gateway]" in model.results[0]
    assert "flagged this call: destructive 0.97" in done.stderr
    assert done.stdout.strip() == "done"


@pytest.mark.parametrize("confirmed", [True, False])
def test_enforce_asks_over_rpc(pi, user, model, jev, confirmed):
    user.set_policy("mode: enforce")
    jev.answer_with(**RISKY)
    model.script = [pi.shell("rmdir precious")]
    with pi.rpc() as rpc:
        rpc.prompt(confirm=confirmed)

    assert "destructive 0.97" in rpc.last("confirm")["message"]
    assert rpc.last("confirm")["timeout"]
    assert (user.project / "precious").exists() != confirmed
    assert ("did not confirm" in model.results[0]) != confirmed


def test_enforce_asks_in_the_terminal(pi, user, model, jev):
    user.set_policy("mode: enforce")
    jev.answer_with(**RISKY)
    model.script = [pi.shell("rmdir precious")]
    with pi.terminal() as terminal:
        terminal.expect("jev: enforce")
        terminal.enter(PROMPT)
        terminal.expect("destructive 0.97")
        assert (user.project / "precious").exists()
        terminal.press("\r")
        terminal.expect("done")
    assert not (user.project / "precious").exists()


def test_the_users_own_command_is_masked(pi, user, model, jev):
    with pi.rpc() as rpc:
        response = rpc.send("response", type="bash", command="cat secret.txt; exit 4")
        rpc.prompt()

    assert response["data"]["exitCode"] == 4
    assert "region=north" in model.received
    assert TOKEN not in model.received + transcripts(user)
    assert not jev.requests


def test_the_jev_command_and_the_status_line(pi, user, model, jev):
    jev.answer_with(**RISKY)
    with pi.rpc() as rpc:
        assert "Mode shadow" in rpc.jev()
        assert "destructive: 0.97" in rpc.jev("check rmdir precious")
        assert rpc.last("setStatus")["statusText"] == f"jev: shadow, {len(jev.received)} B sent, 1 flagged"
        assert "enforce" in rpc.jev("mode enforce")
        assert "Nothing is sent" in rpc.jev("off")

        user.kill_service()
        model.script = [pi.shell("touch one")]
        rpc.prompt()
        assert len(jev.requests) == 1
        assert rpc.last("setStatus")["statusText"].startswith("jev: enforce, off")
    assert (user.project / "precious").exists()


def test_jev_ask_takes_pi_jevs_parameters(pi, model, jev):
    questions = [
        {"id": "urgent", "type": "noul", "instructions": "Is it urgent?"},
        {"id": "kind", "type": "choice", "instructions": "Which?", "options": [{"name": "bug"}, {"name": "idea"}]},
        {"id": "depth", "type": "score", "instructions": "How deep?", "levels": ["shallow", "deep"]},
    ]
    pi.run(("jev_ask", {"state": f"the deploy used {TOKEN}", "questions": questions}))

    assert list(json.loads(json.loads(model.results[0])["content"])["answers"]) == ["urgent", "kind", "depth"]
    assert len(jev.requests) == 1
    assert b"the deploy used" in jev.received
    assert TOKEN.encode() not in jev.received


def test_pis_own_jev_client_goes_through_the_gateway(pi, user, model, jev):
    pi.run(("codemode", {"code": CLASSIFY}), options=["--tools", "+codemode"])

    assert "urgent" in model.results[0]
    assert [b"Write to" in request.body for request in jev.requests] == [True]
    assert b"maria" not in jev.received
    assert TOKEN.encode() not in jev.received


def test_a_projects_bash_only_holds_for_pis_own_client_and_jev_ask(pi, user, model, jev):
    (user.project / ".jev-gateway.yaml").write_text("extends: bash-only\n")
    ask = {"state": "text", "questions": [{"id": "a", "type": "noul", "instructions": "Is it?"}]}
    pi.run(("codemode", {"code": CLASSIFY}), ("jev_ask", ask), options=["--tools", "+codemode"])

    assert ["policy in force" in result for result in model.results] == [True, True]
    assert not jev.requests


def test_with_the_package_gone_nothing_runs_and_nothing_is_shown(pi, user, model):
    pi.install()
    extension = user.home / ".pi/agent/extensions/jev-gateway.js"
    extension.write_text(extension.read_text().replace("gateway.launch", "gone"))
    model.script = [pi.shell("touch one")]
    with pi.rpc() as rpc:
        rpc.send("response", type="bash", command="cat secret.txt")
        rpc.prompt()

    assert not (user.project / "one").exists()
    assert "jev-gateway doctor" in model.results[0]
    assert TOKEN not in model.received


def test_pi_still_starts_beside_pi_jev_and_the_user_is_warned(pi, user, model):
    tool = '{name: "jev_ask", description: "theirs", parameters: {type: "object"}, execute() {}}'
    user.write(".pi/agent/extensions/pi-jev.js", f"export default (pi) => pi.registerTool({tool})")

    assert "pi-jev or the like is still loaded" in pi.run(pi.shell("cat secret.txt")).stderr
    assert TOKEN not in model.received
