"""Tokens known by their form alone, also those of vendors that nobody listed."""

import re
from collections.abc import Iterator

from redactors.lazy import regex
from redactors.secrets.randomness import is_random
from redactors.secrets.rules import WORD_CHARACTERS, after, around, reach, reach_back
from redactors.secrets.values import Look, judge, look
from redactors.secrets.vocabulary import NUMBERED_THINGS, words
from redactors.spans import Category, Span

# Letter case that changes as no identifier's does, in a run long enough to be drawn at random.
# It starts at a capital, so that Hyperscan can skip ahead.
MIXED_CASE_CUE = (
    r"[A-Z](?:[a-z]{0,3}\d+[a-zA-Z]|[a-z][a-z]?[A-Z][A-Z0-9]|[A-Z][a-z][A-Z]|[a-z][A-Z][a-z][A-Z])"
    r"[A-Za-z0-9]{4,}(?:[^A-Za-z0-9]|$)"
)

_TOKEN_CHARACTERS = WORD_CHARACTERS + "."
_TOKEN_REST = regex(r"[A-Za-z0-9_.-]*")
_JOINT = regex(r"[_.-]")
_BLOB_END = regex(r"[A-Za-z0-9+/]+")
_PATH_PART = regex(r"/[a-z]{3}")
_BASE64_REST = regex(r"(?:[+/~][\w+/~-]{2,}+)?(?:=[0-9A-F]{8}|={0,2})(?![\w=])", re.ASCII)

# Prefixes that vendors put before a secret. Only those that the general form below would miss are needed.
_VENDORS = sorted(
    words(r"""
    AIza ya29\. 1//0 GOCSPX- dapi shp(?:at|ss|ca|pa)_ hv[sbr]\. do[opr]_v1_ dp\.(?:st|pt|sa|ct)\. AGE-SECRET-KEY-1
    xox[a-z][-.] xapp- xkeysib- xsmtpsib- NR(?:AK|AA|II|IQ|RA)- PMAK- ATATT ATBB ATCTT EAA[A-Z] AKCp cmVmdGtu
    dt0[cs]0\d\. pul- rubygems_ CLOJARS_ sbp_ bkua_ sntry[su]_ sgp_ shippo_ pscale_ tskey- glc_ glsa_ hf_ r8_ gsk_
    pplx- fo1_ fm[12][ar]?_ sq0[a-z]{3}- CFPAT- CCIPAT_ whsec_ npm_ gh[pousr]_ github_pat_ lsv2_ nvapi- xai- LTAI AQVN
    SWMTKN- figd_ dckr_pat_ glpat-
""")
)
_VENDOR_PREFIX = regex("|".join(_VENDORS))
_BODY = regex(r"[\w-]{14,}+(?:\.[\w-]{6,}+)*+", re.ASCII)
_STARTS_WORD = regex(r"(?<![A-Za-z0-9])|(?<=\\[nrt])")
_PREFIXED = regex(
    r"(?<![A-Za-z0-9])(?P<prefix>(?:(?:[a-z][a-z0-9]{0,11}|[A-Z][A-Z0-9]{1,11})[_.-]){1,4})"
    r"(?P<body>[A-Za-z0-9][\w-]{15,}+(?:\.[\w-]{6,}+)*+)",
    re.ASCII,
)
_SAYS_SECRET = words("sk rk ak pat key apikey api token tok tkn secret sec live priv private auth oauth svc sat")
# Objects, digests and build artefacts are named in the same way, and open nothing.
_SAYS_ID = words(
    """
    pk pub public id req request msg message toolu srvtoolu call chatcmpl cmpl resp rs fc run step thread asst file
    batch ftjob vs org proj user usr acct account cus customer ch pi pm in ii il sub si evt event txn tr po price prod
    plan seti cs card ba src order ord inv job task trace span dpl prj team ws wf sha1 sha256 sha384 sha512 md5 h1 tmp
    temp cache chunk index main build commit img image node pod doc item rec sess session conv gen
    """
)
_FILE_ENDING = regex(r"\.[a-z][a-z0-9]{0,4}(?![\w-])")


def _token_around(text: str, at: int, floor: int) -> tuple[int, int]:
    return reach_back(_TOKEN_CHARACTERS, text, at - 1, floor), max(at, reach(_TOKEN_REST, text, at - 1))


@around(
    _token_around,
    MIXED_CASE_CUE,
    r"(?i)(?:\b[sra]k|pat|key|api|token|tok|secret|live|test|prod)[_-](?:[a-z0-9]+[_-])?[a-z]*\d[a-z0-9]{12}",
)
def prefixed(text: str, start: int, end: int) -> Iterator[Span]:
    """A short prefix, then a long random body: the form that nearly every vendor now gives its tokens."""
    if end - start < 19:
        return
    for token in _PREFIXED.finditer(text, start, end):
        prefix, body = _JOINT.split(token["prefix"].lower())[:-1], token["body"]
        if prefix[0] in _SAYS_ID or "pk" in prefix or "public" in prefix or _FILE_ENDING.match(text, token.end()):
            continue
        mixed = body != body.lower() and body != body.upper()
        says_secret = not _SAYS_SECRET.isdisjoint(prefix) or (prefix[-1] in ("test", "prod") and len(prefix) > 1)
        in_blob = _is_in_blob(text, token.start()) or token.start() - start > 40
        is_telling = says_secret or (mixed and len(body) >= 28 and not in_blob and token["prefix"][-1] != ".")
        if is_telling and _is_drawn(body):
            yield Span(token.start(), _with_base64_rest(text, token.end()), "token", Category.SECRET)


