"""How much a value looks like a credential. The weaker its position, the more it has to."""

import re
import string
from collections.abc import Iterator
from enum import IntEnum

from redactors.lazy import regex
from redactors.placeholders import PLACEHOLDER
from redactors.secrets.randomness import is_jumbled, is_random, is_word
from redactors.secrets.vocabulary import FUNCTION_WORDS, NOT_VALUES, PASSWORD_STEMS, STAND_INS, words
from redactors.spans import Category, Span


class Look(IntEnum):
    NONE = 0  # `$TOKEN`, `****`, `true`, a path
    NAME = 1  # `db_password`, `your-key-here`, a sentence
    WORD = 2  # `dragon`, `blue_sky`, `4821`
    COINED = 3  # `dragonmaple`, or a passphrase
    MIXED = 4  # `Dragon24!`
    RANDOM = 5


RANDOM_LENGTH = 16
# How a longer value looks is told from its start.
LONGEST_SAMPLE = 200

DIGEST = regex(r"(?i)(?:sha\d+|md5)[:-]|[0-9a-f]{40}\Z|[0-9a-f]{64}\Z|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-|(?:req|cus)_")
_REFERENCE = regex(
    r"""
      \\?\$(?:[({]|env:|\d\Z|[A-Z_][A-Z0-9_]*(?:\Z|[/:.$ ])|[A-Za-z_]+\d?(?:\Z|->|[/:.\[ ]))
    | [{<\[(`].*[]}>)`]\Z | <[A-Za-z_ -]+\Z | \{\{ | \{%  | <%  | <<
    | %[\w.]+%\Z | %[({] | %\d?\$?[sdvrq]\Z | @[\w.]+@\Z | __\w+__\Z
    | [:@*&!\#?-]{1,2}(?![A-Z][a-z]+\Z)[A-Za-z_][A-Za-z_.-]*\Z
    | (?:op|vault|env|file|ref\+\w+|arn|secretsmanager|keyring|ssm):\S | ENC[\[(] | @[\w.]+\(
    | [a-z][a-z0-9+.-]*:// | pk_(?:live|test)_ | (?:Get|Read|New|ConvertTo|ConvertFrom)-[A-Z][A-Za-z]+\Z
    """,
    re.VERBOSE | re.DOTALL,
)
_INTERPOLATED = regex(r"\$\{|\$\(.+\)|\{\{.*\}\}|#\{.*\}|\{[a-z_.]*\}|<[A-Za-z_-]{3,}>")
_GENERATOR_SYMBOL = regex(r"[!@#%^&*+]")
_PUNCTUATION = frozenset(string.punctuation)
_NOT_NOISE = regex(r"\s|\\[A-Za-z.]|\[\^|\w-\w\]|://|\$\{\w+[}:#%]|%[0-9A-F]{2}.*%[0-9A-F]{2}|%[sd].*%[sd]|&&.*\.")
_STRUCK_OUT = regex(r"xxxxx|\*\*\*|•••|\.\.\.|…|000000000000")
_FILLER = regex(r"[\W_x]*|(.)\1*")
_DIGIT = regex(r"\d")
_PATH = regex(r"[\w.-]*+(?:(?:/|\\+)[\w.-]++)++[/\\]?")
_FILE_OR_MEMBER = regex(
    r"[A-Za-z_$][\w$-]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$-]*)+|[\w.+-]+@[\w-]+(?:\.[a-z]+)+"
    r"|[a-z][\w.-]*@\d+(?:\.\d+){3}"
)
_QUANTITY = regex(
    r"""(?ix)
      [v^~<>=]*\d+(?:\.[\dx*]+)+(?:[-+~:]?[a-z\d.+~-]*)? | \d{4}-\d\d-\d\d(?:[T ][\d:.+Z-]+)? | \d+(?:[:/,-]\d+)+
    | -?\d{1,4}-?(?:[smhdwyulf]|ms|min|[kmg]i?b?|px|r?em|%|st|nd|rd|th|bits?|bytes?|char\w*|digits?|days?|hours?)
    | 0x[\da-f]{1,8}[ul]* | -\d+ | (?:n?(?:var)?(?:char2?|binary)|character\ varying)\((?:\d+|max)\)
    """
)
# Terms that hold a digit by right.
TECHNICAL = regex(
    r"""(?ix)(?<![a-z0-9])(?:
      (?:sha|md|aes|rsa|des|rc|crc|base|b|utf|ucs|latin|iso|rfc|pep|cve|pkcs|pbkdf|argon|blake|ripemd|hmac|ed|x|p|curve
        |secp|prime|chacha|poly|[hrep]s|tlsv?|sslv?|ssh|oauth|saml|krb|ntlmv?|wpa|fido|http|ipv|v|u?int|float|[iuf]|win
        |python|py|ec|s|k|log|arm|amd|auth|sqlite|ext|zip|scram-sha)[-_\#]?\d{1,5}(?:id|[a-z]\d?|sum|url)?
    | 1password|2fa|3des|i18n|l10n|a11y|e2e|log4j|neo4j
    )(?![a-z0-9])"""
)
_TERM_IN_A_NAME = regex(r"(?=[EeXxMmSsBbOo])(?i:x509|ed25519|md5|sha(?:1|256|512)|base64|oauth2)(?=[A-Z][a-z]|[._])")
_CREDENTIAL_WORD = regex(rf"(?i)(?:{PASSWORD_STEMS}|pass|pwd?|secret|(?:api)?key|token|auth|cred(?:ential)?)s?")
_NAMES_ONE = regex(r"(?i)pass(?:w(?:or)?d|\Z)|secret|token")
_PIECE = regex(r"[A-Z]?[^\W\dA-Z_]+|[A-Z]+(?![a-z])|\d+")
_EXTENSION = regex(r"/[\w.-]+\.[a-z]{2,4}\Z")
_CAPITAL_AND_NUMBER = regex(r"[A-Z]\w*[./]\w*\d\d")
_ROOTED = regex(r"/[a-z._-]{3,}/|\.\.?/[a-z.]|~/|[A-Za-z]:\\")
_NUMBERED_NAME = regex(r"[A-Za-z_.-]+\d[A-Za-z_.-]*")  # `new_password2`
_CODE_SYMBOL = regex(r"[|()\[\]{}<>\\,;=:\"']|^[-+*!&#~/]")
_CONSTANT = regex(r"[A-Z]+(?:_[A-Z0-9]+)+|[A-Z]+(?:8|16|32|64)")
_SOURCE_CODE = regex(r"[a-z]{4}\(|\]\(|\|.*\|.*\||\\[sdwS]|</|\(\?|[a-z]\?\.[a-z]{3}|[a-z]\?(?:void|\?new)|===|this\.")
_PASSPHRASE = regex(r"[a-z]{3,12}(?:(?: (?:[a-z]{3,12}|\d{1,4})){2,11}|(?:\.(?:[a-z]{4,12}|\d{1,4})){2,11})")
_OBJECTS = words("self this process settings config env var vars local module data secrets inputs args options")
_NO_VALUES = NOT_VALUES | FUNCTION_WORDS
_BOASTS = frozenset({"super", "very", "top"})
_UNSPACED_SCRIPT = regex("[\u2e80-\ud7ff]")
_PLAIN_PUNCTUATION = regex(r"\.?[^\W\d]++(?:[-_./' ]++[^\W\d]++)*+[.:?!*$]{0,2}")


