"""Cards, IBANs, MAC addresses and national ids that Presidio's recognizers confirm."""

import re
from collections.abc import Iterator

from redactors.personal.finding import Detector, Finding
from redactors.personal.identity_numbers import AFTER, BEFORE
from redactors.personal.patterns import regex

_HEX = "[0-9a-fA-F]"
_SHORTEST_GROUPED = 16

# Presidio's own patterns rely on `\b`, which misses a number that touches kana, and lack the newer card ranges.
_SHAPES = (
    ("card", "CreditCard", r"(?:2[2-7]|[3-6]\d)(?:\d{11,17}|\d\d[ -]\d{4,6}[ -]\d{4,5}(?:[ -]\d{1,4}){0,2})"),
    ("iban", "Iban", r"[A-Z]{2}\d\d(?:[ -]?[A-Z\d]{4}){2,7}(?:[ -]?[A-Z\d]{1,3})?"),
    ("iban", "Iban", r"(?:at|be|ch|de|dk|es|fi|fr|gb|ie|it|nl|no|pl|pt|se)\d\d ?(?:[a-z]{4}|\w)(?: ?\d){10,24}"),
    ("mac", "MacAddress", rf"(?:{_HEX}{{2}}[:-]){{5}}{_HEX}{{2}}|{_HEX}{{4}}\.{_HEX}{{4}}\.{_HEX}{{4}}"),
    ("national_id", "UsSsn", r"\d{3}-\d\d-\d{4}|\d{3} \d\d \d{4}"),
    ("national_id", "UkNino", r"[A-CEGHJ-PR-TW-Z]{2}(?: ?\d\d){3} ?[A-D]"),
    ("national_id", "EsNif", r"\d{8}-?[A-Z]"),
    ("national_id", "EsNie", r"[XYZ]\d{7}-?[A-Z]"),
    ("national_id", "ItFiscalCode", r"[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]"),
    ("national_id", "FiPersonalIdentityCode", r"[0-3]\d[01]\d{3}[-+A]\d{3}[\dA-Y]"),
    ("national_id", "SePersonnummer", r"(?:19|20)?\d\d[01]\d[0-3]\d[-+]\d{4}"),
    ("national_id", "KrRrn", r"\d\d[01]\d[0-3]\d-[1-4]\d{6}"),
    ("national_id", "InAadhaar", r"[2-9]\d{3} \d{4} \d{4}"),
    ("national_id", "InPan", r"[A-Z]{3}P[A-Z]\d{4}[A-Z]"),
    ("national_id", "SgFin", r"[STFGM]\d{7}[A-Z]"),
)
# Six pairs out of a longer row of them are part of a fingerprint.
_MORE_PAIRS = regex(rf"(?<=\b{_HEX}{{2}}:)|.{{17}}:{_HEX}{{2}}\b")


def _detector(entity: str, recognizer: str, shape: str) -> Detector:
    pattern = regex(f"{BEFORE}(?:{shape}){AFTER}", re.ASCII)

    def find(text: str) -> Iterator[Finding]:
        for match in pattern.finditer(text):
            if entity == "mac" and _MORE_PAIRS.match(text, match.start()):
                continue
            from redactors.personal.presidio import accepts

            if value := next((value for value in _readings(match[0]) if accepts(recognizer, value.upper())), None):
                yield Finding(match.start(), match.start() + len(value), entity)

    return Detector((entity,), rf"(?:^|[^A-Za-z\d])(?:{shape})(?:$|[^A-Za-z\d])", find)


def _readings(value: str) -> Iterator[str]:
    """The last groups may belong to whatever follows the number."""
    yield value
    while len(value := value.rpartition(" ")[0]) >= _SHORTEST_GROUPED:
        yield value


CHECKED_NUMBERS = [_detector(*row) for row in _SHAPES]
