"""A credential given in a sentence or a log line, in any language whose word for it is listed."""

import re
from collections.abc import Iterator
from itertools import islice

from redactors.secrets.assignments import Name
from redactors.secrets.literals import trimmed
from redactors.secrets.rules import after, line_end, line_start
from redactors.secrets.values import Look, judge, look
from redactors.secrets.vocabulary import DESCRIBING, words
from redactors.spans import Category, Span

# A quotation, a run of Japanese, Chinese or Korean, or anything else between spaces.
_UNSPACED = "\u2e80-\ud7ff\uff00-\uffff"
_ITEM = re.compile(
    rf"""(?:(?<!\w)|(?<=[{_UNSPACED}]))(?:["'`“„‘「『]|«\ ?|\*\*)(?P<quoted>[^"'`“”‘’「」『』«»\n]{{1,200}}?)(?:["'`”“’」』]|\ ?»|\*\*)(?![A-Za-z0-9])
    | (?P<unspaced>(?:(?![「『])[{_UNSPACED}])+) | [(\["'`]?(?P<bare>[^\s"`{_UNSPACED}]+)""",
    re.VERBOSE,
)
_MOST_WORDS = 12
_INTRODUCES = words(
    """
    is was be to as now still it's its 's s being use try using just currently = : - – — -> => → ist lautet war auf heißt
    est sera c'est es será era è e é wordt to jest är er on je это теперь
    """
)
_INTRODUCES_UNSPACED = re.compile("[はをがに：＝是为為는은]、?$|[:：]$")
# After these comes the account or the place that the credential is for.
_OTHER_THING = DESCRIBING | words(
    """
    for of on in at from by via into near und für von im bei pour de du sur dans para en del do da per di su voor van op
    dla для от на commit request trace session job run build hash uuid database db table line module function see per
    """
)
_CODE = re.compile(r"[A-Za-z_]\w*[(\[=]|^[-/#@<{&]|[;{}]$|::|->|://|\w:\d+\b|\\[nrt]|%[sd]")
_HUMAN_SYMBOL = re.compile(r"(?=.*[A-Za-z])(?=.*[!@#$%^&*+?])")
_DIGEST = re.compile(
    r"(?i)(?:sha\d+|md5)[:-]|[0-9a-f]{40}\Z|[0-9a-f]{64}\Z|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-|(?:req|cus)_"
)
_ACCOUNT_AND_PASSWORD = re.compile(
    r"(?<![\w/:.])[\w.@+-]{2,60}(?: ?/ ?|:)[\"'`]?(?P<value>[^\s/\"'`\u2e80-\uffff]{4,80})"
)
_AS_THE_PASSWORD = re.compile(
    r"""(?i)(?<![!-~])["'`「]?(?P<value>[!-~]{4,80}?)["'`」]?
    (?:\ (?:as|is|for|als|ist|comme|est|como|es|come|è|é|jako)\ (?:[\w']+\ ){0,3}|\ ?[がを][^\s。、]{0,8})\Z""",
    re.VERBOSE,
)


def told(name: Name) -> Iterator[Span]:
    text, label = name.text, name.label
    if label.needs <= Look.COINED and (
        earlier := _AS_THE_PASSWORD.search(text, line_start(text, name.start), name.start)
    ):
        yield from _candidate(name, *earlier.span("value"), introduced=" for " not in earlier[0], quoted=False)
    end = line_end(text, name.end, 400)
    if text[name.end : end].rstrip().endswith((":", "：")):
        end = line_end(text, min(len(text), end + 3), 400)
    previous, introduced = "", True
    for item in islice(_ITEM.finditer(text, name.end, end), _MOST_WORDS):
        form = item.lastgroup or 0
        start, word = item.start(form), item[form]
        if form == "unspaced":
            previous, introduced = "", bool(_INTRODUCES_UNSPACED.search(word))
            continue
        if form == "bare":
            word = trimmed(word).removesuffix("'")
        if previous not in _OTHER_THING and not item[0].endswith(":"):
            spans = list(_candidate(name, start, start + len(word), introduced, form == "quoted"))
            yield from spans
            if any(span.category is Category.SECRET for span in spans):
                return
        previous = word.lower()
        introduced = previous in _INTRODUCES or previous.endswith("'s") or item[0].endswith((":", "="))
        if item[0].endswith(":") and previous not in DESCRIBING:
            previous = ""


def _candidate(name: Name, start: int, end: int, introduced: bool, quoted: bool) -> Iterator[Span]:
    text, (kind, needs) = name.text, name.label
    value = text[start:end]
    if len(value) < 4 or (not quoted and _CODE.search(value.rstrip("="))):
        return
    if kind == "pin" or (value.isdigit() and needs is Look.WORD):
        if introduced and value.isdigit():
            yield from judge(text, start, end, kind, Look.WORD)
    elif value.isalpha() and value[1:].islower():
        # Only the dictionary tells `dragonmaple` from `mandatory`, so it is asked only where a password must stand.
        if introduced and kind == "password" and len(value) < 40:
            yield from (
                _sure(judge(text, start, end, kind, Look.COINED))
                if not quoted
                else judge(text, start, end, kind, Look.COINED)
            )
    elif needs > Look.COINED or (kind != "password" and not introduced):
        if len(value) >= 16 and not (_DIGEST.match(value) and not (introduced and needs < Look.RANDOM)):
            yield from _sure(judge(text, start, end, kind, Look.RANDOM))
    elif introduced or (_HUMAN_SYMBOL.match(value) and not _DIGEST.match(value)):
        yield from judge(text, start, end, kind, Look.COINED if quoted else Look.MIXED)
    elif look(value) >= Look.MIXED and not _DIGEST.match(value):
        sure = quoted or (value != value.lower() and value != value.upper())
        yield Span(start, end, kind, Category.SECRET if sure else Category.OPAQUE)


def _sure(spans: Iterator[Span]) -> Iterator[Span]:
    return (span for span in spans if span.category is Category.SECRET)


@after(
    r"(?i)(?:log|sign)(?:ged|ging|ed)?[ -]?(?:in|on)(?: as| with| using| is|:| \w+ ?[:/])",
    r"(?i)\bcreds\b|credentials?(?: are| is| for|:| \w+ ?[:/])|user(?:name)?[/:]pass|zugangsdaten|identifiants|credenciales",
    "ログイン|認証情報",
)
def account_and_password(text: str, at: int) -> Iterator[Span]:
    """`log in as admin / hunter22`"""
    start = text.rfind(" ", max(0, at - 30), at) + 1 or at
    for pair in islice(_ACCOUNT_AND_PASSWORD.finditer(text, start, line_end(text, at, 120)), 2):
        start, value = pair.start("value"), trimmed(pair["value"])
        if not text.startswith("/", pair.end()) and not _CODE.search(value):
            yield from _sure(judge(text, start, start + len(value), "password", Look.COINED))
