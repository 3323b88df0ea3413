"""Street addresses and postcodes, by the way each language writes them."""

import re
from collections.abc import Iterator

from redactors.personal.finding import Detector, Finding
from redactors.personal.lexicon import HIRAGANA, KANJI, KATAKANA, LETTER, look_up

_CAPITALISED = rf"[A-ZÀ-ÞČĽŁŘŚŠŻŽА-Я][{LETTER}'’-]{{0,30}}+\.?"
_HOUSE = r"\d{1,6}[A-Za-z]?(?:[/-]\d{1,4}[A-Za-z]?)?(?![\w:]|\.\d)"
_UNIT = r"(?i:apt|apartment|suite|ste|unit|flat|floor|studio|room|bldg)\.? #?\d{1,5}[A-Za-z]?\b"

_STREET_TYPES = (
    "street|st|road|rd|avenue|ave|av|boulevard|blvd|lane|ln|drive|dr|court|ct|place|pl|terrace|crescent|close|way|square"
    "|highway|hwy|parkway|pkwy|circle|gardens|grove|mews|alley|plaza|trail|parade|marg|nagar"
)
# These end street names too, but are more often just words.
_LANDSCAPE = (
    "branch|bridge|brook|burg|bypass|camp|canyon|cape|causeway|cent(?:er|re)|circle|cliff|club|common|corner|course|court"
    "|cove|creek|crest|crossing|crossroad|curve|dale|dam|divide|drive|estate|expressway|extension|fall|ferry|field|flat"
    "|ford|forest|forge|fork|fort|freeway|garden|gate|gateway|glen|green|grove|harbou?r|haven|heights|hill|hollow|inlet"
    "|island|isle|junction|key|knoll|lake|land|landing|light|loaf|lock|lodge|loop|mall|manor|meadow|mill|mission|motorway"
    "|mount|mountain|neck|orchard|oval|overpass|park|parkway|pass|passage|path|pike|pine|plain|point|port|prairie|quay"
    "|radial|ramp|ranch|rapid|rest|ridge|rise|river|road|route|row|rue|run|shoal|shore|skyway|spring|spur|square|station"
    "|stravenue|stream|street|summit|throughway|trace|track|trafficway|tunnel|turnpike|underpass|union|valley|via|viaduct"
    "|view|village|ville|vista|walk|wall|way|well|wharf"
)
_LEADING_TYPES = (
    r"rue|avenue|avenida|avda\.|av\.|boulevard|bd|chemin|impasse|all[ée]e|quai|place|route|calle|c/|carrer|paseo|plaza"
    r"|camino|calzada|ronda|pasaje|via|viale|piazza|piazzale|corso|vicolo|strada|rua|travessa|alameda|pra[çc]a|estrada"
    r"|largo|ul\.|ulica|al\.|aleja|jalan|jl\.|ул\."
)
_ENDINGS = (
    r"stra(?:ß|ss)e|str\.?|weg|platz|allee|gasse|ring|damm|ufer|chaussee|straat|laan|plein|gracht|kade|singel|dreef|gatan"
    r"|vägen|gränd|vej|gade|veien|vegen|gata|katu|tie|kuja|utca"
)
_LINKS = r"(?:de la|de l'|de|du|des|del|della|dei|di|da|do|dos|das|la|los|las|d')"

