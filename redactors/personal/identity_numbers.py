"""National ids and cards that Presidio's own recognizers leave out, and any such number that the text announces."""

import re
from collections.abc import Iterator

from redactors.personal.finding import Detector, Finding
from redactors.personal.patterns import regex

# A number that is part of a longer one, of a decimal or of a UUID is none of these.
BEFORE = r"(?<![A-Za-z\d])(?<!\d[.-])(?<![a-f\d]{4}-)"
AFTER = r"(?![A-Za-z\d]|[.-]\d)"

_BY_SHAPE = regex(
    BEFORE
    + r"""(?:
      9\d\d-[5-9]\d-\d{4}                                           # United States: ITIN
    | \d{3}\.\d{3}\.\d{3}-\d\d                                      # Brazil: CPF
    | \d\d?\.\d{3}\.\d{3}-[\dkK]                                    # Chile: RUT
    | [A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d                            # Mexico: CURP
    | [12][ ]\d\d[ ][01]\d[ ]\d[\dAB][ ]\d{3}[ ]\d{3}(?:[ ]\d\d)?   # France: NIR
    | 756\.\d{4}\.\d{4}\.\d\d                                       # Switzerland: AHV
    | [1-8]\d{5}(?:19|20)\d\d(?:0\d|1[0-2])[0-3]\d{4}[\dX]          # China: resident id
    )"""
    + AFTER,
    re.VERBOSE | re.ASCII,
)
_MY_NUMBER = regex(rf"{BEFORE}(?<!\d )\d{{4}}([ -]?)\d{{4}}\1\d{{4}}{AFTER}(?! \d{{4}})", re.ASCII)
_JAPANESE = regex("[ぁ-ヺ一-鿿]")

_ANNOUNCED = {
    "national_id": r"\b(?:ssn|sin|itin|tfn|nino|dni|nie|nif|cpf|pesel|bsn|nric|nhs|mrn)\b|social security|passport"
    r"|aadhaa?r|medical record|(?:patient|insurance|member(?:ship)?) (?:id|number|no)\b"
    r"|national (?:id|ins)|driv\w+(?:'s)? licen[cs]e|tax(?:payer)? id|my ?number|personnummer|steuer-?id|ausweis"
    r"|マイナンバー|個人番号|免許証|旅券|パスポート|年金番号|身份证",
    "card": r"\b(?:card|visa|amex|mastercard)\b|カード",
    "iban": r"\biban\b|bank account|account (?:number|no)|sort code|\d\d-\d\d-\d\d,? account|routing number"
    r"|口座|普通|当座",
}
_SHAPES = {
    "national_id": r"[A-Z]{0,5}[ -]?\d(?:[ .-]?\d|[A-Z]){6,19}",
    "card": r"\d(?:[ -]?\d){11,18}",
    "iban": r"(?:[A-Za-z]{2}\d\d(?: ?(?:[A-Z]{4}|[a-z]{4}))?|\d)(?:[ -]?\d|[A-Z]){5,30}",
}
_NOT_A_DATE = r"(?!\d{4}-\d\d-\d\d\b| )"


def _find_by_shape(text: str) -> Iterator[Finding]:
    for match in _BY_SHAPE.finditer(text):
        yield Finding(*match.span(), "national_id")


def _find_my_numbers(text: str) -> Iterator[Finding]:
    for match in _MY_NUMBER.finditer(text):
        # One in eleven twelve-digit numbers passes the check, so a bare one needs Japanese around it.
        grouped_or_japanese = match[1] or _JAPANESE.search(text, max(0, match.start() - 80), match.end() + 80)
        if grouped_or_japanese and _is_my_number(re.sub(r"\D", "", match[0])):
            yield Finding(*match.span(), "national_id")


def _is_my_number(digits: str) -> bool:
    weights = (6, 5, 4, 3, 2, 7, 6, 5, 4, 3, 2)
    remainder = sum(int(digit) * weight for digit, weight in zip(digits, weights, strict=False)) % 11
    return int(digits[-1]) == (0 if remainder <= 1 else 11 - remainder)


def _announced(entity: str, cue: str) -> Detector:
    # One number may announce the next, as a sort code does, so it is not consumed.
    pattern = regex(rf"(?i:{cue})(?=[^\d\n]{{0,30}}?{BEFORE}{_NOT_A_DATE}({_SHAPES[entity]}){AFTER})", re.ASCII)
    return Detector(
        (entity,), f"(?i){cue}", lambda text: (Finding(*match.span(1), entity) for match in pattern.finditer(text))
    )


DETECTORS = [
    Detector(("national_id",), r"9\d\d-\d\d-\d{4}|\d\.\d{3}-|\d{6}[HM]|\d \d{3} \d{3}|756\.|\d{17}", _find_by_shape),
    Detector(("national_id",), r"(^|\D)\d{4}[ -]?\d{4}[ -]?\d{4}($|\D)", _find_my_numbers),
    *(_announced(entity, cue) for entity, cue in _ANNOUNCED.items()),
]
