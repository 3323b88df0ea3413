"""Finds the names of credentials, and reads what each is given: by syntax, as a column, or in prose."""

import re
import string
from collections.abc import Iterator

from redactors.secrets.assignments import Name, assigned
from redactors.secrets.labels import label_of
from redactors.secrets.prose import told
from redactors.secrets.rules import around, line_start, reach, reach_back
from redactors.secrets.tables import column_under
from redactors.secrets.tokens import MIXED_CASE_CUE
from redactors.secrets.vocabulary import KEY_STEMS, PASSWORD_STEMS, SECRET_STEMS, SHORT_STEMS
from redactors.spans import Span

_STEM = re.compile(f"(?i){PASSWORD_STEMS}|{SECRET_STEMS}|{SHORT_STEMS}|{KEY_STEMS}")
_NAME_CHARACTERS = string.ascii_letters + string.digits + "_.-"
_REST_OF_NAME = re.compile(r"(?:[A-Za-z0-9_а-яά-ώ]|[.-](?=[A-Za-z0-9])){0,60}")
_QUALIFIER = re.compile(r"[A-Za-z]{2,14} \Z")
_CLOSE = r"""["'\]*]*"""


def _before_cue(text: str, at: int, floor: int) -> tuple[int, int]:
    """The line up to the cue and, where a value stands alone on its line, the lines that may introduce it."""
    start = line_start(text, at - 1, floor)
    if at - start > 12 and text.count(" ", reach(_INDENT, text, start, at), at - 1) == 0:
        for _ in range(2):
            start = line_start(text, max(floor, start - 1), floor)
    return start, at


_INDENT = re.compile(r"[\s\d→:+>-]*(?:\"?[Vv]alue\"?: )?")


@around(
    _before_cue,
    f"(?i){PASSWORD_STEMS}|{SECRET_STEMS}",
    rf"(?i)(?:{SHORT_STEMS}|creds|credentials?){_CLOSE}(?:[ \t]*[:=>|]|, ?[\"']|\(?[\"'])",
    rf"(?i)(?:[^a-z]pw|pwd|[_.-]pass|[a-z]pass|(?:root|bind)pw|psk|mdp|clave|\bpin) +[^ ]|\bpass +(?:is |\S*\d)|\bpw[^\x00-\x7f]",
    rf"(?i)(?:token|[_.-]key|auth|authorization){_CLOSE} *(?:[:=]>?|,) *[\"']?(?:[a-z]+ )?[^\s\"'(\[.,]*(?:\d|[!@#$%^&+]\w)",
    r"(?:KEY|TOKEN)=|-(?:token|key|auth) [^ ]|(?i:(?:auth|access|api|secret|private)_?(?:token|key)[\"']? *[:=] *[\"'])",
    rf"(?i)(?:{KEY_STEMS}|cred)[^\n]*(?:\d[a-z]|[a-z]\d)[a-z0-9]{{8,}}(?:[^a-z0-9]|$)",
    r"(?i)(?:key|token)s?(?: *[|│]|,\w|:\s*\n\s*(?:- )?[\"']?[\w-]*\d)|[,|\t] ?(?:token|pass|pwd?)\r?\n",
    r"(?i)(?:key|token)[\"']?,?\s+[\"']?value[\"']?:",
    MIXED_CASE_CUE,
)
def named_values(text: str, start: int, end: int) -> Iterator[Span]:
    done = start
    for stem in _STEM.finditer(text, start, end):
        if stem.start() < done:
            continue
        first = reach_back(_NAME_CHARACTERS, text, stem.start(), max(0, stem.start() - 60))
        done = reach(_REST_OF_NAME, text, stem.end())
        written = text[first:done]
        label = label_of(written)
        # In `cache key` and `Access Key`, the word before decides.
        if label and written.isalpha() and (qualifier := _QUALIFIER.search(text, max(0, first - 15), first)):
            qualified = label_of(qualifier[0] + written)
            label = qualified if label.kind in ("key", "token") else label
        if label:
            name = Name(text, first, done, label)
            for span in _given(name):
                done = max(done, span.end)
                yield span


def _given(name: Name) -> Iterator[Span]:
    yield from column_under(name)
    spans = assigned(name)
    yield from told(name) if spans is None else spans
