"""Hashes, ids and other values that mean nothing to a reader. Any might be a secret, so Jev sees only its shape."""

import re
from collections.abc import Iterator

from redactors.lazy import regex
from redactors.secrets.randomness import is_random, is_word
from redactors.secrets.rules import whole_line
from redactors.secrets.values import TECHNICAL, Look, is_coined, look
from redactors.secrets.vocabulary import NUMBERED_THINGS
from redactors.spans import Category, Span

_RUN = regex(r"[A-Za-z0-9][A-Za-z0-9+/_.~-]{5,}+=*")
_PIECE = regex(r"[A-Za-z0-9]+")
_UUID = regex(r"[0-9a-fA-F]{8}(?:-[0-9a-zA-Z]{4}){3}-[0-9a-fA-F]{12}")
_HEX = regex(r"(?:0x)?(?:[0-9a-f]+|[0-9A-F]+)")
_TIME = regex(r"1\d{9}(?:\d{3}){0,3}|(?:19|20)\d\d[01]\d[0-3]\d(?:T?\d{4,6}Z?)?|\d+0{6}")
_PLAIN = regex(r"[A-Z]?[a-z]+|[A-Z]+|v?\d{1,2}")
_GROUPS = regex(
    r"(?<![\w-])(?:[A-Za-z0-9]{4,6}-){3,}+[A-Za-z0-9]{4,6}(?![\w-])|(?:[0-9a-fA-F]{2}[: ]){15,}+[0-9a-fA-F]{2}"
)
_ALONE = regex(
    r"""(?<![^\s"'`=:,(\[>|\u2e80-\uffff])(?:-[A-Za-z](?=[A-Z]))?+([A-Za-z0-9][\w!@#$%^&*+?/~-]{5,63}+)(?![(\[=]|[.:]\w)""",
    re.ASCII,
)
_WORD_AND_NUMBER = regex(r"([A-Za-z][a-z]{3,}(?:[A-Z][a-z]+)*)(?:\d{1,4}[!@#$%&*?]*|(?<![a-z]{12})[_@#!]\d{1,4}!?)")
_LEET = regex(r"[A-Za-z]*+(?:[0134@$5]{1,2}[a-z]++)++\d{1,5}[!?]*")
_PREFIX = regex(r"(?<![A-Za-z0-9])(?:[A-Za-z0-9]{1,12}_){1,3}\Z")
_ABOUT_ACCESS = regex(
    r"(?i)passw|\bpass\b|pwd|\blog(?:ged)? ?in\b|sign ?in|encrypt|decrypt|unlock|\bcred|secret|wi-?fi|\bkey\b| -[uU] "
)
_LONG_WORD = regex(r"""(?<=[ "'`=:\t])[a-z]{10,24}(?![\w(=:/-]|\.\w)""")
_SYMBOL = regex(r"[!@#$%^&*+?]")


def find_opaque(text: str) -> Iterator[Span]:
    for run in _RUN.finditer(text):
        if not (run[0].isalpha() and len(run[0]) < 12):
            yield from _in_run(text, *run.span())
    for group in _GROUPS.finditer(text):
        if is_random(group[0]) and not _UUID.fullmatch(group[0]):
            yield Span(*group.span(), "id", Category.OPAQUE)
    for word in _ALONE.finditer(text):
        if not word[1].isalpha() and _could_be_a_password(word[1]):
            yield Span(*word.span(1), "value", Category.OPAQUE)
    yield from _compounds(text)


def _compounds(text: str) -> Iterator[Span]:
    """Words run together, on a line about getting access."""
    done = 0
    for hint in _ABOUT_ACCESS.finditer(text):
        if hint.start() >= done:
            start, done = whole_line(text, hint.end(), done)
            words = _LONG_WORD.finditer(text, start, done)
            yield from (Span(*word.span(), "value", Category.OPAQUE) for word in words if _is_compound(word[0]))


def _is_compound(word: str) -> bool:
    return (
        not _ABOUT_ACCESS.search(word)
        and not word.endswith(NUMBERED_THINGS)
        and not word.startswith(NUMBERED_THINGS)
        and is_coined(word)
    )


def _in_run(text: str, start: int, end: int) -> Iterator[Span]:
    """A run may be a path or a name with an id in it. Its plain words stay, and all between them goes."""
    if end - start >= 36:
        yield from (Span(*uuid.span(), "uuid", Category.OPAQUE) for uuid in _UUID.finditer(text, start, end))
    first = last = start
    seen = False
    for piece in _PIECE.finditer(text, start, end):
        if _is_plain(piece[0], inside_value=seen and text[piece.start() - 1] != "." and piece.end() < end):
            yield from _shaped(text, first, last, seen)
            first, seen = piece.end() + 1, False
        else:
            last, seen = piece.end(), seen or _is_opaque(piece[0])
    yield from _shaped(text, first, last + (len(text[last:end]) if not text[last:end].strip("=") else 0), seen)


def _is_plain(piece: str, inside_value: bool) -> bool:
    if _PLAIN.fullmatch(piece):
        is_long = len(piece) > (4 if inside_value else 2)
        return len(piece) < 40 and (
            is_long and is_word(piece) or (not inside_value and piece.islower() and len(piece) == 2 and is_word(piece))
        )
    return len(piece) > 7 and not _is_opaque(piece) and not piece.isdigit() and not inside_value


def _is_opaque(piece: str) -> bool:
    if piece.isdigit():
        return len(piece) >= 11 and not _TIME.fullmatch(piece)
    if len(piece) < 7 or TECHNICAL.fullmatch(piece) or _TIME.fullmatch(piece):
        return False
    if piece.isalpha():
        return (
            len(piece) >= 40
            and piece.islower()
            or (len(piece) >= (14 if piece[1:].islower() else 10) and is_random(piece))
        )
    changes = len(re.findall(r"\d+|[a-z]+|[A-Z][a-z]*", piece))
    if _HEX.fullmatch(piece):
        return not piece.startswith("0x") or len(piece) > 10
    return len(piece) >= 8 and changes >= 3 and (is_random(piece) or changes > max(5, len(piece) / 3.2))


def _shaped(text: str, start: int, end: int, seen: bool) -> Iterator[Span]:
    value = text[start:end]
    # A value that punctuation cuts into short pieces shows only as a whole.
    if not seen and not (
        len(value) >= 16 and re.search("[a-z][A-Z0-9]", value) and re.search("[A-Z]", value) and is_random(value)
    ):
        return
    kind = (
        "number" if value.isdigit() else "hex" if _HEX.fullmatch(value) else "uuid" if _UUID.fullmatch(value) else "id"
    )
    if len(value) >= 16:  # The words that lead into a long value may be a vendor's prefix, or part of the secret.
        prefix = _PREFIX.search(text, max(0, start - 24), start)
        start = prefix.start() if prefix else start
    yield Span(start, end, "blob" if len(value) > 100 else kind, Category.OPAQUE)


def _could_be_a_password(word: str) -> bool:
    """`Dragon24!` or `k9#Vd2$q` standing alone, whatever the command or the sentence around it."""
    if shape := _WORD_AND_NUMBER.fullmatch(word):
        stem = shape[1].lower()
        return not stem.endswith(NUMBERED_THINGS) and look(word) >= Look.MIXED
    if _LEET.fullmatch(word) or _SYMBOL.search(word.strip("*?")):
        mixed = _LEET.fullmatch(word) or (word != word.lower() and word != word.upper() and is_random(word))
        return bool(mixed) and look(word) >= Look.MIXED
    return False
