"""Names that no capital marks: `ask maria gonzalez`, `OKAFOR/JOHN`, `cv_anna_weber.pdf`, `jsmith`."""

from collections.abc import Iterator

from redactors.personal import cues
from redactors.personal.finding import Detector, Finding
from redactors.personal.lexicon import is_coined, look_up, short_words_cached
from redactors.personal.patterns import regex
from redactors.personal.words import LETTER, words_where

_NEXT_WORD = regex(rf"([ ._+/^-]|, ?)([{LETTER}]{{2,30}}+)(?!\()")
_FREE_BEFORE = regex(r"(?<![^\s\"'(@,;|])")
_FREE_AFTER = regex(r"[\s\"',;|?!)]|['’]s|\.?$|\.\s")
_PLAIN_WORD = r"([a-z]{4,20}+|[A-Z]{4,20}+)(?![^\s,.?!']|\.\w)"
_PLAIN_WORDS = regex(rf"(?<=[a-z,] ){_PLAIN_WORD}(?: {_PLAIN_WORD})?")
_BEFORE_NAME = cues.ADDRESSED | {"for", "to", "from", "with", "by", "of", "is", "add", "remove", "why"}


def _find(text: str) -> Iterator[Finding]:
    for start, end in words_where(_is_suspect, text):
        listed = _weight(text[start:end]) and (_full_name(text, start, end) or _single_name(text, start, end))
        if found := listed or _unlisted_name(text, start):
            yield found


@short_words_cached
def _is_suspect(word: str) -> bool:
    is_plain = len(word) > 3 and (word.islower() or word.isupper())
    return _weight(word) > 0 or (is_plain and not look_up(word).innocent)


@short_words_cached
def _weight(text: str) -> int:
    """How strongly a word suggests a name by itself, from 0 to 3."""
    word = look_up(text)
    if len(text) < 3 or text.lower() in cues.FUNCTION_WORDS:
        return 0
    if word.innocent:
        return word.popular * (1 if word.everyday or word.technical else 2)
    if word.given or word.family:
        return (3 if word.popular else 2) - (len(text) == 3)
    return 3 * is_made_from_name(text)


def is_made_from_name(login: str) -> bool:
    """`jsmith` or `annaweber`."""
    if not 6 <= len(login) <= 20 or not login.islower():
        return False
    for cut in (1, *range(3, len(login) - 3)):
        family = look_up(login[cut:])
        if family.popular_family and not family.everyday and not family.technical:
            return len(login) - cut > 4 if cut == 1 else look_up(login[:cut]).popular_given
    return False


def _full_name(text: str, start: int, end: int) -> Finding | None:
    following = _NEXT_WORD.match(text, end)
    if following is None:
        return None
    first, joint, second = text[start:end], following[1], following[2]
    if first.isupper() != second.isupper() or (joint[0] in " ," and first.istitle()):
        return None
    one, other = look_up(first), look_up(second)
    if joint == "/" and first.islower() and other.innocent:  # Folders, as in `clarke/dev`.
        return None
    in_order = one.given and joint[0] not in ",/^"
    if not (in_order or (one.given and other.family) or (one.family and other.given)):
        return None
    weight = _weight(second)
    if joint == " " and cues.is_foreign(text, start, following.end()):
        enough = _weight(first) + weight >= 5
    else:
        if joint == " " and in_order and not other.technical and second.lower() not in cues.FUNCTION_WORDS:
            weight = weight or (other.family and not other.core) or (not other.innocent and len(second) > 3)
        needed = 2 if joint == " " and cues.is_addressed(text, start, following.end()) else 4
        if joint[0] in " ,/^" and not one.innocent and not other.innocent and other.listed:
            needed = 2
        elif in_order and one.popular_given and other.popular_family and not other.technical:
            needed = min(needed, 3)
        enough = weight > 0 and _weight(first) + weight >= needed
    return Finding(start, following.end(), "name", certain=joint == " ") if enough else None


def _single_name(text: str, start: int, end: int) -> Finding | None:
    written = text[start:end]
    word, weight = look_up(written), _weight(written)
    if not word.listed:
        return None if cues.is_foreign(text, start, end) else Finding(start, end, "user")
    if written.istitle() or not (_FREE_BEFORE.match(text, start) and _FREE_AFTER.match(text, end)):
        return None
    if weight == 1 and word.innocent:
        is_name = word.popular_given and not word.technical and not cues.SPOKEN_TO.isdisjoint(cues.lead_in(text, start))
    else:
        is_name = cues.is_addressed(text, start, end) or (weight == 3 and not cues.is_foreign(text, start, end))
    return Finding(start, end, "name") if is_name else None


def _unlisted_name(text: str, start: int) -> Finding | None:
    """A word that no list knows needs more proof: somebody is spoken to, or two such words stand in a sentence."""
    words = _PLAIN_WORDS.match(text, start)
    if words is None or (lead_in := cues.lead_in(text, start)).isdisjoint(_BEFORE_NAME) or not _is_strange(words[1]):
        return None
    has_surname = words[2] and (_is_strange(words[2]) or look_up(words[2]).popular_family)
    end = words.end(2 if has_surname else 1)
    if (has_surname or not cues.SPOKEN_TO.isdisjoint(lead_in)) and not cues.is_foreign(text, start, end):
        return Finding(start, end, "name")
    return None


def _is_strange(word: str) -> bool:
    return not look_up(word).innocent and not is_coined(word)


PLAIN_NAMES = Detector(("name", "user"), "^", _find)