_NUMBER_FIRST = re.compile(
    rf"""(?=\d)(?<![{LETTER}\d_.:-]){_HOUSE},?[ ](?P<name>(?:(?:{_CAPITALISED}|\d{{1,3}}(?:st|nd|rd|th))[ ]){{1,4}})
    (?:(?P<street>(?i:{_STREET_TYPES}))|(?i:(?:{_LANDSCAPE})s?))\b(?![(_=/-]|\.\w)(?:[ ][NS]?[EW]?\b(?<![ ]))?""",
    re.VERBOSE,
)
_LOWER_CASE = re.compile(
    r"(?=\d)(?<![\w.:-])\d{1,5} (?:[a-z]{3,20} ){1,2}(?:street|road|avenue|ave|boulevard|blvd|rd)\b"
)
_TYPE_FIRST = re.compile(
    rf"""(?<![\w/.-])(?P<before>{_HOUSE}(?:[ ]bis)?,?[ ])?(?P<type>(?i:{_LEADING_TYPES}))[ ]
    (?P<name>(?:{_LINKS}[ ]?)?{_CAPITALISED}(?:[ ](?:{_LINKS}[ ]?)?{_CAPITALISED}){{0,4}})
    (?P<after>,?[ ](?:n[º°o]\.?[ ]?)?{_HOUSE})?""",
    re.VERBOSE,
)
_NUMBER_LAST = re.compile(
    rf"""(?<![{LETTER}\d_-])(?=[A-ZÀ-Þ])(?:{_CAPITALISED}[ ](?=Str|Weg|Platz|Allee|Gasse|Ring|Damm|Ufer))?
    (?P<name>[{LETTER}-]{{0,50}}?)(?P<type>(?i:{_ENDINGS}))[ ]{_HOUSE}""",
    re.VERBOSE,
)
_BOX = re.compile(
    r"\b(?:(?i:p\.? ?o\.? box|postfach) \d{1,6}|(?:PSC|Unit) \d{3,4},? Box \d{1,4}|[ADF]PO A[AEP] \d{5})\b", re.ASCII
)
_ANNOUNCED = re.compile(
    rf"""(?i:address(?:[ ]is|[ ]to|[ ]with)?:?|(?:live[sd]?|living|resides?|located|is)[ ](?:at|on)|wohn\w+(?:[ ]in[ ]der)?
    |(?:ship|shipped|deliver|delivered|moved?|moving|sent|return)[ ](?:it[ ])?to)\s{{1,2}}["']?
    ({_HOUSE},?(?:[ ]{_CAPITALISED}){{1,4}}|(?:{_CAPITALISED}[ ]){{1,4}}{_HOUSE})""",
    re.VERBOSE,
)

_STATES = (
    "A[KLRSZ]|C[AOT]|D[CE]|FL|FM|GA|GU|HI|I[ADLN]|K[SY]|LA|M[ADEHINOPST]|N[CDEHJMVY]|O[HKR]|P[ARW]|RI|S[CD]|T[NX]|UT|V[AIT]"
    "|W[AIVY]"
)
_LETTERED_POSTCODE = r"[A-Z]{1,2}\d[A-Z\d]?[ ]\d[ABD-HJLNP-UW-Z]{2}|[A-Z]\d[A-Z][ ]\d[A-Z]\d"
_POSTCODE = re.compile(
    rf"(?:[a-z], (?:{_STATES}),? |(?i:\bzip(?: ?code)?|post(?:al)? ?code|\bPLZ)(?: is| to)? |郵便番号[はが]?|〒 ?|(?<![\w-])(?=[A-Z]))"
    rf"({_LETTERED_POSTCODE}|\d{{3}}-\d{{4}}|\d{{4,7}}(?:-\d{{3,4}})?)(?![\w-])",
    re.ASCII,
)
_GAP = r"(?:,?[ ]?\n[> ]{0,8}|,?[ ])"
_UNIT_AFTER = re.compile(rf"\.?{_GAP}(?:{_UNIT}|#\d{{1,5}})")
_UNIT_BEFORE = re.compile(rf"{_UNIT}{_GAP}\Z")
_TOWN_AND_POSTCODE = re.compile(
    rf"""\.?(?:{_GAP}{_CAPITALISED}){{0,6}}?{_GAP}
    (?:{_LETTERED_POSTCODE}|[A-Z]{{1,2}}\d[A-Z\d]?\d[A-Z]{{2}}|\d{{4}}[ ]?[A-Z]{{2}}|\d\d-\d{{3}}|\d{{3}}[ ]\d\d|\d{{4,6}}(?:-\d{{3,4}})?)
    (?![\w:/-]|\.\d)""",
    re.VERBOSE,
)

