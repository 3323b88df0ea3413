"""Values under a label: keys of JSON, YAML, XML and logs, flags, SQL comparisons, headers and trailers."""

import re
import string
from collections.abc import Iterable, Iterator
from functools import partial

from redactors.personal.finding import Detector, Finding
from redactors.personal.labels import Role, may_end_label, role_of
from redactors.personal.patterns import regex
from redactors.personal.values import find_value
from redactors.personal.words import UNSPACED, words_where

_LABEL = regex(
    r"""
    (?<![\w.-])(?:
      (?P<flag>(?:--?[A-Za-z][\w-]{2,40}+|user\.name))[ ]++(?![=:-])
    | (?P<key>[\w.-]{1,80}+(?<!\d\d)(?:\([\w ]{1,8}\)(?=[ ]?:))?)(?![ ][a-hj-km-z]|[\n,/])
      (?: ["'`\])*]{0,3}+[ \t]{0,40}+(?:=>|:=|[!=]?==?|:(?!:|//)\*{0,2}|\|(?!\|)|】)
        | ["']?>(?=[^\s<])
        | :?</(?:t[dh]|dt|b|label)>\s{0,40}+(?:<(?:td|dd)>)?
        | \((?=["'])
        | ["`)]?[ ](?i:i?like|in|-?eq)(?=[ ]\(?["'])
        | ["'],(?=[ ]?["'][^"'\n]{1,80}["']\))
        | ["'][ ]value=
        | [ ](?=["'])
      )[ \t]{0,40}+
    )""",
    re.VERBOSE,
)
# `Date of birth` and `Phone number` say nothing by their last word alone.
_LAST_WORD = regex(
    r"(?i:name|number|no\.?|code|address|by|to|id|date|line|card|licen[cs]e|postal|famille|livraison|facturation|\d)"
)
_EARLIER_WORDS = regex(r"(?:[^\W\d_]{1,16}(?:'s)? ){1,3}\Z")
_QUOTED = regex(
    r"""[\[(]?\s{0,40}[bufNE]?(?:"%?([^"\n]{0,200})"|'%?((?:[^'\n]|'(?=\w)){0,200})'|「([^」\n]{0,80})」)"""
)
_NEXT_QUOTED = regex(r",\s{0,40}" + _QUOTED.pattern)
_UNQUOTED = regex(r"""(?:(?! [\w.-]+=| --?\w|, ?\w+:)[^\n"<>|}&\t]){1,160}""")
_SHELL_WORD = regex(r"[^\s;&|<>\"]{1,160}")
_IN_KEYS = string.ascii_letters + string.digits + "_.-"
_UNSPACED = regex(f"[{UNSPACED}]")
_HALF_NAMES = ("first", "last", "given", "family")
_ABOUT_A_PERSON = regex(r"(?i)e-?mail|phone|birth|\bdob\b|\bage\b|gender|\bssn\b")


def _find(text: str, *, shell: bool = False) -> Iterator[Finding]:
    for label in _labels(text):
        role = _role(text, label)
        if role is None:
            continue
        if quoted := _QUOTED.match(text, label.end()):
            is_list = quoted[0][0] in "[("
            while quoted:
                yield from find_value(role, text, *quoted.span(quoted.lastindex or 0), whole=True)
                quoted = _NEXT_QUOTED.match(text, quoted.end()) if is_list else None
        elif value := (_SHELL_WORD if shell and ":" not in label[0] else _UNQUOTED).match(text, label.end()):
            yield from find_value(role, text, *value.span(), whole=False)


def _labels(text: str) -> Iterable[re.Match[str]]:
    if not text.isascii() and _UNSPACED.search(text):
        return _LABEL.finditer(text)
    words = words_where(may_end_label, text)
    starts = {max(0, start - 80) + len(text[max(0, start - 80) : start].rstrip(_IN_KEYS)) for start, _ in words}
    return filter(None, (_LABEL.match(text, start) for start in starts))


def _role(text: str, label: re.Match[str]) -> Role | None:
    name, start = label["key"] or label["flag"], label.start()
    role = None
    if _LAST_WORD.fullmatch(name) and (earlier := _EARLIER_WORDS.search(text, max(0, start - 40), start)):
        role = role_of(earlier[0] + name)
    role = role or role_of(name)
    if role is Role.TITLE and name.lower() in _HALF_NAMES and (label[0][-1] == ">" or _QUOTED.match(text, label.end())):
        return Role.PERSON
    if role is Role.TITLE and "name" in name.lower() and _ABOUT_A_PERSON.search(text, max(0, start - 80), start + 120):
        return Role.PERSON
    return role


def find_under_key(key: str, text: str) -> Iterator[Finding]:
    """For a string that a caller has taken out of an object."""
    role = role_of(key)
    if role is not None:
        yield from find_value(role, text, len(text) - len(text.lstrip()), min(len(text), 400), whole=True)


LABELLED_ENTITIES = ("name", "user", "phone", "address", "birth_date", "national_id", "card", "iban")
FIELDS = Detector(
    LABELLED_ENTITIES, r"""[=:|>】"']|(^|\W)-[A-Za-z][\w-]{2}|user\.name""", _find, partial(_find, shell=True)
)
