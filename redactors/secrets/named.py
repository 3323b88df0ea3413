"""Finds the names of credentials, and reads what each is given: by syntax, as a column, or in prose."""

import re
from collections.abc import Iterator

from redactors.lazy import regex
from redactors.secrets.assignments import Name, assigned
from redactors.secrets.labels import Label, label_of
from redactors.secrets.prose import told
from redactors.secrets.randomness import is_random
from redactors.secrets.rules import LINE_PREFIX, WORD_CHARACTERS, around, line_start, reach, reach_back
from redactors.secrets.tables import column_under
from redactors.secrets.values import Look
from redactors.secrets.vocabulary import KEY_STEMS, OWNERS, PASSWORD_STEMS, SECRET_STEMS, SHORT_STEMS
from redactors.spans import Span

_STEM = regex(f"{PASSWORD_STEMS}|{SECRET_STEMS}|{SHORT_STEMS}|{KEY_STEMS}")
_LONGEST_STEM = 16
_NAME_CHARACTERS = WORD_CHARACTERS + "."
_REST_OF_NAME = regex(r"(?:[A-Za-z0-9_а-яά-ώ]++|[.-](?=[A-Za-z0-9])){0,12}")
# In code, most mentions of a name give it nothing, or only another expression.
_MERE_MENTION = regex(
    r"""[,;)]\s*+(?:\n|[)\]]) | \((?![bru]?["']) | \)[:,;)] | \[["'a-z] | ,\ [a-z_]++[,)=:]
    | :\ (?:str|string|bool|Optional)\b(?![^\n]*=\ ?["'])
    | (?:["']\]?)?(?:\ =|:)\ (?:await\ |new\ )?[a-z_][A-Za-z_]++(?:\.[A-Za-z_]++)*+[(\[][^"'\n]*+\n""",
    re.VERBOSE,
)
_QUALIFIER = regex(r"([A-Za-z]{2,14}) \Z")
_SECTION = regex(r""""(Jwt)\w*+": ?\{[^{}]*"\Z""")
_TYPE_PATH = regex(r"[\"'](?:[A-Z]\w+::){2,}\Z")
_NOT_ABOUT_ACCESS = regex(r"(?i)\b(?:cache|gpg|fingerprint|duplicate|public|s3api)")
_VALUE_ALONE = regex(
    rf"""{LINE_PREFIX}[\s-]*+(?:["'<]?(?i:value|default|string)["']?\ *+[:=>]\ *+|(?=\S*\d|\S{{24}}))\S*+.?""",
    re.DOTALL,
)

_CLOSE = r"""["'\]*]*"""
_GIVEN = r"""["']? *[:=>] *["']?"""
_DRAWN = r"(?:\d[a-z]|[a-z]\d)[a-z0-9+/]{8,}(?:[^a-z0-9+/]|$)"
_LONG = r"[^a-z0-9_.][a-z0-9]{20,}(?:[^a-z0-9(]|$)|-[0-9a-f]{12}|[a-z0-9+/]{12}=[\"'\s]"
_SHORT_NAME = rf"(?:[^a-z]|^|{OWNERS})(?:pass|pw|psk|pin|cv[vc]2?)|pwd|mdp|clave|creds|credentials?"
_MORE_THAN_A_WORD = r"[\w-]*(?:[a-z_-]\d|\d[a-z]|[a-z][!@#$%^&+]\w)"
_LATER_LINE = r"(?:key|token)[^\n]*:[ >|-]*\r?\n[^\n]*\n?[ \t-]*[\"']?"

