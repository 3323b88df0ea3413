"""The adapters, installed from a built wheel outside the checkout."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.agents.clients import ClaudeCode, Codex, Pi
from tests.agents.user import TOKEN
from tests.support import ROOT

pytest.importorskip("hatchling")
pytest.importorskip("pip")


def install_wheel(folder):
    """The dependencies are borrowed from this environment, as there is no network."""
    if not folder.exists():
        venv.create(folder)
        subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", "--no-index", "--no-deps"]
    subprocess.run([*pip, "--ignore-installed", *folder.glob("*.whl")], check=True)
    Path(*folder.glob("lib/*/site-packages"), "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return str(folder / "bin/jev-gateway")


def test_every_adapter_works_and_an_upgrade_replaces_the_service(user, model, jev, tmp_path):
    user.command = install_wheel(tmp_path / "venv")
    for client in (Pi(user, model), ClaudeCode(user, model), Codex(user, model)):
        client.run(client.shell(f"cat secret.txt; touch {client.agent}; exit 1"))
        assert "region=north" in model.results[0]
        assert f"touch {client.agent}".encode() in jev.received
    assert TOKEN not in model.received
    assert str(ROOT) not in (user.home / ".codex/hooks.json").read_text()

    user.hook("codex", "SessionStart")
    old = user.service()["pid"]
    install_wheel(tmp_path / "venv")
    user.hook("codex", "SessionStart")
    assert user.service()["pid"] != old
