"""Tells a string that a machine drew from one that a person wrote, by the letters that follow each other."""

from itertools import pairwise

from redactors.lazy import regex

# Each letter, and those that commonly follow it. These pairs make up 96% of the words in source code and manuals,
# and 40% of letters drawn at random.
_FOLLOWERS = """
    a:bcdfgiklmnprstuvwxy b:aeilorsu c:acehiklorstuy d:abdeilorsu e:abcdefgilmnopqrstvwxy f:aefilortuy g:aeghilnorsu
    h:aeiortu i:abcdefglmnoprstvxz j:aeos k:eis l:adeilopstuy m:abeilmopsu n:acdefgiklnopstuv o:abcdfgiklmnoprstuvw
    p:aehiloprstuy q:lu r:acdefgiklmnoprstuvy s:acehiklmopqstuy t:acehiloprstuy u:abcdegilmnprst v:aeio w:aehinor
    x:ceipt y:inps z:ei
"""
_COMMON_PAIRS = frozenset((entry[0], letter) for entry in _FOLLOWERS.split() for letter in entry[2:])
_WORD = regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_ALPHANUMERIC = regex(r"[A-Za-z0-9]+")
_HEX = regex(r"[0-9a-f]+|[0-9A-F]+")
_VOWEL = regex("[aeiouy]")
_SAMPLE_LENGTH = 100


def is_word(letters: str) -> bool:
    """Whether the letters could be read aloud. No dictionary is needed for that."""
    letters = letters.lower()
    return bool(_VOWEL.search(letters)) and len(letters) - 1 - _common_pairs(letters) <= (len(letters) + 1) // 6


def is_random(value: str) -> bool:
    """Long numbers are not random: they count things."""
    runs = _ALPHANUMERIC.findall(value, 0, _SAMPLE_LENGTH)
    plain = "".join(runs)
    if len(plain) < 6 or plain.isdigit() or len(set(plain)) < 5:
        return False
    if _HEX.fullmatch(plain):
        return not plain.isalpha() or len(plain) > 12
    words = _WORD.findall(value, 0, _SAMPLE_LENGTH)
    # A pair of letters alone proves nothing, and a word's first letter follows none.
    # Where case is mixed, nor does a run of capitals.
    capitals_count = "_" in value or plain.isupper()
    telling = [word for word in words if len(word) > 2 and (capitals_count or not word.isupper())]
    natural = _common_pairs(" ".join(telling).lower())
    if plain.isalpha() and (plain.islower() or plain.isupper()):
        return natural < 0.62 * (len(plain) - len(runs))
    return natural < 0.46 * (len(plain) - len(runs))


def is_jumbled(value: str) -> bool:
    """Whether the case changes where no identifier's would. This shows in values too short to count pairs in."""
    words = _WORD.findall(value, 0, _SAMPLE_LENGTH)
    if len(words) < 3 or value.isupper() or value.islower():
        return False
    readable = sum(len(word) for word in words if len(word) > 2 and word[1:].islower() and is_word(word))
    return is_random(value) or ("_" not in value and readable < 0.55 * sum(map(len, words)))


def _common_pairs(letters: str) -> int:
    return sum(map(_COMMON_PAIRS.__contains__, pairwise(letters)))