_CUES = (
    f"(?i){PASSWORD_STEMS}|{SECRET_STEMS}",
    # A short name, and then an operator or a value.
    rf"(?i)(?:{_SHORT_NAME}){_CLOSE}(?:[ \t]*[:=>|]|, ?[\"']|\([\"'])",
    r"(?:[a-z](?:Pass|Pw|Pin)|api.?[kK]ey|API.?KEY|Api.?Key)[\"']? *[:=>(]",
    rf"(?i)(?:(?:[^a-z]|^)pw|pwd|(?:[_.-]|{OWNERS})(?:pass|pw)|masterauth|psk|mdp|clave|-cv[vc]) +[^ ]",
    r"(?i)(?:api|wifi|wpa|access|secret).key +[^ ]|\b(?:pass|pin(?: ?code)?) +(?:is |\S*\d)",
    r"(?i)\b(?:pw|pin|pass)[^\x00-\x7f]|[,/] pass \w",
    # A key or a token, and then a value.
    rf"(?i)(?:token|[_.-]key|auth){_CLOSE} *(?:[:=]>?|,) *[\"']?(?:bearer )?{_MORE_THAN_A_WORD}",
    r"(?:KEY|TOKEN|AUTH)=[^$\s.<]|-(?:token|key|auth) [^ $<]|_(?:KEY|SALT)[\"'], *[\"']",
    r"(?i)(?:auth|access|api|secret|private)_?(?:token|key)[\"']? *[:=] *[\"']",
    rf"(?i)(?:{KEY_STEMS}|cred)[^\n]*(?:{_DRAWN}|{_LONG})",
    # A value on a later line than its name.
    rf"(?i)(?:{_LATER_LINE}|(?:value|default|string){_GIVEN})(?:[\w-]*{_DRAWN}|[a-z0-9]{{24,}}[^a-z0-9(])",
    r"(?i)(?:key|token|pass|pwd?)[\"']?,?\s+[\"']?value[\"']?[:=]|(?:pass|pwd?)</\w+>\s*<(?:value|string)>",
    # A column.
    r"(?i)(?:token|api.?key)(?: +(?:\||│)|,\w|\t\w)|(?:[,\t]|\| |  )(?:token|api.?key|pass|pwd?)\r?\n[^\n]*\d[a-z]",
)


def _before_cue(text: str, at: int, floor: int) -> tuple[int, int]:
    """The line up to the cue and, where a value stands alone on its line, the lines that may introduce it."""
    start = line_start(text, at - 1, floor)
    if _VALUE_ALONE.fullmatch(text, start, at):
        for _ in range(3):
            start = line_start(text, max(floor, start - 1), floor)
    return start, at


@around(_before_cue, *_CUES)
def named_values(text: str, start: int, end: int) -> Iterator[Span]:
    done = start
    # A cue may end inside the next stem. `İ` is the one letter that grows when lowered.
    for stem in _STEM.finditer(text[start : end + _LONGEST_STEM].replace("İ", "I").lower()):
        if not done <= start + stem.start() < end:
            continue
        done = reach(_REST_OF_NAME, text, start + stem.end(), start + stem.end() + 60)
        if not _MERE_MENTION.match(text, done, done + 120) and (name := _name(text, start + stem.start(), done)):
            for span in _given(name):
                done = max(done, span.end)
                yield span


def _name(text: str, stem: int, end: int) -> Name | None:
    start = reach_back(_NAME_CHARACTERS, text, stem, max(0, stem - 60))
    written = text[start:end]
    label = label_of(written)
    # In `cache key`, `Access Key` and `"Jwt": {"Key"`, the word before decides.
    if label and label.kind in ("key", "token") and written.isalpha():
        qualifier = _QUALIFIER.search(text, max(0, start - 15), start)
        qualifier = qualifier or _SECTION.search(text, max(0, start - 200), start)
        label = label_of(f"{qualifier[1]} {written}") if qualifier else label
    return Name(text, start, end, label) if label and not _is_incidental(text, start, end, label) else None


def _is_incidental(text: str, start: int, end: int, label: Label) -> bool:
    """A stem that turns up inside a token, a URL's user, a type's name, a cache key, or a header that `web` reads."""
    written = text[start:end]
    if len(written) > 20 and is_random(written) and len(max(re.split("[_.-]", written), key=len)) > 20:
        return True
    if text.endswith("://", 0, start) or written.lower() in ("authorization", "cookie", "set-cookie"):
        return True
    if text.endswith("::", 0, start) and written[0].isupper() and _TYPE_PATH.search(text, max(0, start - 80), start):
        return label.kind != "password"
    return label.needs is Look.RANDOM and bool(_NOT_ABOUT_ACCESS.search(text, line_start(text, start), start))


def _given(name: Name) -> Iterator[Span]:
    yield from column_under(name)
    spans = assigned(name)
    yield from told(name) if spans is None else spans
