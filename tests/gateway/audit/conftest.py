import json

import pytest
from typer.testing import CliRunner

from gateway.cli.audit import app
from tests.gateway.ledger.conftest import recorder  # noqa: F401


@pytest.fixture
def audit(home, tmp_path, monkeypatch):
    """An audit command in this process. Returns all that it printed, once its exit status is as expected."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        result = CliRunner().invoke(app, list(map(str, arguments)), obj=home, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


@pytest.fixture
def rows(audit):
    return lambda *arguments: [json.loads(line) for line in audit(*arguments).splitlines()]
