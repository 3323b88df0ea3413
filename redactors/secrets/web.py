"""Credentials in URLs, connection strings, HTTP headers and cookies."""

import re
from collections.abc import Iterator

from redactors.lazy import regex
from redactors.secrets.labels import label_of
from redactors.secrets.literals import literal_at
from redactors.secrets.randomness import is_random
from redactors.secrets.rules import after
from redactors.secrets.values import Look, judge
from redactors.spans import Category, Span

# The password runs to the last `@` before a host, because people leave `@`, `/` and `#` in it unescaped.
_USER_INFO = regex(
    r"""[^\s:/"'<>]{0,200}+:(?!\d{1,5}(?:[/?#,\s]|;\w+=))(?P<password>[^\s"'`]{1,1000}?)"""
    r"""@(?=[\w\[${<%/][^\s@/?#"',;]*+(?:[\s/"',;]|[?#](?![^\s@/=]*@)|\Z))(?![^\s@/.:"',;]*+/[^\s@/]*+@[\w-]++[.:/])"""
)


_TOKEN_AS_USER = regex(r"[\w.%+-]{20,1000}+(?=[:@])", re.ASCII)


def _user_info(text: str, at: int) -> Iterator[Span]:
    info = _USER_INFO.match(text, at)
    if info and not info["password"].startswith(("//", "x-oauth")):
        yield from judge(text, *info.span("password"), "password", Look.WORD)
    if user := _TOKEN_AS_USER.match(text, at):
        yield from judge(text, *user.span(), "token", Look.RANDOM)


@after(r"://[^\s/:@]*:[^\s@]+@|://[\w.%+-]{20,}@|://[^\s/:@]+@[^\s/:@]+:[^\s@]+@")
def url_user_info(text: str, at: int) -> Iterator[Span]:
    start = text.rfind("://", max(0, at - 1200), at)
    return _user_info(text, start + 3) if start >= 0 else iter(())


_BEFORE_AT = regex(r"""(?:(?<![^\s"'=`])(?!jdbc)[\w.-]{1,60}:|thin:\w{1,60}/)(?!//)([^\s"']{1,100})@\w*[(/:]?\Z""")


@after(r"@(?:tcp|unix)\(", r"thin:\w+/[^\s\"']+@")
def driver_address(text: str, at: int) -> Iterator[Span]:
    """Go's `user:password@tcp(host)` and Oracle's `thin:user/password@host`."""
    if found := _BEFORE_AT.search(text, max(0, at - 170), at):
        yield from judge(text, *found.span(1), "password", Look.WORD)


_PARAMETER = regex(r"[\w%.~+/=-]{16,2000}", re.ASCII)


@after(
    r"(?i)[?&;](?:code|sig|(?:x-amz-|x-goog-|oauth_)?signature|appid|sid|session|ticket|jwt|otp|hmac)=",
    r"\bSignature=\"?|, response=\"",
)
def signed_parameter(text: str, at: int) -> Iterator[Span]:
    if value := _PARAMETER.match(text, at + text.startswith('"', at)):
        yield from judge(text, *value.span(), "token", Look.RANDOM)


_PATH = regex(r"[\w/@.=-]{16,400}", re.ASCII)
_PATH_SECRET = regex(r"(?<![^/])[\w-]{20,}+(?=/|\Z)", re.ASCII)


@after(
    r"(?i)//hooks?\.[\w.-]+/|/(?:incoming)?(?:web)?hook(?:s|b2)?/|/with/key/|/(?:reset[_-]?password|password[_/-]?reset|magic[_-]?link)/|infura\.io/v3/|alchemy\.com/v2/"
)
def webhook(text: str, at: int) -> Iterator[Span]:
    """Whoever knows the address of a webhook or of a reset link can use it."""
    if path := _PATH.match(text, at):
        for part in _PATH_SECRET.finditer(path[0].rstrip(".")):
            yield from judge(text, at + part.start(), at + part.end(), "token", Look.RANDOM)


_HEADER_VALUE = regex(r"""["'\]]*+ ?[:=,]?>? *(?:f?["'`])?(?:[A-Za-z][\w-]{1,19} +(?=\S))?""")


@after(r"(?i)authorization(?:[\"'\]]* ?[:=,]| [\"'])")
def authorization(text: str, at: int) -> Iterator[Span]:
    if header := _HEADER_VALUE.match(text, at - 1):
        start, end, _ = literal_at(text, header.end())
        if "(" not in text[start:end] and "=" not in text[start:end].rstrip("="):
            has_scheme = header[0].rstrip()[-1].isalpha() and ":" in header[0]
            yield from judge(text, start, end, "token", Look.COINED if has_scheme else Look.MIXED)


@after(r"(?:(?i:bearer)|\bBasic) [\w.~+/=-]{12}")
def bearer(text: str, at: int) -> Iterator[Span]:
    start, end, _ = literal_at(text, at - 12)
    if is_random(text[start:end]):
        yield from judge(text, start, end, "token", Look.MIXED)


_COOKIE = regex(r"""([\w.$-]{1,80}+)=("?)([^\s;"'\\]{1,4096}+)""", re.ASCII)
_SESSION_COOKIE = regex(r"(?i)sess|sid\b|auth|token|jwt|login|remember|csrf|xsrf|identity")
_TRACKING_COOKIE = regex(r"(?i)_ga|_gid|_gcl|_fbp|_hj|__utm|ajs_|expires|path|domain|max-age|samesite")


@after(r"(?i)cookies?[\"'\]]* ?[:=,] ?[\"']?[\w.$-]+=|(?: -b|--cookie)[ =][\"']?[\w.$-]+=")
def cookies(text: str, at: int) -> Iterator[Span]:
    at = max(0, at - 1 - len(re.split(r"[^\w.$-]", text[max(0, at - 81) : at - 1])[-1]))
    while (cookie := _COOKIE.match(text, at)) and cookie[1].lower() != "cookie":
        if not _TRACKING_COOKIE.match(cookie[1]):
            named = _SESSION_COOKIE.search(cookie[1]) or label_of(cookie[1])
            yield from judge(text, *cookie.span(3), "cookie", Look.MIXED if named else Look.RANDOM)
        at = cookie.end() + len(cookie[2])
        if not text.startswith(";", at):
            return
        at += 1 + text.startswith(" ", at + 1)


_JAR_ENTRY = regex(r"[^\t\n]{1,80}\t(\S{16,4096})")


@after(r"\t(?:TRUE|FALSE)\t\d+\t")
def cookie_jar(text: str, at: int) -> Iterator[Span]:
    if (entry := _JAR_ENTRY.match(text, at)) and is_random(entry[1]):
        yield Span(*entry.span(1), "cookie", Category.SECRET)