def judge(text: str, start: int, end: int, kind: str, needs: Look) -> Iterator[Span]:
    """A secret if the value looks the part. One step short of that it is in doubt, and hidden from Jev alone."""
    value = text[start : min(end, start + LONGEST_SAMPLE)]
    if kind == "pin" and not value.isdigit():
        return
    seen = look(value)
    if end - start > 1000 and " " not in value and seen:  # Nobody writes a name so long.
        seen = max(seen, Look.MIXED)
    if seen is Look.WORD and needs is Look.COINED and is_coined(value):
        seen = Look.COINED
    if seen >= needs:
        yield Span(start, end, kind, Category.SECRET)
    elif seen == needs - 1 and seen:
        yield Span(start, end, kind, Category.OPAQUE)


def look(value: str) -> Look:
    """`COINED` is given here to passphrases only. For a single word it takes the dictionary: see `is_coined`."""
    value = _without_terms(_TERM_IN_A_NAME, "Term", value[:LONGEST_SAMPLE])
    lowered = value.lower()
    if lowered.strip() in _NO_VALUES or _FILLER.fullmatch(lowered) or _STRUCK_OUT.search(lowered):
        return Look.NONE
    if PLACEHOLDER.search(value):
        return Look.NONE
    if _is_noise(value):
        return Look.RANDOM if len(value) >= RANDOM_LENGTH else Look.MIXED
    if _REFERENCE.match(value) or _INTERPOLATED.search(value) or _QUANTITY.fullmatch(value):
        return Look.NONE
    if " " in value:
        return Look.RANDOM if _is_spaced_noise(value) else _look_of_words(value.split())
    if _ROOTED.match(value):
        return Look.NONE
    if _is_location(value):
        return Look.NAME
    if len(value) >= RANDOM_LENGTH and is_random(value) and not _SOURCE_CODE.search(value):
        return Look.NAME if "EXAMPLE" in value else Look.RANDOM
    return _look_of_written(value.rstrip("="))


def _without_terms(terms: re.Pattern[str], stand_in: str, value: str) -> str:
    return terms.sub(stand_in, value) if _DIGIT.search(value) else value


def _is_noise(value: str) -> bool:
    """A generator's output can hold what looks like `$NAME`, a call or a path by chance."""
    if len(value) < 10 or not (symbols := set(_GENERATOR_SYMBOL.findall(value))):
        return False
    is_varied = len(_PUNCTUATION.intersection(value)) >= 9 and value.count(" ") * 10 < len(value) and "\\" not in value
    is_drawn = (is_varied and is_jumbled(value)) or (len(symbols) > 1 and not _NOT_NOISE.search(value))
    return is_drawn and is_random(value[-40:])


