"""Phone numbers. Presidio's recognizer parses every run of digits once per country, so the shape is checked first."""

import re
from collections.abc import Iterator
from functools import lru_cache

import phonenumbers

from redactors.personal.finding import Detector, Finding
from redactors.personal.patterns import follows, regex

_CANDIDATE = regex(
    r"""[+(\d](?=[\d ()./+-]{6})(?!(?<=[12])\d{3}-\d\d-\d\d\D)
    (?:(?<![\w+].)(?<!\w[./-].)(?<!\d:.)|(?<=(?i:tel|fax).)|(?<=(?i:tel|fax)\..))
    (?:(?<=\()\+|(?<=\+)\()?\d{0,15}+(?<=\d)(?:(?:[ ]?[()][ -]?|[ ]?[/-][ ]?|[ .])\+?\d{1,12}+){0,7}""",
    re.VERBOSE | re.ASCII,
)
_CONTINUES = regex(r"(?!x\d)[A-Za-z_%]|:\d")
_EXTENSION = regex(r" ?(?:x|ext\.? ?)\d{1,6}")
_NORTH_AMERICAN = regex(
    r"(?:(?:00)?1[ .-])?(?:\(\d{3}\)[ -]?\d{3}[ .-]?|\d{3}([.-])\d{3}\1|[2-9]\d\d \d{3}-)\d{4}(?![\d.-]\d)"
)
_BRACKETED = regex(r"\(\d{2,5}\) ?\d{3,5}[ -]?\d{3,5}")
_SPACED = regex(
    r"\d{3} \d{3} \d{4}|[6-9]\d{4} \d{5}|[5-9]\d\d \d{3} \d{3}|[6-9]\d\d(?: \d\d){3}|1[3-9]\d[ -]\d{4}[ -]\d{4}"
)
_NOT_A_PHONE = regex(
    r"(?:19|20)\d\d([./-])\d\d?\1\d|\d\d?([./-])\d\d?\2(?:19|20)\d\d"
    r"|\d{1,3}(?:\.\d{1,3}){3}$|[+(]?\d+\.\d+$|\+\d{4} |000"
)
_CUE = regex(
    r"(?i)(?:phone|\btel\b|mobil|\bcell\b|\bfax|\bcall(?:ed|ing|back)?\b|\bdial|\bring\b|\bsms|whatsapp|\btext(?:ed)?\b"
    r"|\breach|contact|(?:my|his|her|their|new) number|messages? to|--to |answering"
    r"|tel[eé]f|t[ée]l\b|handy|appel|llam|ruf|電話|携帯|連絡|电话|手机|전화|☎|📞)[^\d\n]{0,24}\n?\Z"
)
_CUE_AFTER = regex(r"(?i)[ (-]{1,2}(?:office|fax|mobile|home|work|cell)\b")
# Countries that write a leading 0, and how they are told from a padded counter when nothing separates the digits.
_TRUNK_REGIONS = ("JP", "GB", "FR", "DE", "AU", "IN", "NL", "KR", "IT", "SE", "CH", "BE", "ZA", "TR", "ID", "NG")


def _find(text: str) -> Iterator[Finding]:
    position = 0
    while candidate := _CANDIDATE.search(text, position):
        start, position = candidate.span()
        number = candidate[0]
        if len(number) < 7 or _NOT_A_PHONE.fullmatch(number):
            continue
        if _CONTINUES.match(text, position):
            number = number.rpartition(" ")[0]
        for offset, part in _readings(number):
            end = start + offset + len(part)
            if _is_phone(part) or (not offset and _is_announced(part, text, start, end)):
                extension = _EXTENSION.match(text, end)
                position = extension.end() if extension else end
                yield Finding(start + offset, position, "phone")
                break


def _readings(number: str) -> Iterator[tuple[int, str]]:
    """The whole run of digit groups, then its parts, since a count or a date may stand next to a phone number."""
    starts = [0, *(gap.end() for gap in re.finditer(r" (?=[+(0]|\d{3}[.-])", number))]
    ends = [len(number), *reversed([gap.start() for gap in re.finditer(" ", number)])]
    return ((start, number[start:end]) for start in starts for end in ends if end - start >= 7)


def _is_announced(number: str, text: str, start: int, end: int) -> bool:
    if not 7 <= sum(map(str.isdigit, number)) <= 15 or _NOT_A_PHONE.match(number):
        return False
    return follows(_CUE, text, start) or _CUE_AFTER.match(text, end) is not None


@lru_cache(maxsize=1024)
def _is_phone(number: str) -> bool:
    digits = sum(map(str.isdigit, number))
    if not 8 <= digits <= 15 or _NOT_A_PHONE.match(number):
        return False
    if _NORTH_AMERICAN.fullmatch(number) or _BRACKETED.fullmatch(number):
        return True
    if "+" in number[:2] or (number.startswith("00") and not number.isdigit()):
        parsed = _parse(number, "GB")
        return parsed is not None and (phonenumbers.is_possible_number(parsed) or not number[1:].isdigit())
    if number.lstrip("(").startswith("0"):
        return _is_national(number, digits)
    return _SPACED.fullmatch(number) is not None


def _is_national(number: str, digits: int) -> bool:
    if not number.isdigit():
        return (
            9 <= digits <= 12
            and re.match(r"\(?0[1-9]", number) is not None
            and not re.search(r"\b\d\b.*\b\d\b", number)
        )
    parsed = (_parse(number, region) for region in _TRUNK_REGIONS)
    return digits in (10, 11, 12) and any(one is not None and phonenumbers.is_valid_number(one) for one in parsed)


def _parse(number: str, region: str) -> phonenumbers.PhoneNumber | None:
    try:
        return phonenumbers.parse(number, region)
    except phonenumbers.NumberParseException:
        return None


PHONES = Detector(("phone",), r"[+(]\d|(^|[^\w:.-]|(?i:tel|fax)\.?)\d+([ ()./-]{1,3}\d+){2}|\d[ /-]\d{4}|\d{7}", _find)
