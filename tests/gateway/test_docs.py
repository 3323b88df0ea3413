"""The manual against the product."""

import re

import pytest
import yaml

from policies import Policy, load
from policies.layer import KEYS, value_of
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def test_every_setting_is_listed_with_its_default():
    page = (ROOT / "docs" / "policy.md").read_text()
    assert [key for key in KEYS if f"`{key}`" not in page] == []
    for key, default in re.findall(r"^\| `([\w.]+)` \| `([^`]+)` \|", page, re.MULTILINE):
        if key in KEYS:
            value = value_of(Policy(), key)
            assert yaml.safe_load(default) == (list(value) if isinstance(value, tuple) else value), key


@pytest.mark.parametrize("example", blocks("policy.md", "yaml"), ids=lambda text: text[:20])
def test_policy_examples_are_valid(example, tmp_path):
    (tmp_path / "policy.yaml").write_text(example)
    assert load(tmp_path / "policy.yaml", tmp_path).errors == ()


def test_the_python_example_runs(home, project, monkeypatch, capsys):
    monkeypatch.setenv("JEV_GATEWAY_HOME", str(home.path))
    monkeypatch.setenv("TYPESAFE_API_KEY", "standin")
    monkeypatch.chdir(project)
    exec(blocks("commands.md", "python")[0], {})
    verdict, output, answer = capsys.readouterr().out.splitlines()
    assert (verdict, output.split()[0], answer) == ("allow ()", "DB_PASSWORD=[REDACTED_PASSWORD_1]", "0.02")


def test_every_command_is_listed(cli):
    commands = re.findall(r"^  ([a-z]+)  ", cli("--help").stdout, re.MULTILINE)
    page = (ROOT / "docs" / "commands.md").read_text()
    assert len(commands) > 10
    assert [command for command in commands if f"`{command}`" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
