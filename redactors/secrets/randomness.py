"""Tells a string that a machine drew from one that a person wrote."""

import re

_WORD = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")
_UNPRONOUNCEABLE = re.compile(
    r"^[^aeiouy]+$|[^aeiouy]{5}|^[^aeiouy]{4}|q[^ul]|j[^aeiousw]|[vz][^aeiouylrzcm]|[^aeiouynbdtr][jz]"
    r"|[^aeiouyntd]x|[^aeiounrsc]q|[fhkpgbm]v|[fgkpw]w|[bfgw]k|x[bdgkrsw]|[aeiou]{4}|uu|yy|ii.|iy|uw|^[^aeiouys][dgkm]"
)
_SHORT_WORDS = re.compile(
    r"a[st]|b[ey]|[dgnt]o|i[dfnost]|o[fknrs]|up|my|db|ui|js|ts|ss[hl]|xml|sql|https?|html|css|tls"
)
_NOT_ALPHANUMERIC = re.compile(r"[^A-Za-z0-9]+")
_HEX = re.compile(r"[0-9a-f]+|[0-9A-F]+")
_SAMPLE_LENGTH = 200


def is_word(letters: str) -> bool:
    """Whether the letters could be read aloud. No dictionary is needed for that."""
    letters = letters.lower()
    return bool(_SHORT_WORDS.fullmatch(letters)) or (len(letters) > 2 and not _UNPRONOUNCEABLE.search(letters))


def is_random(value: str) -> bool:
    """Whether less than half of the value is made of words. Long numbers are not random: they count things."""
    sample = value[:_SAMPLE_LENGTH]
    plain = _NOT_ALPHANUMERIC.sub("", sample)
    if len(plain) < 6 or plain.isdigit() or len(set(plain)) < 5:
        return False
    if _HEX.fullmatch(plain):
        return not plain.isalpha() or len(plain) > 12
    return sum(len(word) for word in _WORD.findall(sample) if is_word(word)) < 0.5 * len(plain)
