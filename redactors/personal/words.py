"""Letters of each script, and a quick way to the few words of a text that matter."""

from collections.abc import Callable, Iterator

from redactors.personal.patterns import regex

# The scripts that have capitals. `\w` would take in Japanese, which touches a name without a space.
_CASED = [*map(chr, range(0x590)), *map(chr, range(0x1E00, 0x1F00))]
UPPER = "".join(filter(str.isupper, _CASED))
LOWER = "".join(filter(str.islower, _CASED)) + "\u0300-\u036f"
LETTER = "A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u058f\u1e00-\u1eff"
KANJI = "一-鿿㐀-䶿\uf900-\ufaff々ヶ\U00020000-\U0002ffff"
KATAKANA = "ァ-ヺーｦ-ﾟ"
HIRAGANA = "ぁ-ゖ"
HANGUL = "가-힣"
UNSPACED = KANJI + KATAKANA + HIRAGANA + HANGUL

PARTICLES = "van|von|vom|der|den|de|del|della|di|da|das|dos|do|du|la|le|ten|ter|zu|bin|binti|ibn|al|el|af"

_OTHER_SCRIPTS = regex(f"[^\0-\x7f{LETTER}]+")
_ONLY_LETTERS = bytes(byte if byte > 0x7F or chr(byte).isalpha() else ord(" ") for byte in range(256))
_STRETCH = 4000


def words_where(wanted: Callable[[str], object], text: str) -> Iterator[tuple[int, int]]:
    """Where the wanted words are, in no order. Each distinct word is asked about once for each stretch of text."""
    if not text.isascii():
        text = _OTHER_SCRIPTS.sub(lambda run: " " * len(run[0]), text)
    spaced = f" {text} ".encode().translate(_ONLY_LETTERS).decode()
    first = 0
    while first < len(text):
        last = spaced.find(" ", min(first + _STRETCH, len(text)))
        for word in filter(wanted, set(spaced[first:last].split())):
            at = first
            while (at := spaced.find(f" {word} ", at, last + 1)) >= 0:
                yield at, at + len(word)
                at += len(word)
        first = last