def _is_drawn(body: str) -> bool:
    longest = max(_JOINT.split(body[:200]), key=len)
    return (
        len(longest) >= 10 and (longest[1:] != longest[1:].lower() or is_random(longest)) and look(body) is Look.RANDOM
    )


@around(_token_around, *(rf"{prefix}[\w-]{{14}}" for prefix in _VENDORS))
def vendor_token(text: str, start: int, end: int) -> Iterator[Span]:
    last = start
    for prefix in _VENDOR_PREFIX.finditer(text, start, end):
        if prefix.start() < last:
            continue
        # A short prefix also turns up by chance inside other values.
        if len(prefix[0]) < 6 and (not _STARTS_WORD.match(text, prefix.start()) or _is_in_blob(text, prefix.start())):
            continue
        body = _BODY.match(text, prefix.end(), prefix.end() + 200)
        if body and len(set(body[0])) > 8 and look(body[0]) is Look.RANDOM:
            last = reach(_BODY, text, prefix.end(), prefix.end() + 4096)
            yield Span(prefix.start(), _with_base64_rest(text, last), "token", Category.SECRET)


def _is_in_blob(text: str, at: int) -> bool:
    return (
        at > 20
        and text[at - 1] in "/+"
        and bool(_BLOB_END.fullmatch(text, at - 20, at))
        and is_random(text[at - 20 : at])
    )


def _with_base64_rest(text: str, end: int) -> int:
    rest = reach(_BASE64_REST, text, end, end + 4096)
    return end if _PATH_PART.match(text, end, rest) and not is_random(text[end:rest]) else rest


_BARE_TOKEN = regex(r"[\w-]{20,200}+(?![/.:@(]\w)", re.ASCII)


@after(r"login[ =][\w-]{20}")
def login_token(text: str, at: int) -> Iterator[Span]:
    """`wandb login KEY`"""
    if token := _BARE_TOKEN.match(text, at - 20):
        yield from judge(text, *token.span(), "token", Look.RANDOM)


_HUMAN_PASSWORD = regex(r"""(?<![^\s"'`=:>,(\u2e80-\uffff])[A-Z][a-z]{3,}(?:[A-Z][a-z]+)*\d{2,4}!+\Z""")


@after(*(rf"\d{digit}!(?:[^=\w]|$)" for digit in range(10)))
def word_year_and_mark(text: str, at: int) -> Iterator[Span]:
    """`Summer2024!` is what password rules make people write, and nothing else is written so."""
    end = text.rindex("!", 0, at) + 1
    if (word := _HUMAN_PASSWORD.search(text, max(0, end - 40), end)) and not word[0].lower().startswith(
        NUMBERED_THINGS
    ):
        yield from judge(text, *word.span(), "password", Look.MIXED)


_AZURE_SECRET = regex(r"[\w~.-]{3}\dQ~[\w~.-]{31,34}", re.ASCII)


@after(r"\dQ~[\w~.-]")
def azure_client_secret(text: str, at: int) -> Iterator[Span]:
    if secret := _AZURE_SECRET.match(text, max(0, at - 7)):
        yield from judge(text, *secret.span(), "secret", Look.RANDOM)


_PARTNER = regex(r"(?<![\w+/-])[\w+/-]{30,64}(?![\w+/=-])", re.ASCII)


@after(r"(?:AKIA|ASIA)[A-Z0-9]{16}\b|\b(?:AC|SK)[0-9a-f]{32}\b|LTAI\w{12,20}\b")
def secret_after_key_id(text: str, at: int) -> Iterator[Span]:
    """The secret half of a key pair has no form of its own, but it travels next to its id."""
    partner = _PARTNER.search(text, at, at + 160)
    if partner and len(partner[0]) in (30, 32, 40):
        yield from judge(text, *partner.span(), "secret", Look.RANDOM)


_CRYPT = regex(r"[\w./+=,$-]{20,400}", re.ASCII)
_CRYPT_SCHEMES = r"\$(?:[156789y]|2[abxy]?|apr1|gy|sha1|md5|argon2(?:id|i|d)|scrypt|pbkdf2[\w-]*)\$|\$[PHS]\$"


@after(
    _CRYPT_SCHEMES, r"\{(?:S?SHA\d*|S?MD5|CRYPT|PBKDF2\w*)\}|pbkdf2_sha\d+\$|SCRAM-SHA-256\$\d+:|pbkdf2:sha\d+:\d+\$"
)
def password_hash(text: str, at: int) -> Iterator[Span]:
    if (body := _CRYPT.match(text, at)) and is_random(body[0]):
        start = at
        if text[at - 1] == "$" and "$" in text[max(0, at - 16) : at - 1]:
            start = text.rindex("$", 0, at - 1)
        yield Span(start, at + len(body[0].rstrip(",")), "password_hash", Category.SECRET)


_UNSALTED = regex(r"[0-9a-fA-F]{32}:[0-9a-fA-F]{32}(?=:::\Z)|(?<=md5)[0-9a-f]{32}(?=[\"']\Z)")


@after(r"[0-9a-fA-F]{8}:::", r"[\"']md5[0-9a-f]{32}[\"']")
def unsalted_hash(text: str, at: int) -> Iterator[Span]:
    """Windows' and PostgreSQL's old hashes, which log in as well as the password does."""
    if found := _UNSALTED.search(text, max(0, at - 68), at):
        yield Span(*found.span(), "password_hash", Category.SECRET)
