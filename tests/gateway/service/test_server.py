"""The service's life: starting once, surviving faults, and leaving."""

import os
import socket
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from gateway.service import control, server, wire
from gateway.service.sessions import Sessions
from tests.agents.user import TOKEN, wait_until
from tests.standin import late
from tests.support import github_token


def shell(command):
    return {"tool_name": "Bash", "tool_input": {"command": command}}


def at_once(count, act):
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(act, range(count)))


def test_twenty_racing_hooks_start_one_service_past_a_stale_socket(user):
    with socket.socket(socket.AF_UNIX) as stale:
        wire.at_socket(str(user.gateway_home), stale.bind)
    user.write(user.gateway_home / wire.LOCK_NAME, str(os.getpid()))
    at_once(20, lambda number: user.hook("codex", "SessionStart", session_id=f"s{number}"))

    assert user.service()["sessions"] == 20
    assert stat.S_IMODE((user.gateway_home / wire.SOCKET_NAME).stat().st_mode) == 0o600


def test_fifty_sessions_at_once_lose_no_record_and_mix_up_nothing(user, jev):
    def work(number):
        session, token = {"session_id": f"s{number}"}, github_token(number)
        user.hook("codex", "UserPromptSubmit", prompt=f"Tidy folder {number} now", **session)
        assert user.hook("codex", "PreToolUse", **shell(f"rmdir {number}"), **session) == {}
        assert token not in user.hook("codex", "PostToolUse", **shell("ls"), tool_response=token, **session)["reason"]

    user.set_policy("jev.deadline_seconds: 20")
    at_once(50, work)

    sent = {(request.json["state"]["task"], request.json["state"]["command"]) for request in jev.requests}
    assert sent == {(f"Tidy folder {number} now", f"rmdir {number}") for number in range(50)}
    assert [(row["requests"], row["exposures"]) for row in user.sessions()] == [(1, 1)] * 50
    assert user.run("audit", "verify").returncode == 0


def test_a_service_killed_in_mid_call_is_replaced_and_its_placeholders_are_still_known(user, jev):
    placeholder = user.hook("codex", "PostToolUse", **shell("cat .env"), tool_response=TOKEN)["reason"]
    user.set_policy("mode: enforce\njev.deadline_seconds: 20")
    jev.answer_with(destructive=0.97)
    jev.replies.append(late(30))
    with ThreadPoolExecutor() as pool:
        call = pool.submit(user.hook, "codex", "PreToolUse", **shell("rmdir precious"))
        wait_until(lambda: jev.requests)
        user.kill_service()
        assert call.result()["hookSpecificOutput"]["permissionDecision"] == "deny"

    assert user.totals()["requests"] == len(jev.requests) == 2
    reply = user.hook("codex", "PreToolUse", **shell(f"echo '{placeholder}' > config.txt"))
    assert f"would store {placeholder}" in reply["hookSpecificOutput"]["permissionDecisionReason"]


def test_a_policy_change_needs_no_restart(user):
    assert user.hook("codex", "PreToolUse", **shell("ls")) == {}
    user.set_policy("rules: {deny: [ls]}")

    assert user.hook("codex", "PreToolUse", **shell("ls"))["hookSpecificOutput"]["permissionDecision"] == "deny"


def test_a_hook_of_another_version_replaces_the_service(user):
    user.hook("codex", "SessionStart")
    old = user.service()["pid"]
    with closing(wire.connect(str(user.gateway_home))) as connection:
        wire.send_frame(connection, b"hook\0another version")
        assert wire.receive(connection, 1) == wire.REPLACED
    user.hook("codex", "SessionStart")

    assert user.service()["pid"] != old


def test_stop_ends_the_service_even_in_a_home_too_deep_for_a_socket_address(user):
    home = str(user.home / ("deep" * 40))
    user.hook("codex", "SessionStart", {"JEV_GATEWAY_HOME": home})

    assert control.status(home)["sessions"] == 1
    assert user.run("--home", home, "stop").stdout == "Stopped the service.\n"
    assert control.status(home) is None
    assert user.run("--home", home, "stop").stdout == "The service is not running.\n"


def serve_in_a_thread(user, monkeypatch):
    """With one session, and little lingering after it."""
    listener = socket.socket(socket.AF_UNIX)
    wire.at_socket(str(user.gateway_home), listener.bind)
    listener.listen()
    lock = os.open(user.home / "lock", os.O_CREAT)
    thread = threading.Thread(target=server.Server(user.gateway_home, listener, lock).run, daemon=True)
    thread.start()
    user.hook("codex", "SessionStart")
    monkeypatch.setattr(server, "LINGER_SECONDS", 0.5)
    return thread


def test_the_service_leaves_with_its_last_session(user, monkeypatch):
    thread = serve_in_a_thread(user, monkeypatch)
    thread.join(1.5)
    assert thread.is_alive()

    user.hook("codex", "SessionEnd")
    thread.join(30)
    assert not (user.gateway_home / wire.SOCKET_NAME).exists()


def test_a_large_output_does_not_hold_up_another_call(user, monkeypatch):
    scanning, release, answer = threading.Event(), threading.Event(), Sessions.answer

    def slow_when_large(sessions, event):
        if len(event.text("tool_response")) > server.LARGE_EVENT_BYTES:
            scanning.set()
            assert release.wait(30)
        return answer(sessions, event)

    monkeypatch.setattr(Sessions, "answer", slow_when_large)
    thread = serve_in_a_thread(user, monkeypatch)
    with ThreadPoolExecutor() as pool:
        large = pool.submit(user.hook, "codex", "PostToolUse", **shell("cat log"), tool_response="ok\n" * 10**6 + TOKEN)
        assert scanning.wait(30)
        assert TOKEN not in user.hook("codex", "PostToolUse", **shell("ls"), tool_response=TOKEN)["reason"]
        assert not large.done()
        release.set()
        assert TOKEN not in large.result()["reason"]
    user.hook("codex", "SessionEnd")
    thread.join(30)
