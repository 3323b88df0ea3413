"""Street addresses and postcodes, by the way each language writes them. `japanese_addresses` has the rest."""

import re
from collections.abc import Iterator

from redactors.personal.finding import Detector, Finding
from redactors.personal.lexicon import fold, look_up, word_list
from redactors.personal.patterns import follows, regex
from redactors.personal.words import LETTER, UPPER

_LINK = r"(?:de[ ]la|de[ ]l'|de|du|des|del|della|dei|di|da|do|dos|das|la|los|las|d'|an[ ]der|am|im|van|upon)"
_REST = rf"[{LETTER}]{{0,30}}+(?:['’-][{LETTER}]{{1,30}}+){{0,4}}+(?![\d_])\.?"
_WORD = f"[{UPPER}]{_REST}"
_UNIT = (
    r"(?i:apt|apartment|appartamento|suite|ste|unit|flat|floor|level|studio|room|bldg|interior|piso|piano|puerta|depto"
    r"|edif)\.?[ ]\#?\d{1,5}[A-Za-z]?\b"
)
_MORE_WORDS = rf"(?:[ ](?!{_UNIT})(?:{_LINK}[ ]?)?{_WORD}){{0,4}}"
_HOUSE_END = r"\d{0,5}[A-Za-z]?(?:[/-]\d{1,4}[A-Za-z]?)?(?![\w:%]|\.\d)"
_HOUSE = rf"\d{_HOUSE_END}"
_GAP = r"(?:,?[ ]?\n[> ]{0,8}|[ ]?,?[ ]{1,2}|,)"
_LETTERED_POSTCODE = r"[A-Z]{1,2}\d[A-Z\d]?[ ]?\d[ABD-HJLNP-UW-Z]{2}|[A-Z]\d[A-Z][ ]?\d[A-Z]\d"
_POSTCODE = (
    rf"(?:{_LETTERED_POSTCODE}|[A-Z]\d\d[ ]?[A-Z\d]{{4}}|\d{{4}}[ ]?[A-Z]{{2}}|\d\d-\d{{3}}|\d{{3}}[ ]\d\d"
    r"|\d{4,6}(?:-\d{3,4})?)(?![\w:/-]|\.\d)"
)

_NUMBER_FIRST = regex(
    rf"\d(?<![{LETTER}\d_.:-].){_HOUSE_END}(?:[ ]bis)?,?[ ](?:(?P<type>[a-zéç/.]{{2,10}})[ ](?:{_LINK}[ ]?)?)?"
    rf"(?P<name>(?:(?:[NSEW]\.?[ ])?\d{{1,3}}(?:st|nd|rd|th)|{_WORD}){_MORE_WORDS})"
)
_NUMBER_LAST = regex(
    rf"(?P<name>[{UPPER}](?<![{LETTER}\d_-].){_REST}{_MORE_WORDS}(?:[ ](?:u\.|út|utca|ulica|tér))?)"
    rf",?[ ](?:n[º°or]\.?[ ]?)?{_HOUSE}"
)
_PLAIN_TYPE = regex(
    "(?:street|road|avenue|boulevard|lane|terrace|crescent|close|highway|parkway|garden|grove|mews|alley|plaza|court"
    "|place|square|parade)s?|st|rd|ave?|blvd|ln|hwy|pkwy|ct|pl|dr|marg|nagar"
)
_TYPE_BEFORE = regex(rf"(?<![\w/.-])([a-zéç/.]{{2,10}})[ ](?:{_LINK}[ ]?)?\Z")
_ENDING = regex(
    r"(?i)(?:stra(?:ß|ss)e|str\.?|weg|platz|allee|gasse|ring|damm|ufer|chaussee|straat|laan|plein|gracht|kade|singel"
    r"|dreef|baan|steeg|gatan|vägen|stigen|gränd|torget|vej|gade|veien|vegen|gata|katu|tie|kuja|polku| u\.| út|utca)$"
)
_ANNOUNCEMENT = regex(
    r"(?i)(?:add?ress?e?(?: is| to| with)?:?|(?:live[sd]?|living|resides?|located) (?:at|on)|wohn\w+(?: in der)?"
    r"|(?:ship|shipped|deliver|delivered|moved|moving|sent|return) (?:it )?to:?)\s{1,2}[\"']?\Z"
)
_UNITS_AFTER = regex(rf"(?:\.?{_GAP}(?:{_UNIT}|\#\d{{1,5}})){{1,3}}")
_UNIT_BEFORE = regex(rf"\b(?:{_UNIT}{_GAP}|(?:Flat|Studio|Unit|Apt\.?)[ ])\Z")
_TOWN_AND_POSTCODE = regex(
    rf"\.?(?P<town>(?:{_GAP}(?:{_LINK}[ ]?)?{_WORD}){{0,8}}?){_GAP}{_POSTCODE}(?P<after>,?[ ]{_WORD}{_MORE_WORDS})?"
)

