import json


def test_show_gives_each_setting_with_its_origin(cli, project, home):
    (project / ".jev-gateway.yaml").write_text("extends: bash-only\njev: {model: other}\n")
    result = cli("policy", "show", "--json")
    settings = json.loads(result.stdout)
    assert settings["scope.tools.write"] == {"value": [], "origin": str(project / ".jev-gateway.yaml")}
    assert settings["jev.base_url"]["origin"] == str(home.policy_file)
    assert settings["jev.model"] == {"value": "jev-1.14.0", "origin": "default"}
    assert "jev.model: ignored" in result.stderr


def test_show_hides_credentials(cli, set_policy):
    set_policy(jev={"proxy": "http://me:PLANTED@127.0.0.1:1"}, redaction={"exempt": ["PLANTED"]})
    shown = cli("policy", "show").stdout
    assert 'jev.proxy: "http://127.0.0.1:1"' in shown
    assert "PLANTED" not in shown


def test_check_fails_on_a_typo(cli, set_policy):
    assert cli("policy", "check").returncode == 0
    set_policy(mdoe="enforce")
    result = cli("policy", "check")
    assert result.returncode == 1
    assert "policy.yaml: mdoe: is not a setting; did you mean `mode`?" in result.stderr
