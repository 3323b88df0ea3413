"""Hashes, ids and other values that mean nothing to a reader. Any might be a secret, so Jev sees only its shape."""

import re
from collections.abc import Iterator

from redactors.lazy import regex
from redactors.secrets.randomness import is_jumbled, is_random, is_word
from redactors.secrets.rules import reach, whole_line
from redactors.secrets.values import TECHNICAL, Look, is_coined, look
from redactors.secrets.vocabulary import NUMBERED_THINGS
from redactors.spans import Category, Span

_RUN = regex(r"(?!(?<=\\)[nrt])[A-Za-z0-9](?:[A-Za-z0-9+/_~-]++|\.(?!\.))++=*")
_UNUSUAL = regex(r"\d|[A-Z][a-z]?[A-Z][a-z]|[a-z][A-Z][a-z]?[A-Z]|[a-z]{14}|[A-Z]{14}")
_PIECE = regex(r"[A-Za-z0-9]+")
_UUID = regex(r"[0-9a-fA-F]{8}(?:-[0-9a-zA-Z]{4}){3}-[0-9a-fA-F]{12}")
_HEX = regex(r"(?:0x)?(?:[0-9a-f]+|[0-9A-F]+)")
_TIME = regex(r"1\d{9}(?:\d{3}){0,3}|(?:19|20)\d\d[01]\d[0-3]\d(?:T?\d{4,6}Z?)?|\d+0{6}")
_SHAPES = {"number": regex(r"\d+"), "hex": _HEX, "uuid": _UUID, "blob": regex(r".{100,}")}
_ONE_WORD = regex(r"[A-Z]?[a-z]{1,24}|[A-Z]{1,24}")
_STRETCH = regex(r"\d+|[a-z]+|[A-Z][a-z]*")
_CASE_CHANGE = regex(r"[a-z]\d*[A-Z]|[A-Z]\d+[a-z]|\d[a-z]+\d")
_VERSION_TAG = regex(r"\d{0,3}(?:deb|ubuntu|el|rc|beta|alpha|build|post|dev|cp)\d+(?:[a-z]{1,6}\d{1,2})?")
_GROUPS = regex(
    r"(?<![\w-])(?:[A-Za-z0-9]{4,6}-){3,}+[A-Za-z0-9]{4,6}(?![\w-])"
    r"|(?:[0-9a-fA-F]{2}(?::\s{0,40}+| )(?=[0-9a-fA-F]{2})){15,}+[0-9a-fA-F]{2}"
)
_BYTES = regex(r"(?<![\w.])(?:(?:0x[0-9a-fA-F]{2}|-?\d{1,3}),\s{0,40}+(?=[-\d])){15,}+(?:0x[0-9a-fA-F]{2}|-?\d{1,3})")
_ALONE = regex(
    r"""(?<![^\s"'`=:,(\[>|\u2e80-\uffff])(?:-[A-Za-z](?=[A-Z]))?+([\w!@#$%^&*+?/~-]{6,128}+)(?![(\[=]|[.:]\w|:[/~])""",
    re.ASCII,
)
_WORD_AND_NUMBER = regex(r"([A-Za-z][a-z]{3,}(?:[A-Z][a-z]+)*)(?:\d{1,4}[!@#$%&*?]*|(?<![a-z]{12})[_@#!]\d{1,4}!?)")
_COUNTER = regex(r"[a-z]_?0?\d\Z")
_LEET = regex(r"[A-Za-z]*+(?:[0134@$5]{1,2}[a-z]++)++\d{1,5}[!?]*|[A-Z][a-z]{3,}+\d{1,4}+[a-z]{3,}+[!?]*")
# Short names such as `src` or `.js` do not read as words.
_LEADING_FOLDERS = regex(r"(?:[a-z]{1,6}\d?/)+")
_TRAILING_NAMES = regex(r"(?:[/.][a-z]{1,6}\d?)+\Z")
_PREFIX = regex(r"(?<![A-Za-z0-9])(?:[A-Za-z0-9]{1,12}_){1,3}\Z")
_ABOUT_ACCESS = regex(
    r"(?i)passw|\bpass\b|pwd|\blog(?:ged)? ?in\b|sign ?in|encrypt|decrypt|unlock|\bcred|secret|wi-?fi|\bkey\b| -[uU] "
)
_LONG_WORD = regex(r"""(?<=[ "'`=:\t])[a-z]{10,24}(?![\w(=:/-]|\.\w)""")
_BEFORE_A_PLACE = regex(
    r"(?i)(?:\b(?:ssh|ping|host|hostname|table|database|schema"
    r"|cd|rm|rmdir|mkdir|checkout|branch|origin|namespace)| -(?:h|rf?))[ =]\Z"
)
_SYMBOL = regex(r"[!@#$%^&*+?]")


def find_opaque(text: str) -> Iterator[Span]:
    for run in _RUN.finditer(text):
        if len(run[0]) > 6 and _UNUSUAL.search(run[0]):
            yield from _in_run(text, *run.span())
    for group in _GROUPS.finditer(text):
        if is_random(group[0]) and not _UUID.fullmatch(group[0]):
            yield Span(*group.span(), "id", Category.OPAQUE)
    for listed in _BYTES.finditer(text):
        if _are_drawn(listed[0][:400].split(",")[:16]):
            yield Span(*listed.span(), "blob", Category.OPAQUE)
    for word in _ALONE.finditer(text):
        if not word[1].isalpha() and _could_be_a_password(word[1]) and not _names_a_place(text, word.start()):
            yield Span(*word.span(1), "value", Category.OPAQUE)
    yield from _compounds(text)