_STATES = (
    "A[KLRSZ]|C[AOT]|D[CE]|FL|FM|GA|GU|HI|I[ADLN]|K[SY]|LA|M[ADEHINOPST]|N[CDEHJMVY]|O[HKR]|P[ARW]|RI|S[CD]|T[NX]|UT"
    "|V[AIT]|W[AIVY]"
)
# Each of these is an address wherever it stands, and is written so that it can be its own trigger.
_PLAIN_FORMS = (
    r"\b((?i:p\.? ?o\.? box|postfach) \d{1,6}|(?:PSC|Unit) \d{3,4},? Box \d{1,4}|[ADF]PO A[AEP] \d{5})\b",
    r"\b(\d{1,5} (?:[a-z]+ ){1,2}(?:street|road|avenue|ave|boulevard|blvd|rd))\b",
    r"\b([A-Z]{1,2}\d[A-Z\d]? \d[ABD-HJLNP-UW-Z]{2}|[A-Z]\d[A-Z] \d[A-Z]\d)\b",
    rf"[a-z](?:, ?| )(?:{_STATES})(?:, ?| )(\d{{5}}(?:-\d{{4}})?)(?:$|[\n\"',.;)|]| [A-Za-z(])",
    r"(?:(?i:\bzip(?: ?code)?|post(?:al)? ?code|\bPLZ)(?: is| to)? |郵便番号[はがを]?|〒 ?)(\d{3,7}(?:-\d{3,4})?)\b",
)


def _find_number_first(text: str) -> Iterator[Finding]:
    """`12 Mill Road` and `12 rue du Moulin`."""
    for match in _NUMBER_FIRST.finditer(text):
        words = [word.rstrip(".").lower() for word in match["name"].split()]
        if match["type"]:
            if _leads(match["type"], match["name"]):
                yield _whole_address(text, *match.span())
            continue
        has_type = any({word, word.removesuffix("s")} & word_list("street_types") for word in words[1:])
        is_plain = any(map(_PLAIN_TYPE.fullmatch, words[1:])) or (len(words) > 1 and _leads(words[0], match["name"]))
        if is_plain or _is_address(text, match, has_type=has_type):
            yield _whole_address(text, *match.span())


def _find_number_last(text: str) -> Iterator[Finding]:
    """`Mühlenweg 12` and `calle del Molino 12`."""
    for match in _NUMBER_LAST.finditer(text):
        name, start = match["name"], match.start()
        words = name.split()
        before = _TYPE_BEFORE.search(text, max(0, start - 20), start)
        if before and _leads(before[1], name):
            yield _whole_address(text, before.start(), match.end())
        elif (
            (_ENDING.search(name) and (not look_up(words[-1]).innocent or _names_something(name)))
            or any(_leads(word, name) for word in words[:-1])
            or _is_address(text, match, has_type=False)
        ):
            yield _whole_address(text, *match.span())


def _leads(word: str, name: str) -> bool:
    kind = fold(word.rstrip("."))
    return kind in word_list("leading_street_types") and (not look_up(kind).everyday or _names_something(name))


def _is_address(text: str, street: re.Match[str], *, has_type: bool) -> bool:
    """For words and a number that might be anything: a unit, a town and postcode, or an announcement must show it."""
    if _UNITS_AFTER.match(text, street.end()) and (has_type or _names_something(street["name"])):
        return True
    tail = _TOWN_AND_POSTCODE.match(text, street.end())
    if tail and "," in tail[0] and (town := tail["town"] or tail["after"]):
        return has_type or _names_something(street["name"]) or (town[0] == "," and _names_something(town))
    return _names_something(street["name"]) and (has_type or follows(_ANNOUNCEMENT, text, street.start(), 24))


def _names_something(words: str) -> bool:
    known = (look_up(word.strip(".,")) for word in words.split() if word[0].isupper() and not word.isupper())
    return any(not word.technical and (word.popular or not word.ordinary) for word in known)


def _whole_address(text: str, start: int, end: int) -> Finding:
    if unit := _UNIT_BEFORE.search(text, max(0, start - 24), start):
        start = unit.start()
    if units := _UNITS_AFTER.match(text, end):
        end = units.end()
    if tail := _TOWN_AND_POSTCODE.match(text, end):
        end = tail.start("after") if tail["town"] and tail["after"] else tail.end()
    # A full stop that ends the sentence is not part of the address.
    return Finding(start, end - (text[end - 1] == "."), "address")


def _plain_form(pattern: str) -> Detector:
    compiled = regex(pattern, re.ASCII)
    return Detector(
        ("address",), pattern, lambda text: (Finding(*match.span(1), "address") for match in compiled.finditer(text))
    )


_CAPITAL = "[A-ZÀ-֏]"
_STREET_NAME = rf"([a-zéç/.]+ ){{1,3}}(\w')?{_CAPITAL}|{_CAPITAL}[^A-Z]|[A-Z]{{3,}} [A-Z][A-Z]|\d+[snrt][tdh] "
DETECTORS = [
    Detector(("address",), rf"\d[A-Za-z]?( bis)?,? ({_STREET_NAME})", _find_number_first),
    Detector(("address",), rf"{_CAPITAL}[a-zÀ-֏'’-]+\.?( [uút]\S+)?,? (n[º°or]\.? ?)?\d", _find_number_last),
    *map(_plain_form, _PLAIN_FORMS),
]