_PLACE = f"[{KANJI}{KATAKANA}]"
_FIGURE = r"[\d一二三四五六七八九十]"
_BLOCK = re.compile(
    rf"""(?<!{_FIGURE})(?:{_FIGURE}{{1,4}}(?:丁目|番地?(?!号)|条)(?:[ の-]?{_FIGURE}{{1,4}}(?:丁目|番地?|号)?){{0,4}}
    |\d{{1,4}}(?:[の-]\d{{1,4}}){{1,3}}(?![\d:]))(?:[ ]?{_PLACE}{{2,20}}[ ]?\d{{1,4}}(?:号室?|階|F)?)?""",
    re.VERBOSE,
)
_TOWN = re.compile(
    rf"(?:{_PLACE}{{1,12}}|[{HIRAGANA}]{{3,4}})[市区町村郡](?:{_PLACE}|[{HIRAGANA}](?!\d)|[ ]){{0,16}}\Z"
)
_DISTRICT = re.compile(rf"{_PLACE}{{1,12}}\Z")


def _find_streets(text: str) -> Iterator[Finding]:
    for start, end in _streets(text):
        unit_before = _UNIT_BEFORE.search(text, max(0, start - 24), start)
        for tail in (_UNIT_AFTER, _TOWN_AND_POSTCODE):
            if match := tail.match(text, end):
                end = match.end()
        yield Finding(unit_before.start() if unit_before else start, end, "address")


def _streets(text: str) -> Iterator[tuple[int, int]]:
    for match in _NUMBER_FIRST.finditer(text):
        if match["street"] or _names_something(match["name"]) or _UNIT_AFTER.match(text, match.end()):
            yield match.span()
    for match in _TYPE_FIRST.finditer(text):
        is_english = match["type"].lower() in ("via", "place", "route")
        if (match["before"] or match["after"]) and (not is_english or _names_something(match["name"])):
            yield match.span()
    for match in _NUMBER_LAST.finditer(text):
        if not look_up(match["name"] + match["type"]).innocent:
            yield match.span()
    yield from (match.span(1) for match in _ANNOUNCED.finditer(text) if _names_something(match[1]))
    yield from (match.span() for pattern in (_BOX, _LOWER_CASE) for match in pattern.finditer(text))


def _names_something(words: str) -> bool:
    known = (look_up(word.strip(".,")) for word in words.split() if word.istitle() and word[0].isalpha())
    return any(not word.technical and (word.popular or not word.ordinary) for word in known)


def _find_postcodes(text: str) -> Iterator[Finding]:
    return (Finding(*match.span(1), "address") for match in _POSTCODE.finditer(text))


def _find_japanese(text: str) -> Iterator[Finding]:
    for block in _BLOCK.finditer(text):
        start = block.start()
        place = _TOWN.search(text, max(0, start - 32), start)
        if place is None and "丁目" in block[0]:
            place = _DISTRICT.search(text, max(0, start - 12), start)
        if place and not re.match(r"(?:19|20)\d\d-\d\d-\d\d", block[0]):
            postcode = re.search(r"\d{3}-\d{4} ?\Z", text[max(0, place.start() - 9) : place.start()])
            yield Finding(place.start() - (len(postcode[0]) if postcode else 0), block.end(), "address")


DETECTORS = [
    Detector(
        ("address",),
        r"\d[A-Za-z]?,? [\p{Lu}\d]|\p{Lu}\S*,? (n\S+ ?)?\d|\d [a-z]+ ([a-z]+ )?(street|r|ave|b)|\d,? \S+ (\S+ ){0,2}\S*\p{Lu}|(?i:box|postfach) \d",
        _find_streets,
    ),
    Detector(
        ("address",),
        r"[A-Z]\d[A-Z\d]? \d[A-Z]|[A-Z]{2},? \d{3}|(?i:zip|code|plz)( is| to)? \w|郵便番号|〒",
        _find_postcodes,
    ),
    Detector(("address",), "[市区町村郡]|丁目", _find_japanese),
]
