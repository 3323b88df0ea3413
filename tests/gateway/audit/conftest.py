import json

import pytest
from typer.testing import CliRunner

from gateway.cli.app import app
from tests.gateway.ledger.conftest import recorder  # noqa: F401


@pytest.fixture
def audit(home, tmp_path, monkeypatch):
    """An audit command in this process. Returns all that it printed, once its exit status is as expected."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        command = ["--home", str(home.path), "audit", *map(str, arguments)]
        result = CliRunner().invoke(app, command, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


@pytest.fixture
def rows(audit):
    return lambda *arguments: [json.loads(line) for line in audit(*arguments).splitlines()]
