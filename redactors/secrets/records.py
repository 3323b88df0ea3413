"""Credentials known by their place in a record: credential files, Kubernetes secrets and calls that log in."""

import re
from collections.abc import Iterator
from itertools import islice

from redactors.lazy import regex
from redactors.secrets.literals import literal_at
from redactors.secrets.rules import after, around, line_end, line_start, lines_after
from redactors.secrets.values import Look, judge
from redactors.spans import Category, Span

_PHRASE = regex(r"(?:[a-z]{3,8} ){11,23}[a-z]{3,8}\b")
_NUMBER = regex(r"[\w+/=-]{20,2000}")
_FIELD = regex(r"\S{1,200}")


def _field(text: str, at: int, needs: Look = Look.WORD, kind: str = "password") -> Iterator[Span]:
    start, end, quoted = literal_at(text, at)
    if not quoted and (field := _FIELD.match(text, at)) and "\\n" not in field[0]:
        end = at + len(field[0].rstrip("\"';"))
    return judge(text, start, end, kind, needs)


@after(r"(?:543\d|6432|6543|25060|26257|:\*):[\w*-]+:(?:[A-Za-z_][\w.@-]*|\*):[^\s:*]")
def pgpass(text: str, at: int) -> Iterator[Span]:
    fields = text[line_start(text, at) : at].split(":")
    is_address = re.fullmatch(r"[0-9a-fA-F]{1,4}", fields[-2])
    if (
        len(fields) > 3
        and not fields[-3].isdigit()
        and not is_address
        and not re.match(r"[\w*]+:\S", text[at - 1 : at + 40])
    ):
        yield from _field(text, at - 1)


@after(r"(?:machine [\w.-]+|default)\s[^\n]*login \S+\s+password\s+\S", r"machine [\w.-]+\s+password\s+\S")
def netrc(text: str, at: int) -> Iterator[Span]:
    return _field(text, at - 1)


@after(
    r"(?:enable|username \S+(?: privilege \d+)?) (?:secret|password) (?:\d )?[^\s\d]",
    r"(?:secret|password|key|md5) [05789] \S",
    r"(?:snmp-server community|r[ow]community6?|isakmp key|key-string|pre-shared-key(?: local| remote| ascii-text)?"
    r"|wpa-psk|tacacs-server key|radius-server key|Key Content +:|: PSK|: EAP|: XAUTH) \S",
)
def network_device(text: str, at: int) -> Iterator[Span]:
    return _field(text, at - 1, Look.COINED)


@after(r"\](?::\d+)?[ \t]+[\w.@+-]+:[^\s:/]", r"smtp[\w.-]+(?::\d+)?[ \t]+[\w.@+-]+:[^\s:/]")
def mail_relay(text: str, at: int) -> Iterator[Span]:
    """Postfix's `[relay.example.net]:587 user:password`."""
    if re.search(
        r"(?:^|[\t:+→>-] ?)(?:\[[\w-]+(?:\.[\w-]+){2,}\]|smtp[\w.-]+)(?::\d+)?\s+\S+\Z", text[line_start(text, at) : at]
    ):
        yield from _field(text, at - 1, Look.COINED)


@after(r"(?i)(?:mnemonic|(?:seed|recovery|backup)[ _-]?(?:phrase|words)|seed)[\"']?(?: is|:| ?=)\s*[\"']?[a-z]{3}")
def recovery_phrase(text: str, at: int) -> Iterator[Span]:
    if (phrase := _PHRASE.match(text, at - 3)) and {"the", "and", "for"}.isdisjoint(phrase[0].split()):
        yield Span(*phrase.span(), "recovery_phrase", Category.SECRET)


@after(r"\"(?:d|p|q|dp|dq|qi|k)\" ?: ?\"[\w-]|<(?:D|P|Q|DP|DQ|InverseQ)>[\w+/]")
def key_parameter(text: str, at: int) -> Iterator[Span]:
    """The private numbers of a key written as JSON or XML."""
    near = text[max(0, at - 3000) : at + 3000]
    if ('"kty"' in near or "<Modulus>" in near) and (number := _NUMBER.match(text, at - 1)):
        yield from judge(text, *number.span(), "private_key", Look.RANDOM)


