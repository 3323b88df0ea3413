"""Japanese addresses: a town, then the numbers of its block, then perhaps a building."""

import re
from collections.abc import Iterator

from redactors.personal.finding import Detector, Finding
from redactors.personal.patterns import regex
from redactors.personal.words import HIRAGANA, KANJI, KATAKANA

_PLACE = f"[{KANJI}{KATAKANA}]"
_FIGURE = r"[\d一二三四五六七八九十]"
_BLOCK = regex(
    rf"""(?<!\d)(?:{_FIGURE}{{1,4}}(?:丁目|番地?(?![号目])|条)(?:[ の-]?{_FIGURE}{{1,4}}(?:丁目|番地?|号)?){{0,4}}
    |(?!(?:19|20)\d\d-\d\d-\d\d)\d{{1,4}}(?:[の-]\d{{1,4}}){{1,3}}(?![\d:]))""",
    re.VERBOSE,
)
_TOWN = regex(
    rf"""(?:\d{{3}}-\d{{4}}[ ]?)?(?:{_PLACE}{{1,12}}|(?:{_PLACE}{{2,3}}県)?[{HIRAGANA}]{{3,4}})[市区町村郡]
    (?:{_PLACE}|[{HIRAGANA}](?!\d)|[A-Z ]){{0,16}}\Z""",
    re.VERBOSE,
)
# Where there are no blocks, one number follows at least two levels of place.
_LOT = regex(
    rf"(?<!{_PLACE}){_PLACE}{{1,10}}[県市郡都府]{_PLACE}{{1,8}}[市区町村](?:[上下]る|{_PLACE}){{1,20}}+\d{{1,4}}(?![\d{KANJI}])"
)
_DISTRICT = regex(rf"{_PLACE}{{1,12}}\Z")
_BUILDING = regex(rf" ?{_PLACE}{{2,20}}(?:[がの]{_PLACE}{{1,4}})? ?\d{{1,4}}(?![\d年-])(?:号室?|階|F)?")


def _find(text: str) -> Iterator[Finding]:
    for block in _BLOCK.finditer(text):
        start = block.start()
        place = _TOWN.search(text, max(0, start - 40), start)
        if place is None and ("丁目" in block[0] or "番地" in block[0]):
            place = _DISTRICT.search(text, max(0, start - 12), start)
        if place:
            yield Finding(place.start(), (_BUILDING.match(text, block.end()) or block).end(), "address")
    for lot in _LOT.finditer(text):
        yield Finding(*lot.span(), "address")


JAPANESE_ADDRESSES = Detector(("address",), r"[市区町村郡].*\d|丁目|番地", _find)