def _are_drawn(items: list[str]) -> bool:
    """A key written as a list of bytes, as against a list of counts or of ids in order."""
    numbers = [int(item, 16 if "x" in item else 10) for item in items]
    is_spread = len(set(numbers)) > 11 and 128 < max(numbers) - min(numbers) < 256
    return is_spread and numbers not in (sorted(numbers), sorted(numbers, reverse=True))


def _compounds(text: str) -> Iterator[Span]:
    """Words run together, on a line about getting access."""
    done = 0
    for hint in _ABOUT_ACCESS.finditer(text):
        if hint.start() >= done:
            start, done = whole_line(text, hint.end(), done)
            words = _LONG_WORD.finditer(text, start, done)
            yield from (Span(*word.span(), "value", Category.OPAQUE) for word in words if _is_compound(word[0]))


def _is_compound(word: str) -> bool:
    is_inflected = word.endswith(("ed", "ing", "ive", "ion", "able"))
    is_technical = word.startswith(NUMBERED_THINGS) or word.endswith(NUMBERED_THINGS) or _ABOUT_ACCESS.search(word)
    return not is_inflected and not is_technical and is_coined(word)


def _in_run(text: str, start: int, end: int) -> Iterator[Span]:
    """A run may be a path or a name with an id in it. Its plain words stay, and what lies between them is weighed."""
    yield from (Span(*uuid.span(), "uuid", Category.OPAQUE) for uuid in _UUID.finditer(text, start, end))
    first = last = start
    found = False
    for piece in _PIECE.finditer(text, start, end):
        is_inside = found and text[piece.start() - 1] != "." and piece.end() < end
        if _is_plain(piece[0], is_inside):
            if found or _is_opaque_as_a_whole(text[first:last]):
                yield _shaped(text, first, last)
            first, found = piece.end() + 1, False
        else:
            last, found = piece.end(), found or _is_opaque(piece[0])
    if found or _is_opaque_as_a_whole(text[first:last]):
        yield _shaped(text, first, end if text[last:end] in ("=", "==") else last)


def _is_plain(piece: str, is_inside: bool) -> bool:
    """Inside a random value, a short piece is a word only by chance."""
    if _ONE_WORD.fullmatch(piece):
        return len(piece) >= (5 if is_inside else 3) and is_word(piece)
    words = [stretch for stretch in _STRETCH.findall(piece) if not stretch.isdigit()]
    return len(piece) > 7 and not is_inside and bool(words) and all(map(is_word, words)) and not _is_opaque(piece)


def _is_opaque(piece: str) -> bool:
    if len(piece) < 7 or _TIME.fullmatch(piece) or TECHNICAL.fullmatch(piece):
        return False
    if piece.isdigit():
        return len(piece) >= 11
    if piece.isalpha():
        if piece[1:].islower() or piece.isupper():
            return len(piece) >= 14 and (is_random(piece) or (len(piece) > 20 and not is_word(piece)))
        return len(piece) >= 10 and is_random(piece)
    if _HEX.fullmatch(piece):
        return not piece.startswith("0x") or len(piece) > 10
    changes = len(_STRETCH.findall(piece))
    is_version = _VERSION_TAG.fullmatch(piece)
    return (
        len(piece) >= 8 and changes >= 3 and not is_version and (is_random(piece) or changes > max(5, len(piece) / 3.2))
    )


def _is_opaque_as_a_whole(value: str) -> bool:
    """Punctuation may cut a random value into pieces that are each too short to tell."""
    return len(value) >= 16 and "." not in value and len(_CASE_CHANGE.findall(value)) > 1 and is_random(value)


def _shaped(text: str, start: int, end: int) -> Span:
    start = reach(_LEADING_FOLDERS, text, start, end - 7)
    trailing = _TRAILING_NAMES.search(text, max(start + 7, end - 40), end)
    end = trailing.start() if trailing else end
    value = text[start:end]
    kind = next((kind for kind, shape in _SHAPES.items() if shape.fullmatch(value)), "id")
    # The words that lead into a long value may be a vendor's prefix, or part of the secret.
    prefix = _PREFIX.search(text, max(0, start - 24), start) if len(value) >= 16 else None
    return Span(prefix.start() if prefix else start, end, kind, Category.OPAQUE)


def _names_a_place(text: str, at: int) -> bool:
    return bool(_BEFORE_A_PLACE.search(text, max(0, at - 20), at))


def _could_be_a_password(word: str) -> bool:
    """`Dragon24!` or `k9#Vd2$q` standing alone, whatever the command or the sentence around it."""
    if shape := _WORD_AND_NUMBER.fullmatch(word):
        stem = shape[1].lower()
        is_identifier = bool(_COUNTER.search(word))
        return not stem.endswith(NUMBERED_THINGS) and not is_identifier and look(word) >= Look.MIXED
    if _LEET.fullmatch(word) or (_SYMBOL.search(word.strip("*?")) and sum(map(str.isalnum, word)) > 5):
        mixed = _LEET.fullmatch(word) or (word != word.lower() and word != word.upper() and is_jumbled(word))
        return bool(mixed) and look(word) >= Look.MIXED
    return False
