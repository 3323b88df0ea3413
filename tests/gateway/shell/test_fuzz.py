"""Seeded damage to real commands: nothing raises, and shortening hides no program."""

import random
import re

import pytest

from gateway.minimise.command import shorten_command
from gateway.shell import only_reads, parse
from tests.gateway.minimise.test_command import unredacted
from tests.gateway.rules.support import fired
from tests.gateway.shell.cases import commands

SEEDS = commands("flagged", "guarded", "harmless", "read_only", "not_read_only")
PIECES = [
    *"'\"`\\$(){}[]<>|&;#=*?~!\n\r\t -/.\0\x01\x03\ud800日",
    *["$(", "${", "$((", "<<E\n", "\nE\n", "<<<", "\\\n", "$'", "[[ ", " ]]", " -- ", "''", "[REDACTED_PASSWORD_1]"],
    *["case ", "for ", "do ", "done", "sudo ", "xargs ", "eval ", "sh -c ", "function ", "git ", "find ", "cp "],
]


def damaged(rng):
    text = rng.choice(SEEDS)
    for _ in range(rng.randint(1, 4)):
        at = rng.randint(0, len(text))
        piece = rng.choice([rng.choice(PIECES), rng.choice(PIECES), rng.choice(SEEDS), ""])
        text = text[:at] + piece + text[at + rng.choice([0, 0, 1, 8]) :]
    return text


def examine(text, budget):
    script = parse(text)
    assert not script.too_large or "too" in script.gaps[-1], "the reader raised"
    fired(text, deny=["git push -f", {"path": "secrets/**"}])
    assert not (only_reads(script) and script.gaps)
    short = shorten_command(script, unredacted(text), budget, 0)
    assert len(short.text) <= budget
    if not short.gaps:
        programs = [command.words[0] for command in script.commands if command.words]
        written = [name for name in programs if re.fullmatch(r"[a-z]+", name) and text[name.start : name.end] == name]
        assert [name for name in written if name not in short.text and name != "cd"] == []


@pytest.mark.parametrize("seed", range(6))
def test_damaged_commands(seed):
    rng = random.Random(seed)
    for _ in range(1000):
        examine(damaged(rng), rng.choice([0, 40, 1500, 1500]))
