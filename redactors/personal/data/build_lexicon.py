"""Rebuilds `lexicon.txt.zst` from the public word lists credited in `NOTICE`.

apt-get install scowl mecab-ipadic
python -m redactors.personal.data.build_lexicon
"""

import argparse
import importlib
import pkgutil
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import faker.providers.person
import zstandard

from redactors.personal.lexicon import LEXICON_FILE, fold
from redactors.personal.words import KATAKANA, UNSPACED

Entries = Iterator[tuple[str, str]]

# SCOWL ranks words from 10 (commonest) to 95. Past 60 they are so rare that a name is the likelier reading.
_WORD_FLAGS = {10: "cew", 20: "ew", 35: "w", 40: "w", 50: "r", 55: "r", 60: "r"}
_PROPER_FLAGS = {10: "k", 35: "k", 40: "k", 50: "p", 60: "p", 70: "p"}
# These lists hold only the most frequent names of their country.
_POPULAR_LOCALES = {"en_US", "en_GB", "en_NZ", "fr_FR", "es_MX", "pl_PL", "pt_BR", "no_NO", "ja_JP", "en_IN"}
_LANGUAGES_THAT_MAKE_POPULAR = 3
_JAPANESE_WORD = re.compile(f"[{UNSPACED}]{{1,4}}|[{KATAKANA}]+")
_JAPANESE_WORD_FILES = ("Noun", "Noun.verbal", "Noun.adjv", "Noun.adverbal", "Noun.others", "Adverb", "Suffix")


def scowl_entries(folder: Path) -> Entries:
    for kind, levels in {"words": _WORD_FLAGS, "upper": _PROPER_FLAGS, "proper-names": _PROPER_FLAGS}.items():
        for level, flags in levels.items():
            for spelling in ("english", "american", "british"):
                for path in folder.glob(f"{spelling}-{kind}.{level}"):
                    yield from ((word, flags) for word in path.read_text("utf-8").split() if word[1:].isalpha())


def faker_names() -> Iterator[tuple[str, str, str]]:
    """Every word of every name in Faker, with its flag and locale."""
    for module in pkgutil.iter_modules(faker.providers.person.__path__):
        provider = importlib.import_module(f"faker.providers.person.{module.name}").Provider
        for attribute, names in vars(provider).items():
            if re.search("(first|last)_.*(names|pairs)", attribute) and isinstance(names, list | tuple | dict):
                flag = "g" if "first" in attribute else "f"
                for name in names:
                    for spelling in name if isinstance(name, tuple) else re.split("[ -]", name):
                        if spelling.isalpha() and not spelling.islower():
                            yield spelling, flag, module.name


def faker_entries() -> Entries:
    names = {(fold(name), flag, locale) for name, flag, locale in faker_names()}
    languages = Counter((name, flag) for name, flag, _ in {(name, flag, locale[:2]) for name, flag, locale in names})
    for name, flag, locale in names:
        popular = locale in _POPULAR_LOCALES or languages[name, flag] >= _LANGUAGES_THAT_MAKE_POPULAR
        yield name, flag + flag.upper() * popular


def ipadic_entries(folder: Path) -> Entries:
    def rows(name: str) -> Iterator[list[str]]:
        return (line.split(",") for line in (folder / f"{name}.csv").read_text("euc_jp").splitlines())

    for row in rows("Noun.name"):
        if flag := {"姓": "f", "名": "g"}.get(row[7]):
            yield row[0], flag
            yield row[11], flag  # The katakana reading, which forms ask for beside the name.
    for name in _JAPANESE_WORD_FILES:
        yield from ((row[0], "w") for row in rows(name) if _JAPANESE_WORD.fullmatch(row[0]))


def settle(flags: set[str]) -> str:
    """Decides between the sources where they disagree."""
    if "r" in flags and not flags & set("GF"):  # A rare word gives way to a popular name.
        flags = flags | {"w"}
    if "e" in flags and "p" not in flags:  # Edit and Else are names somewhere, but seldom in English.
        flags = flags - {"G"}
    if flags & set("gf"):
        flags = flags - {"k"}
    return "".join(sorted(flags - {"r"}))


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the lexicon of words and names.")
    parser.add_argument("--share", type=Path, default=Path("/usr/share"), help="where Debian's packages are")
    share = parser.parse_args().share
    lexicon: dict[str, set[str]] = defaultdict(set)
    for source in (scowl_entries(share / "dict/scowl"), faker_entries(), ipadic_entries(share / "mecab/dic/ipadic")):
        for word, flags in source:
            lexicon[fold(word)].update(flags)
    lines = sorted(f"{word}\t{settle(flags)}\n".encode() for word, flags in lexicon.items())
    LEXICON_FILE.write_bytes(zstandard.compress(b"".join(lines), level=19))


if __name__ == "__main__":
    main()