def _is_spaced_noise(value: str) -> bool:
    """Some generators draw spaces too."""
    parts = [part for part in value.split() if len(part) > 9]
    is_dense = len(value) >= 24 and sum(map(len, parts)) > 0.7 * len(value)
    return is_dense and bool(_GENERATOR_SYMBOL.search(value)) and all(map(is_jumbled, parts)) and is_random(value)


def _is_location(value: str) -> bool:
    """A relative path, a file, an address or an object's member."""
    if not (_PATH.fullmatch(value) or _FILE_OR_MEMBER.fullmatch(value)) or _CAPITAL_AND_NUMBER.fullmatch(value):
        return False
    return (not is_random(value) or bool(_EXTENSION.search(value))) and not any(
        len(piece) > 7 and is_random(piece) for piece in re.split(r"[/\\.@]", value)
    )


def _look_of_words(parts: list[str]) -> Look:
    lowered = [part.lower().strip(".,:;!?") for part in parts]
    if (
        not FUNCTION_WORDS.isdisjoint(lowered)
        or not STAND_INS.isdisjoint(lowered)
        or (lowered[0] in NOT_VALUES and len(parts) < 4)
    ):
        return Look.NAME
    if any(map(_CREDENTIAL_WORD.fullmatch, lowered)) or not "".join(parts).isascii():
        return Look.NAME
    if len(parts) > 2 and all(len(part) > 2 and part.isalpha() and part.islower() for part in parts):
        return Look.COINED
    return Look.WORD if all(part.isalnum() for part in lowered) else Look.NAME


def _look_of_written(value: str) -> Look:
    bare = _without_terms(TECHNICAL, "tech", value)
    pieces = [piece.lower() for piece in _PIECE.findall(bare)]
    if len(value) < 4 or bare == "tech" or _UNSPACED_SCRIPT.search(value):
        return Look.NAME
    if len(value) >= 8 and is_jumbled(bare) and not _SOURCE_CODE.search(value):
        return Look.MIXED
    if not STAND_INS.isdisjoint(pieces):
        return Look.WORD if value[-2:].isdigit() else Look.NAME
    names_one = any(map(_CREDENTIAL_WORD.fullmatch, pieces)) and _BOASTS.isdisjoint(pieces)
    if _PLAIN_PUNCTUATION.fullmatch(bare):
        if names_one or (value.isupper() and "_" in value):
            return Look.NAME
        is_phrase = len(pieces) > 2 and "-" in value and min(map(len, pieces)) > 3
        is_unreadable = (
            len(value) >= RANDOM_LENGTH and value.isalpha() and value.isascii() and not all(map(is_word, pieces))
        )
        return Look.COINED if is_phrase or (is_unreadable and max(map(len, pieces)) > 12) else Look.WORD
    if names_one and len(pieces) == 1 and not value.endswith("!"):
        return Look.NAME
    if names_one and _NUMBERED_NAME.fullmatch(value) and (len(pieces) > 2 or value[-1] in "12"):
        return Look.NAME if len(pieces) > 2 else Look.WORD
    if _SOURCE_CODE.search(value):
        return Look.NAME
    if _CODE_SYMBOL.search(value) or _CONSTANT.fullmatch(value):
        return Look.NAME if names_one or not _DIGIT.search(value) else Look.WORD
    return Look.MIXED if len(value) >= 6 and not value.isdigit() else Look.WORD


def is_passphrase(value: str) -> bool:
    """Three words or more, which elsewhere would pass for a message or an object's member."""
    if not _PASSPHRASE.fullmatch(value):
        return False
    parts = re.split("[ .]", value)
    is_plain = FUNCTION_WORDS.isdisjoint(parts) and STAND_INS.isdisjoint(parts) and parts[0] not in _OBJECTS
    return is_plain and not any(map(_CREDENTIAL_WORD.fullmatch, parts)) and not NOT_VALUES.issuperset(parts[:2])


def is_coined(value: str) -> bool:
    """Whether the value is no word itself, but words run together or letters that cannot be read."""
    if not (8 <= len(value) <= 40 and value.isalpha() and value.isascii() and value[1:].islower()):
        return False
    from redactors.personal.lexicon import look_up  # The dictionary takes a while to load.

    def splits(rest: str, most: int) -> bool:
        cuts = (cut for cut in range(3, len(rest) - 2) if look_up(rest[:cut]).ordinary)
        return any(look_up(rest[cut:]).ordinary or (most > 2 and splits(rest[cut:], most - 1)) for cut in cuts)

    if look_up(value).innocent or (_NAMES_ONE.search(value) and not value.lower().startswith(tuple(_BOASTS))):
        return False
    # One long word is enough, since the other may be a name or come from another language.
    ends = (part for cut in range(6, len(value) - 4) for part in (value[:cut], value[-cut:]))
    return splits(value, 2 if len(value) < 14 else 4) or any(look_up(end).everyday for end in ends) or is_random(value)