@after(r"(?i)(?:user(?:pwd|pass)?|login|account)[\"']? ?[=:] ?[\"'][\w.@-]+:[^\s/]", r"stats auth [\w.@-]+:\S")
def account_setting(text: str, at: int) -> Iterator[Span]:
    """`user = "name:password"`, and HAProxy's `stats auth`."""
    return _field(text, at - 1, Look.COINED)


@after(r"(?i)user \w+ (?:on|off)(?: \S+)* >[^\s>]")
def access_list(text: str, at: int) -> Iterator[Span]:
    """Redis's `user name on >password`."""
    return _field(text, at - 1, Look.COINED)


@after(
    r"(?i)(?:login|auth(?:enticate|entication|enticator)?(?:token)?|credentials?|connect(?:ion)?|pdo|mysqli"
    r"|bind(?:_s)?|sign_?in\w*|sequelize|create_?(?:super)?user|wifi\.begin|softap)"
    r"(?:\(|=\(|: ?\[| = \()[^\n()]*, ?[\"'`]"
)
def login_call(text: str, at: int) -> Iterator[Span]:
    """`login("admin", "hunter22")`: a string that follows another argument."""
    start, end, _ = literal_at(text, at - 1)
    return judge(text, start, end, "password", Look.COINED) if ":" not in text[start:end] else iter(())


@after(
    r"(?i)(?:bcrypt\w*|argon2|scrypt)\.(?:hash|compare|check|verify)\w*\(b?[\"']",
    r"(?i)jwt\.(?:sign|verify|encode|decode)\((?:\{[^\n{}]*\}|[\w.]+), ?[\"']",
    r"createHmac\([\"']\w+[\"'], ?[\"']|hmac\.new\(b?[\"']",
)
def hash_call(text: str, at: int) -> Iterator[Span]:
    """The password that is hashed, or the secret that signs."""
    start, end, _ = literal_at(text, at - 1)
    return judge(text, start, end, "secret", Look.COINED)


@after(r"(?:Client|Api|API|SDK|[a-z]search|\.login)\((?:[\"'][\w-]+[\"'], ?)?[\"'][\w-]")
def client_key(text: str, at: int) -> Iterator[Span]:
    start, end, _ = literal_at(text, at - 2)
    return judge(text, start, end, "api_key", Look.RANDOM) if end - start >= 24 else iter(())


_DATA = regex(r"""\b(?:stringData|data)"?: ?(?:(\{)|\r?$)""", re.MULTILINE)
_ENTRY = regex(r"""( *+)"?([\w.-]{1,100}+)"?: *+""")
_JSON_ENTRY = regex(r"""[^{}"]{0,100}+"([\w.-]{1,100})": ?"([^"]*+)\"""")
_NOT_SECRET_ENTRY = regex(r"(?i)(?:.*[_.-])?(?:user(?:name)?|host|port|name|namespace|database|crt|region|url|type)")
_LONGEST_DOCUMENT = 20_000


def _document(text: str, at: int, floor: int) -> tuple[int, int]:
    """From the `apiVersion` before the cue to the next one."""
    floor, limit = max(floor, at - _LONGEST_DOCUMENT), min(len(text), at + _LONGEST_DOCUMENT)
    opening = max(text.rfind("apiVersion", floor, at), text.rfind("---", floor, at), floor)
    following = text.find("kind", line_end(text, at, 20), limit)
    closing = text.find("---\n", at, limit)
    return opening, min((end for end in (following, closing) if end > 0), default=limit)


@around(_document, r"kind\"?: ?\"?Secret\b")
def kubernetes_secret(text: str, start: int, end: int) -> Iterator[Span]:
    for data in islice(_DATA.finditer(text, start, end), 2):
        entries = _json_entries(text, data.end()) if data[1] else _yaml_entries(text, data.end(), end)
        for name, first, last in entries:
            if not _NOT_SECRET_ENTRY.fullmatch(name):
                yield from judge(text, first, last, "secret", Look.COINED)


def _json_entries(text: str, at: int) -> Iterator[tuple[str, int, int]]:
    while entry := _JSON_ENTRY.match(text, at):
        yield entry[1], *entry.span(2)
        at = entry.end()


def _yaml_entries(text: str, at: int, limit: int) -> Iterator[tuple[str, int, int]]:
    depth = None
    for start, end in lines_after(text, at):
        entry = _ENTRY.match(text, start, end)
        if not entry or start > limit or len(entry[1]) != (depth := len(entry[1]) if depth is None else depth):
            return
        yield entry[2], *literal_at(text, entry.end())[:2]
