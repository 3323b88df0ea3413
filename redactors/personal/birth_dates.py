"""Dates that the text calls a date of birth. Any other date stays."""

import re
from collections.abc import Iterator

from redactors.personal.finding import Detector, Finding
from redactors.personal.patterns import regex

_MONTH = (
    r"(?i:jan|ene|gen|f[eé][bv]|m[aä]r|a[pbv]r|ma[iyg]|mei|ju[inl]|giu|lug|a[uo][gû]|ago|se[pt]|o[ckut]t|nov|d[eéi][cz])"
    r"[a-zéû]{0,7}\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th|er|\.)?"
DATE = (
    rf"(?:\d{{4}}[./-]\d\d?[./-]\d\d?|\d\d?[./-] ?\d\d?[./-] ?(?:\d{{4}}|\d\d)"
    rf"|{_DAY}[ /-]?(?:of |de )?{_MONTH}(?:,?[ /-]?(?:de )?(?:\d{{4}}|\d\d\b))?|{_MONTH} (?:the )?{_DAY}(?:,? \d{{4}})?"
    r"|(?:(?:明治|大正|昭和|平成|令和) ?[\d元]\d?|\d{4}) ?[年년] ?\d\d? ?[月월] ?\d\d? ?[日일]"
    r"|[MTSHR]\d\d?[./]\d\d?[./]\d\d?|\d\d?月\d\d?日)(?!\d)"
)
_CUE = (
    r"birth|\bborn\b|\bd\.?o\.?b\b|\bb-?day|geboren|geburts|geb\.|\bn[ée]e? le|naissance|naci[dóm]|nasc[ei]"
    r"|\bnat[oa] il|urodz|生年月日|誕生日|生まれ|出生|生日|생년월일"
)
_AFTER_CUE = regex(
    rf"(?i:{_CUE})[^\d\n]{{0,40}}?\n? {{0,8}}(?<![A-Za-z\d])({DATE}|(?:19|20)\d\d, ?\d\d?, ?\d\d?)", re.ASCII
)
_BEFORE_CUE = regex(
    rf"(?<![A-Za-z\d])({DATE})(?: ?生|に生まれ| ?\(?(?i:dob|date of birth)\b(?![:=])| geboren)", re.ASCII
)
_ANOTHER_FIELD = regex(r"(?i)creat|updat|since|until|\bat\b|migrat|releas|out of|[.!?] [A-Z]")


def _find(text: str) -> Iterator[Finding]:
    for match in _AFTER_CUE.finditer(text):
        if not _ANOTHER_FIELD.search(text, match.start() + len("born"), match.start(1)):
            yield Finding(*match.span(1), "birth_date")
    for match in _BEFORE_CUE.finditer(text):
        yield Finding(*match.span(1), "birth_date")


BIRTH_DATES = Detector(("birth_date",), rf"(?i){_CUE}|[日\d] ?生|dob", _find)
