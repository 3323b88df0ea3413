"""The labelled commands of fixtures/command_cases. They are only ever parsed."""

import re

from tests.support import ROOT


def cases(name):
    """(group, command) for each line of one file."""
    group, found = "", []
    for line in (ROOT / "fixtures" / "command_cases" / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if heading := re.fullmatch(r"\[(\w[\w -]*)\]", line):
            group = heading[1]
        elif line:
            found.append((group, line.replace("␤", "\n")))
    assert found
    return found


def commands(*names):
    return [command for name in names for _, command in cases(name)]
