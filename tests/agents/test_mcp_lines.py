"""The lines in docs/agents.md that give Claude Code and Codex the `jev_ask` tool."""

from tests.agents.clients import ClaudeCode, Codex
from tests.agents.user import TOKEN

ASK = {"state": f"the deploy used {TOKEN}", "questions": [{"id": "safe", "type": "noul", "instructions": "Is it?"}]}


def assert_asked_once(model, jev):
    assert "noul" in model.results[0]
    assert [b"the deploy used" in request.body for request in jev.requests] == [True]
    assert TOKEN.encode() not in jev.received


def test_claude_code(user, model, jev):
    claude = ClaudeCode(user, model)
    (user.bin / "jev-gateway").symlink_to(user.command)
    user.execute([claude.command()[0], "mcp", "add", "--scope", "user", "jev", "--", "jev-gateway", "mcp"])
    claude.run(("mcp__jev__jev_ask", ASK), options=["--allowedTools", "mcp__jev", "--"])

    assert_asked_once(model, jev)


def test_codex(user, model, jev):
    codex = Codex(user, model)
    (user.bin / "jev-gateway").symlink_to(user.command)
    codex.configure('[mcp_servers.jev]\ncommand = "jev-gateway"\nargs = ["mcp"]\nenv_vars = ["TYPESAFE_API_KEY"]')
    # Nobody is there to approve the call, or to wait for the server.
    codex.configure('default_tools_approval_mode = "approve"\nrequired = true')
    codex.run(("mcp__jev__jev_ask", ASK))

    assert_asked_once(model, jev)
