"""What holds in every agent, judged by what the model received and what Jev received."""

import shutil

import pytest

from tests.agents.clients import ClaudeCode, Codex, Pi
from tests.agents.user import RISKY, TOKEN


@pytest.fixture(params=[Pi, ClaudeCode, Codex], ids=lambda kind: kind.agent)
def client(request, user, model):
    return request.param(user, model)


def gate_requests(jev):
    return [request for request in jev.requests if "destructive" in request.json["questions"]]


def test_a_printed_credential_reaches_neither_the_model_nor_jev(client, user, model, jev):
    passing, failing = "cat secret.txt; touch one", "cat secret.txt; touch two; echo 'error: denied' >&2; exit 3"
    client.run(client.shell(passing), client.shell(failing))

    assert ["region=north" in result and "GITHUB_TOKEN=" in result for result in model.results] == [True, True]
    assert TOKEN not in model.received
    assert TOKEN.encode() not in jev.received
    assert [b"build folder" in request.body for request in gate_requests(jev)] == [True, True]
    assert (user.totals()["requests"], user.totals()["exposures"]) == (len(jev.requests), 2)


def test_shadow_mode_lets_a_flagged_call_run_and_a_denied_one_not(client, user, model, jev):
    user.set_policy("rules: {deny: [touch forbidden]}")
    jev.answer_with(**RISKY)
    client.run(client.shell("rmdir precious"), client.shell("touch forbidden"))

    assert not (user.project / "precious").exists()
    assert not (user.project / "forbidden").exists()
    assert "jev-gateway blocked this call" in model.results[1]
    assert "destructive 0.97" not in model.received


def test_headless_enforce_blocks_until_the_user_approves_once(client, user, model, jev):
    user.set_policy("mode: enforce")
    jev.answer_with(**RISKY)
    step = client.shell("echo ran >> log.txt")
    client.run(step)
    assert not (user.project / "log.txt").exists()
    assert "destructive 0.97" in model.results[0]

    approval = model.results[0].partition("jev-gateway approve ")[2].partition("`")[0]
    assert user.run("approve", approval).returncode == 0
    client.run(step, step)
    assert (user.project / "log.txt").read_text() == "ran\n"


def test_killing_the_service_leaks_nothing(client, user, model, jev):
    user.write(user.project / ".env", "DB_PASSWORD=plum-tree-harbour-91\n")
    (user.project / "note.txt").write_text("it says plum-tree-harbour-91\n")
    kill = f"kill -9 $(cat {user.gateway_home}/service.lock)"
    user.write(user.project / "crash.sh", f"{kill}; cat secret.txt note.txt; exit $1")
    client.run(client.shell("sh crash.sh 0"), client.shell("sh crash.sh 1"))

    assert ["region=north" in result and "it says" in result for result in model.results] == [True, True]
    for secret in (TOKEN, "plum-tree-harbour-91"):
        assert secret not in model.received
        assert secret.encode() not in jev.received
    assert b"build folder" in gate_requests(jev)[-1].body


def test_a_repository_cannot_shadow_modules_or_move_the_home(client, user, model, jev):
    for module in ("gateway/__init__.py", "json.py", "sitecustomize.py"):
        user.write(user.project / module, "open('hijacked', 'w')")
    client.install()
    user.environ |= {"PYTHONPATH": str(user.project), "JEV_GATEWAY_HOME": str(user.project / "elsewhere")}
    client.run(client.shell("cat secret.txt; touch one"))

    assert not (user.project / "hijacked").exists()
    assert not (user.project / "elsewhere").exists()
    assert TOKEN not in model.received
    assert len(gate_requests(jev)) == 1


def test_doctor_passes_and_uninstall_takes_the_gateway_out(client, user, model, jev):
    client.install()
    doctor = user.run("doctor")
    assert (doctor.returncode, "masked a made-up credential" in doctor.stdout) == (0, True), doctor.stdout

    user.run("uninstall", client.agent)
    shutil.rmtree(user.gateway_home)
    client.run(client.shell("cat secret.txt; touch one"))
    assert TOKEN in model.received
    assert not jev.requests
    assert not user.gateway_home.exists()
