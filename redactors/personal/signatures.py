"""Names where tools print them: before an address in angle brackets, in `git blame`, after a copyright sign."""

import re
from collections.abc import Iterator

from redactors.personal.finding import Detector, Finding
from redactors.personal.labels import Role
from redactors.personal.patterns import regex
from redactors.personal.values import find_value
from redactors.personal.words import LETTER, PARTICLES, UNSPACED, UPPER

_WORD = rf"(?:[{UPPER}][{LETTER}'’.-]{{0,30}}+|[{UNSPACED}]{{1,8}}+)"
_NAME = rf"{_WORD}(?:,?[ ](?:(?:{PARTICLES})[ ]){{0,2}}{_WORD}){{0,3}}"
_MAILBOX = regex(r"""["']? ?<[^\s<>@]{1,64}@""")
_BEFORE_MAILBOX = regex(rf"(?<![\w'’-]){_NAME}\Z")
_POSITIONS = regex(
    rf"""
      [\da-f]{{7}}[ ](?:\S{{1,200}}+[ ]++)?\(([^\d()\n]{{1,60}}?)[ ]+\d{{4}}-\d\d-\d\d[ ]
    | (?m:^)[ ]{{0,8}}\d{{1,6}}\t({_NAME})[ ]?(?m:$)
    | (?m:^)(?:author|committer)[ ]({_NAME})
    | (?:@author|(?:(?i:copyright)(?:[ ]\([cC]\))?|©)[ ]\d{{4}}(?:-\d{{4}})?,?)[ ]({_NAME})
    | :[x*]:\d{{4,}}:\d+:({_NAME})
    """,
    re.VERBOSE,
)


def _find(text: str) -> Iterator[Finding]:
    for mailbox in _MAILBOX.finditer(text):
        if name := _BEFORE_MAILBOX.search(text, max(0, mailbox.start() - 60), mailbox.start()):
            yield from find_value(Role.PERSON, text, *name.span(), whole=True)
    for match in _POSITIONS.finditer(text):
        yield from find_value(Role.PERSON, text, *match.span(match.lastindex or 0), whole=True)


SIGNATURES = Detector(
    ("name", "user"),
    r"\S ?<[\w.+-]+@|[^\d ] +\d{4}-\d\d-\d\d \d|\d\t[^\s\da-z]|author |committer |(?i:copyright)|©|:[x*]:",
    _find,
)
