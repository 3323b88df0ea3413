"""The stretches of a text that read differently once decoded: escapes, colour codes, base64 and hex."""

import binascii
from collections.abc import Iterator, Sequence

from redactors.decoding import INVISIBLE
from redactors.lazy import regex
from redactors.secrets.rules import WORD_CHARACTERS, line_end, line_start, reach, reach_back, stretches
from redactors.secrets.tokens import MIXED_CASE_CUE

_COLOUR = r"\x1b\[[\d;]*m"
# Escapes that can hide another rule's cue. Any other matter only on a line that has a cue.
ESCAPE_CUES = (
    rf"\w(?:{_COLOUR})+\w|\x1b\[K[!-~]|\w\\(?:u001b|x1b|033)\[[\d;]*m\w",
    *(rf"{character}[!-~]" for character in INVISIBLE),
    r"(?i)(?:\\+(?:u00|x)[3-7][0-9a-f]){3}|\w\\u00(?:[46][1-9a-f]|[57][0-9a]|3[0-9d]|5f|2d)|(?:&#x?[0-9a-f]+;){3}",
    r"(?i)%(?:[46][1-9a-f]|[57][0-9]|5f|2d)[\w%]{6}|%(?:25)?3a[^\s]*%(?:25)?40|:\\+/\\+/[^\s]*@|(?:bearer|basic|private)(?:%20|\+)",
    r"(?i)(?:key|token|auth|pass|pwd?|authorization|cookie|sig)(?:\\+[\"']|&quot|&#|%2[25]|%3[ad]|\x1b|\\u00)",
    r"(?i)%5cu00|%25[2-7][0-9a-f]",
    r"(?:[!-~]\x00){8}",
)
BLOB_CUES = (
    MIXED_CASE_CUE,
    r"(?i)(?:[4-7][0-9a-f](?:5f|2d|3d|3a|2e|20|22)|414b4941|41497a61)(?:[2-7][0-9a-f]){6}",
)

_ESCAPE = regex(rf"""\\[nrtux"'/0e]|%[0-9A-Fa-f]{{2}}|&[#a-z]\w{{1,5}};|[\x1b\0{INVISIBLE}\uff10-\uff5a]""")
_OPENING = regex(rf"[\\%&\x1b\0{INVISIBLE}\uff10-\uff5a]")  # Much quicker to search for.
_NEAR = 300
_BASE64_CHARACTERS = WORD_CHARACTERS + "+/"
_BASE64 = regex(r"[A-Za-z0-9+/_-]*+")
_WRAPPED = regex(r"(?:(?<=[A-Za-z0-9+/]{60})\r?\n[ \t]*+(?:[A-Za-z0-9+/]{60,}+|[A-Za-z0-9+/]++(?==|\r?\n|\Z)))*+={0,2}")
_HEX = regex(r"(?:0x)?((?:[0-9a-fA-F]{2}|\s)+)")
_JOINT = regex(r"[/_-]|(?<=\\)n")
_SHORTEST_GLUED = 10
_URL_SAFE = bytes.maketrans(b"-_", b"+/")
_UNREADABLE = regex("[\x01-\x08\x0e-\x1a\ufffd]")


def escaped_stretches(text: str, ends: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Around each cue that has an escape near it on its line. Neighbours are joined, so that no value is cut."""
    start = end = checked = 0
    for at in ends:
        if at < checked:
            continue
        first, checked = line_start(text, at - 1), line_end(text, at - 1, _NEAR)
        if (opening := _OPENING.search(text, first, checked)) and _ESCAPE.search(text, opening.start(), checked):
            if first > end + _NEAR or not end:
                if end:
                    yield start, end
                start = max(end, text.rfind("\n", max(0, at - 8 * _NEAR), at - 1) + 1 or at - 8 * _NEAR)
            end = max(end, _further(text, at))
    if end:
        yield start, end


def _further(text: str, at: int) -> int:
    end = line_end(text, at - 1, 16 * _NEAR)
    # Colour runs through whole listings, so what a name introduces may be coloured too.
    return line_end(text, min(len(text), end + _NEAR), _NEAR) if "\x1b" in text[at : end + 20] else end


def whole_blob(text: str, at: int, floor: int) -> tuple[int, int]:
    end = reach(_WRAPPED, text, reach(_BASE64, text, at - 1))
    return reach_back(_BASE64_CHARACTERS, text, at - 1, floor), end


def readable_blobs(text: str, ends: Sequence[int]) -> Iterator[tuple[int, int, str]]:
    """Each run of base64 or hex that holds text, with that text."""
    for start, end in stretches(whole_blob, text, ends):
        if end - start < 14:
            continue
        # A path or a prefix may run into the blob, which puts it out of step.
        glued = (joint.end() for joint in _JOINT.finditer(text, start, min(start + 40, end - _SHORTEST_GLUED)))
        for first in (start, *glued):
            if plain := readable(text[first : min(end, first + 64)]) and readable(text[first:end]):
                yield first, end, plain
                break


def readable(blob: str) -> str:
    """The text that base64 or hex stands for, or nothing if it is not text."""
    try:
        if digits := _HEX.fullmatch(blob):
            data = bytes.fromhex(digits[1])
        else:
            letters = blob.encode("ascii").translate(_URL_SAFE, b" \t\r\n=")
            data = binascii.a2b_base64(letters[: len(letters) - (len(letters) % 4 == 1)] + b"==")
    except ValueError:
        return ""
    plain = data.decode(errors="replace")
    return plain if len(_UNREADABLE.findall(plain, 0, 48)) <= len(plain) // 40 else ""
