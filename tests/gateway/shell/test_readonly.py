import pytest

from gateway.shell import only_reads, parse
from tests.gateway.shell.cases import commands


def test_plain_reads_are_settled():
    assert [command for command in commands("read_only") if not only_reads(parse(command))] == []


@pytest.mark.parametrize("name", ["not_read_only", "flagged", "guarded", "harmless"])
def test_nothing_else_is(name):
    assert [command for command in commands(name) if only_reads(parse(command))] == []
