"""`install` and `uninstall`, on settings files as people really save them."""

import json
import shlex
import stat

import pytest

from gateway.agents.setup import setup_for
from gateway.agents.setup.changes import SetupError
from gateway.home import Home

THEIR_HOOK = {"matcher": "Bash", "hooks": [{"type": "command", "command": "lint-it"}]}
SETTINGS = {"env": {"NOTE": "café", "API_TOKEN": "plum-tree-harbour-91"}, "hooks": {"PreToolUse": [THEIR_HOOK]}}
FILES = {"claude-code": ".claude/settings.json", "codex": ".codex/hooks.json"}


@pytest.fixture(params=FILES)
def agent(request):
    return request.param


def carry_out(plan):
    return [change.apply() or change.path for change in plan.changes if change.is_needed()]


def install(user, agent):
    return carry_out(setup_for(agent).install(Home(user.gateway_home)))


def pre_tool_commands(path):
    return [
        hook["command"] for group in json.loads(path.read_bytes())["hooks"]["PreToolUse"] for hook in group["hooks"]
    ]


def test_install_shows_the_change_keeps_a_backup_and_is_safe_to_repeat(user, agent):
    path = user.write(FILES[agent], SETTINGS)
    original = path.read_bytes()
    assert "Would write" in user.run("install", agent, "--dry-run").stdout
    assert path.read_bytes() == original

    first, second = user.run("install", agent), user.run("install", agent)
    assert "+ PreToolUse hook" in first.stdout
    assert "plum-tree" not in first.stdout
    assert "Already installed" in second.stdout
    assert [backup.read_bytes() for backup in path.parent.glob("*.backup-*")] == [original]
    theirs, ours = pre_tool_commands(path)
    assert theirs == "lint-it"
    assert shlex.split(ours)[1] == "-I"
    assert shlex.split(ours)[-4:] == ["--home", str(user.gateway_home), "hook", agent]

    user.run("uninstall", agent)
    assert json.loads(path.read_text()) == SETTINGS
    assert not list(user.home.glob(".c*/**/jev-gateway*"))
    assert "Not installed" in user.run("uninstall", agent).stdout


@pytest.mark.usefixtures("as_user")
class TestSavedFiles:
    @pytest.mark.parametrize(
        ("saved", "kept"),
        [
            ("", b'\n  "hooks"'),
            (" \r\n", b'\r\n  "hooks"'),
            ('{"hooks": null}', b'\n  "hooks"'),
            ("\ufeff" + json.dumps(SETTINGS, indent=4, ensure_ascii=False), '\n        "NOTE": "café"'.encode()),
            (json.dumps(SETTINGS, indent="\t").replace("\n", "\r\n"), b'\r\n\t"env"'),
            ('{"half an emoji": "\\ud83d"}', b'"\\ud83d"'),
        ],
    )
    def test_layout_is_kept(self, user, agent, saved, kept):
        path = user.write(FILES[agent], saved)
        install(user, agent)

        assert kept in path.read_bytes()
        assert path.read_bytes().startswith(b"{")
        assert install(user, agent) == []

    def test_a_link_stays_a_link_and_the_file_keeps_its_mode(self, user, agent):
        real = user.write("dotfiles/settings.json", SETTINGS)
        real.chmod(0o640)
        link = user.home / FILES[agent]
        link.parent.mkdir()
        link.symlink_to(real)
        backup = install(user, agent)[0]

        assert link.is_symlink()
        assert len(pre_tool_commands(real)) == 2
        assert [stat.S_IMODE(path.stat().st_mode) for path in (real, backup)] == [0o640, 0o600]

    @pytest.mark.parametrize(
        ("saved", "cause"),
        [
            ('{\n"a": 1,\n}', "not valid JSON: line"),
            ("// mine\n{}", "not valid JSON: line 1"),
            ("[]", "should hold a JSON object"),
            ('{"env": {"A": "1"}, "env": {}}', "sets 'env' twice"),
            ('{"hooks": ["x"]}', "`hooks` should be an object"),
            ('{"hooks": {"Stop": {"hooks": []}}}', "`hooks.Stop` should look like"),
            ("{}".encode("utf-16"), "UTF-8"),
        ],
    )
    def test_a_file_that_cannot_be_understood_is_left_alone(self, user, agent, saved, cause):
        path = user.write(FILES[agent], saved)
        original = path.read_bytes()
        with pytest.raises(SetupError, match=cause):
            install(user, agent)

        assert [found.read_bytes() for found in path.parent.iterdir()] == [original]

    def test_a_read_only_file_is_left_alone(self, user, agent):
        path = user.write(FILES[agent], SETTINGS)
        path.chmod(0o444)
        with pytest.raises(SetupError, match="read-only"):
            install(user, agent)

        assert list(path.parent.iterdir()) == [path]

    def test_a_hook_written_by_hand_is_replaced_not_doubled(self, user, agent):
        group = {"hooks": [{"command": f"jev-gateway hook {agent}"}, {"command": "lint-it"}]}
        path = user.write(FILES[agent], {"hooks": {"PreToolUse": [group]}})
        install(user, agent)

        assert [command.endswith(agent) for command in pre_tool_commands(path)] == [False, True]


def test_an_error_is_one_line_that_names_the_file(user):
    path = user.write(".claude/settings.json", "{oops")
    done = user.run("install", "claude-code")

    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert f"{path} is not valid JSON" in done.stderr


@pytest.mark.parametrize(
    ("agent", "variable"),
    [("pi", "PI_CODING_AGENT_DIR"), ("claude-code", "CLAUDE_CONFIG_DIR"), ("codex", "CODEX_HOME")],
)
def test_awkward_folders_stay_text(user, agent, variable):
    folder = user.home / 'it\'s "my" $(touch hijacked) `dir` é'
    environ = {variable: str(folder / "agent"), "JEV_GATEWAY_HOME": str(folder / "gateway")}
    user.run("install", agent, **environ)

    assert "masked a made-up credential" in user.run("doctor", **environ).stdout
    assert (folder / "gateway/ledger.sqlite3").exists()
    assert not (user.project / "hijacked").exists()
    assert {path.name for path in user.home.iterdir()} == {".jev-gateway", folder.name}
