"""Names that no capital marks: `ask maria gonzalez`, `JOHN OKAFOR`, `cv_anna_weber.pdf`. Only the lists can tell."""

import re
from collections.abc import Iterator
from functools import lru_cache

from redactors.personal import cues
from redactors.personal.finding import Detector, Finding, follows
from redactors.personal.lexicon import LETTER, look_up

WORD = re.compile(f"[{LETTER}]+")

_NEXT_WORD = re.compile(rf"(?:[ ._+-]|, )([{LETTER}]{{3,30}}+)(?![(\d])")
_PREVIOUS_WORD = re.compile(rf"(?<!\S)([{LETTER}]{{3,30}}) \Z")
_FREE_BEFORE = re.compile(r"(?<![^\s\"'(@,])")
_FREE_AFTER = re.compile(r"[\s\"',?!)]|['’]s|\.?$|\.\s")


def _find(text: str) -> Iterator[Finding]:
    suspects = {word for word in set(WORD.findall(text)) if _weight(word)}
    if not suspects:
        return
    for word in WORD.finditer(text):
        if word[0] in suspects and (found := _full_name(text, word) or _single_name(text, word)):
            yield found


@lru_cache(maxsize=16384)
def _weight(text: str) -> int:
    """How strongly a word suggests a name by itself, from 0 to 3."""
    word = look_up(text)
    if len(text) < 3 or not (word.given or word.family) or cues.is_function_word(text):
        return 0
    if word.innocent:
        return word.popular * (1 if word.everyday or word.technical else 2)
    return (3 if word.popular else 2) - (len(text) == 3)


def _full_name(text: str, first: re.Match[str]) -> Finding | None:
    second = _NEXT_WORD.match(text, first.end())
    if second is None or not look_up(first[0]).given or first[0].isupper() != second[1].isupper():
        return None
    joint, surname = text[first.end()], look_up(second[1])
    if joint == "," or (joint == " " and not first[0].islower() and not first[0].isupper()):
        return None
    if joint == " " and cues.is_foreign(text, first.start(), second.end()):
        enough = _weight(first[0]) + _weight(second[1]) >= 5 and surname.family
    else:
        unknown = joint == " " and not surname.innocent and len(second[1]) > 3
        weight = _weight(second[1]) or int(unknown or (joint == " " and surname.family and not surname.everyday))
        enough = weight > 0 and _weight(first[0]) + weight + 2 * _is_cued(text, first.start(), second.end()) >= 4
    return Finding(first.start(), second.end(), "name", certain=joint == " ") if enough else None


def _single_name(text: str, match: re.Match[str]) -> Finding | None:
    start, end = match.span()
    word, weight = look_up(match[0]), _weight(match[0])
    if weight < 2 or match[0].istitle() or not (_FREE_BEFORE.match(text, start) and _FREE_AFTER.match(text, end)):
        return None
    previous = _PREVIOUS_WORD.search(text, max(0, start - 32), start)
    if word.family and previous and not look_up(previous[1]).innocent and _is_cued(text, previous.start(), end):
        return Finding(previous.start(), end, "name")
    if _is_cued(text, start, end) or (weight == 3 and not cues.is_foreign(text, start, end)):
        return Finding(start, end, "name")
    return None


def _is_cued(text: str, start: int, end: int) -> bool:
    return follows(cues.ADDRESSED, text, start, 24) or cues.ACTS.match(text, end) is not None


PLAIN_NAMES = Detector(("name",), r"\pL{3}", _find)
