"""What is known about a single word: whether it is ordinary, technical, or somebody's name."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

import zstandard

from redactors.personal.patterns import regex

Result = TypeVar("Result")

DATA = Path(__file__).with_name("data")
LEXICON_FILE = DATA / "lexicon.txt.zst"

LONGEST_WORD = 40
_MOST_CACHED = 20_000

_ACCENTS = regex("[\u0300-\u036f'’]")
_UNDECOMPOSED = str.maketrans("łøđı", "lodi")
_DERIVED = regex(r"(?:un|re|de|pre|sub|non|auto|multi|mis|over|co)?(.{4,}?)(?:s|e?d|ings?|able|i[sz]e[drs]?|ers?)?")
_ENGLISH_ENDING = regex(r"...(?:tions?|ments?|ness|ity|ify|i[sz]e[drs]?|ables?|ators?|ful|less|ism|ing|ly|ed)$")
_BLOCK = re.compile(rb"\n.{1,1000}[^\n]*", re.DOTALL)


class Word(NamedTuple):
    core: bool  # Among the 4,000 commonest English words.
    everyday: bool  # Among the 12,000 commonest.
    ordinary: bool  # In the English or Japanese dictionary.
    given: bool
    family: bool
    popular_given: bool
    popular_family: bool
    proper: bool  # Capitalised in the dictionary: a person or a place.
    technical: bool  # A product, command, eponym, country or the like.

    @property
    def listed(self) -> bool:
        return self.given or self.family or (self.proper and not self.ordinary)

    @property
    def popular(self) -> bool:
        return self.popular_given or self.popular_family

    @property
    def innocent(self) -> bool:
        """Whether the word has a reading that is not a name."""
        return self.ordinary or self.technical


def fold(word: str) -> str:
    """The form in which words are compared: no case, accents or width."""
    if word.isascii():
        return word.lower().replace("'", "")
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", word.casefold()))
    return unicodedata.normalize("NFC", bare.translate(_UNDECOMPOSED))


class _WordCache(dict[str, Result]):
    def __init__(self, function: Callable[[str], Result]) -> None:
        self._function = function

    def __missing__(self, word: str) -> Result:
        if len(word) > LONGEST_WORD:
            return self[""]
        if len(self) >= _MOST_CACHED:
            self.clear()
        return self.setdefault(word, self._function(word))


def short_words_cached(function: Callable[[str], Result]) -> Callable[[str], Result]:
    """Unlike `lru_cache`, bounded in bytes too: a longer run of letters is no word, and counts as none."""
    return _WordCache(function).__getitem__


@short_words_cached
def look_up(word: str) -> Word:
    folded = fold(word)
    return _word(_flags(folded), folded in word_list("technical_terms"))


@short_words_cached
def is_coined(word: str) -> bool:
    """Whether the word is put together from English, as `Unmounted` and `Keybinding` are."""
    word = word.lower()
    derived = _DERIVED.fullmatch(word)
    if _ENGLISH_ENDING.search(word) or (derived and look_up(derived[1]).innocent):
        return True
    halves = ((look_up(word[:cut]), look_up(word[cut:])) for cut in range(3, len(word) - 2))
    return any((left.everyday or left.technical) and (right.everyday or right.technical) for left, right in halves)


@cache
def word_list(name: str) -> frozenset[str]:
    lines = (DATA / f"{name}.txt").read_text("utf-8").splitlines()
    return frozenset(fold(word) for line in lines if not line.startswith("#") for word in line.split())


@cache
def _word(flags: str, technical: bool) -> Word:
    return Word._make([*(flag in flags for flag in "cewgfGFp"), technical or "k" in flags])


def _flags(folded: str) -> str:
    heads, blocks = _blocks()
    entry = b"\n" + folded.encode(errors="replace") + b"\t"
    after = blocks[bisect_right(heads, entry) - 1].partition(entry)[2]
    return after.partition(b"\n")[0].decode()


@cache
def _blocks() -> tuple[list[bytes], list[bytes]]:
    """The sorted lexicon in blocks, and the first word of each. A dict would take ten times the memory."""
    blocks = _BLOCK.findall(b"\n" + zstandard.decompress(LEXICON_FILE.read_bytes()))
    return [block[: block.index(b"\t") + 1] for block in blocks if b"\t" in block], blocks
