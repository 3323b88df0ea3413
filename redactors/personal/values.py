"""Decides how much of a labelled value is personal. Code, types and placeholders under the same labels are not."""

import re
from collections.abc import Iterator

from redactors.personal.accounts import is_personal_account
from redactors.personal.birth_dates import DATE
from redactors.personal.finding import Finding
from redactors.personal.labels import Role, role_of
from redactors.personal.lexicon import Word, look_up
from redactors.personal.patterns import regex
from redactors.personal.words import LETTER, PARTICLES, UNSPACED

_NAME_WORD = rf"[{LETTER}]{{1,40}}+(?:['’-][{LETTER}]{{1,40}}+){{0,3}}"
_WORD = regex(rf"(?:,? |\+|\. ?|(?<=[A-Z])/)?({_NAME_WORD})(?![\w(\[=:@]|/(?![A-Z]{{2}})|\.[a-z_])")
_OTHER_SCRIPT = rf"(?:(?!さん|様|です|を|から|まで)[{UNSPACED}\u0590-\u0e7f\u10a0-\u10ff])"
_UNCASED_NAME = regex(rf"{_OTHER_SCRIPT}{{1,16}}(?:[ ・+]{_OTHER_SCRIPT}{{1,16}}){{0,2}}")
_PARTICLE = regex(PARTICLES)
_HANDLE = regex(r"@?([^\W\d_][\w.-]{0,38}[^\W_])(?![\w(\[/@=]|:\w+:)")
_MOST_WORDS = 6
_FILLERS = regex("(?i)first|last|name|given|family|surname|test|user|example|string|none|null|unknown|text")
_ACCESSOR = regex(
    r"(?:self|this|req|args|os|process|config|settings|ctx|props|data|user|models)\.|.*[a-z][A-Z]|[A-Z]+_"
)

_NUMBER = r"[A-Z]{0,4}[ -]?\d(?:[\dA-Z]|[ ./-](?=[\dA-Z]*\d|[A-Z]\b)){5,34}(?!\w)"
_SHAPES = {
    Role.PHONE: (
        "phone",
        regex(r"(?!\d{4}-\d\d-\d\d)[+(]{0,2}\d(?:[ .()/-]{0,3}\d){5,16}(?: ?(?:x|ext\.?) ?\d+)?"),
    ),
    Role.POSTCODE: ("address", regex(r"〒? ?(?=[A-Z]{0,2}-?\d)[A-Z\d]{2,7}(?:[ -][A-Z\d]{2,4})?(?![\w.(])")),
    Role.COORDINATE: ("address", regex(r"-?\d{1,3}\.\d{4,}")),
    Role.BIRTH_DATE: ("birth_date", regex(rf"{DATE}|(?:19|20)\d{{6}}\b|(?:(?:19|20)\d\d|[1-9]\d?)\Z")),
    Role.NATIONAL_ID: ("national_id", regex(_NUMBER)),
    Role.CARD: ("card", regex(r"\d(?:[ -]?\d){11,18}")),
    Role.IBAN: ("iban", regex(_NUMBER, re.IGNORECASE)),
}
_NUMBERED = regex(r"(?<![A-Za-z\d])\d")
_NOT_A_PLACE = regex(r"[\[{$<%*&/]|0x|.*(?:://|@|\w[(\[]|[=_;{`$|]|\w:\d|\d\.\d|::)")


def find_value(role: Role, text: str, start: int, end: int, *, whole: bool) -> Iterator[Finding]:
    """The value begins at `start`. It is `whole` if quotes or a cell end it at `end`; otherwise it may stop sooner."""
    if role in _SHAPES:
        entity, shape = _SHAPES[role]
        if match := shape.match(text, start, end):
            yield Finding(*match.span(), entity)
    elif role in (Role.STREET, Role.ADDRESS):
        if _is_postal(text[start:end].rstrip(), role):
            yield Finding(start, start + len(text[start:end].rstrip()), "address")
    elif role is not Role.EMAIL:
        yield from _person(role, text, start, end, whole)


def _is_postal(value: str, role: Role) -> bool:
    if _NOT_A_PLACE.match(value) or not any(map(str.isalpha, value)):
        return False
    numbered = _NUMBERED.search(value) is not None
    if not value.isascii() or role is Role.STREET:
        return numbered or any(not look_up(word).innocent or look_up(word).listed for word in value.split())
    return numbered and " " in value and not value.islower()


def _person(role: Role, text: str, start: int, end: int, whole: bool) -> Iterator[Finding]:
    if uncased := _UNCASED_NAME.match(text, start, end):
        if role is Role.NAME or (role is not Role.TITLE and _may_be_name(look_up(uncased[0]))):
            yield Finding(*uncased.span(), "name", certain=True)
        return
    words = _leading_words(text, start, end, whole)
    handle = _HANDLE.match(text, start, end)
    one_handle = handle and len(words) < 2 and not (words and handle[1].istitle() and handle[1].isalpha())
    if handle and one_handle and role is not Role.NAME:
        if (
            role is not Role.TITLE
            and is_personal_account(handle[1])
            and not (_ACCESSOR.match(handle[1]) or role_of(handle[1]))
        ):
            yield Finding(*handle.span(1), "user", certain=whole or handle[1].isalpha())
    elif words and _is_name([word[1] for word in words], role, whole):
        yield Finding(words[0].start(1), words[-1].end(), "name", certain=True)


def _may_be_name(word: Word) -> bool:
    return word.popular or not word.ordinary


def _leading_words(text: str, start: int, end: int, whole: bool) -> list[re.Match[str]]:
    words: list[re.Match[str]] = []
    while len(words) < _MOST_WORDS and (word := _WORD.match(text, words[-1].end() if words else start, end)):
        if words and not whole and not _continues(words[-1][1], word):
            break
        words.append(word)
    while len(words) > 1 and _PARTICLE.fullmatch(words[-1][1]):
        words.pop()
    return words


def _continues(previous: str, word: re.Match[str]) -> bool:
    """Whether an unquoted name goes on with this word."""
    known = look_up(word[1])
    if word[0][0] == "," or (word[0][0] == "." and len(previous) > 3):
        return False
    if word[1].islower():
        return bool(_PARTICLE.fullmatch(word[1])) or (previous.islower() and (known.popular or not known.innocent))
    return known.listed or not known.innocent or word[1].istitle()


def _is_name(words: list[str], role: Role, whole: bool) -> bool:
    known = [look_up(part) for word in words for part in word.split("-")]
    if all(map(_FILLERS.fullmatch, words)) or (not whole and re.match("[a-z]+[A-Z]", words[0])):
        return False
    if role is Role.NAME:
        capitalised_word = len(words) == 1 and words[0].istitle() and not known[0].technical
        plain_word = not whole and words[0].islower() and known[0].innocent and not known[0].popular
        return capitalised_word or (not plain_word and any(word.listed or not word.innocent for word in known))
    if role is Role.TITLE:
        return len(words) in (2, 3) and known[0].given and known[-1].family and _is_likely(known[0], known[-1])
    if len(words) == 2 and known[0].given and known[-1].family:
        return True
    return any(not word.innocent or (word.popular and not word.technical) for word in known)


def _is_likely(forename: Word, surname: Word) -> bool:
    """`Grace Hill`, but not `Run Black`."""
    return not forename.technical and (forename.popular_given or not forename.innocent or not surname.innocent)
