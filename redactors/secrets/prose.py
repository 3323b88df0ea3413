"""A credential given in a sentence or a log line, in any language whose word for it is listed."""

import re
from collections.abc import Iterator
from itertools import islice

from redactors.lazy import regex
from redactors.secrets.assignments import Name
from redactors.secrets.literals import trimmed
from redactors.secrets.rules import after, line_end, line_start, reach
from redactors.secrets.values import DIGEST, RANDOM_LENGTH, Look, is_coined, is_passphrase, judge, look
from redactors.secrets.vocabulary import DESCRIBING, NUMBERED_THINGS, words
from redactors.spans import Category, Span

# A quotation, a run of Japanese, Chinese or Korean, or anything else between spaces.
_UNSPACED = "\u2e80-\ud7ff\uff00-\uffff"
_ITEM = regex(
    rf"""(?:(?<!\w)|(?<=[{_UNSPACED}]))(?:["'`“„‘「『]|«\ ?|\*\*)
      (?P<quoted>[^"'`“”‘’「」『』«»\n]{{1,200}}?)(?:["'`”“’」』]|\ ?»|\*\*)(?![A-Za-z0-9])
    | (?P<unspaced>(?:(?![「『])[{_UNSPACED}])+) | [(\["'`]?(?P<bare>[^\s"`{_UNSPACED}]+)""",
    re.VERBOSE,
)
_MOST_WORDS = 12
_INTRODUCES = words(
    """
    is was be to as now still it's its 's s being use try using just currently = : - – — -> => → ist lautet war auf
    heißt est sera c'est es será era è e é wordt jest är er on je это теперь
    """
)
_INTRODUCES_UNSPACED = regex("[はをがに：＝是为為는은]、?$|[:：]$")
# After these comes the account or the place that the credential is for.
_OTHER_THING = DESCRIBING | words(
    """
    for of on in at from by via into near und für von im bei pour de du sur dans para en del do da per di su voor van op
    dla для от на commit request trace session job run build hash uuid database db table line module function see per
    ssh scp sftp rsync
    """
)
_ANOTHER_SUBJECT = words("policy field file hint prompt length manager type name id format algorithm version")
_CODE = regex(
    r"^[A-Za-z_][\w.-]*(?:[(\[]|=(?!=?\Z)|(?<=[a-z]{4})=)|^[-/#@<{&]|\)=|[;{}]$|::|->|://|\w:\d+\b|\\|%[sd]\b|</"
)
_SENTENCE_GOES_ON = regex(r"""["'`*)]{0,2}(?:[ ,.?!]? |[.?!]?(?:\r?\n|\Z)|[^\x00-\x7f])|'s """)
_ENDS_CLAUSE = regex(r"[.,;!?)]|[^\x00-\x7f]| *(?:\r?\n|\Z)| (?:[^a-z]|[a-z]{1,5}\b|please|because|inside)")
_PLAIN_NAME = regex(r"[^\W\d_](?:[^\W\dA-Z_]|[ -][A-Za-z])*|[A-Z -]+|[A-Z]+[^\x00-\x7f]+|(?i:api[ -]?key)")
_BLANK = regex(r"[\s`]*")
_HUMAN_SYMBOL = regex(r"(?=.*[A-Za-z])(?=.*[!@#$%^&*+?])")
_ACCOUNT_AND_PASSWORD = regex(
    r"(?<![\w/:.])[\w.@+-]{2,60}(?: ?/ ?|:| and | using | with )"
    r"(?=[\"'`]?(?P<value>[^\s/\"'`\u2e80-\uffff]{4,80}+)(?!/))"
)
_PHRASE = regex(r" is (?![a-z]+(?:ed|ing|ly) |still|being|now|too)((?:[a-z]{3,12} ){2,6}[a-z]{3,12})(?=[.,;]|\s*$|\n)")
_AS_THE = regex(r" (?:as|is|for|als|ist|comme|est|como|es|come|è|é|jako) (?:[\w']++ ){0,3}\Z| ?[がを][^\s。、]{0,8}\Z")
_LAST_WORD = regex(r"""(?<![!-~])["'`]?+([!-~]{4,80}?)["'`」]?\Z""")


def told(name: Name) -> Iterator[Span]:
    text = name.text
    if not _SENTENCE_GOES_ON.match(text, name.end) or text.endswith("$", 0, name.start) or name.written == "Pass":
        return
    if name.label.needs <= Look.MIXED:
        yield from _told_before(name)
    if name.label.kind == "password" and (phrase := _PHRASE.match(text, name.end)) and is_passphrase(phrase[1]):
        yield Span(*phrase.span(1), "password", Category.OPAQUE)
    # A variable that a sentence mentions is seldom followed by its value.
    is_variable = not _PLAIN_NAME.fullmatch(name.written)
    for start, end, introduced, quoted in _words_after(text, name.end):
        if introduced or not is_variable:
            spans = list(_candidate(name, start, end, introduced, quoted))
            yield from spans
            if any(span.category is Category.SECRET for span in spans) and not text.startswith(" to ", end):
                return


def _told_before(name: Name) -> Iterator[Span]:
    text = name.text
    floor = line_start(text, name.start)
    link = _AS_THE.search(text, max(floor, name.start - 40), name.start)
    if link and (word := _LAST_WORD.search(text, max(floor, link.start() - 90), link.start())):
        yield from _candidate(
            name, *word.span(1), introduced=" for " not in link[0] or link[0] == " for the ", quoted=False
        )


def _words_after(text: str, at: int) -> Iterator[tuple[int, int, bool, bool]]:
    """Each word that could be the value, whether something like `is` introduces it, and whether it is quoted."""
    end = line_end(text, at, 400)
    if text[at:end].rstrip().endswith((":", "：")):
        end = line_end(text, reach(_BLANK, text, end, end + 100), 400)
    previous, introduced = "", True
    for item in islice(_ITEM.finditer(text, at, end), _MOST_WORDS):
        form = item.lastgroup or 0
        start, word = item.start(form), item[form]
        if form == "unspaced":
            previous, introduced = "", bool(_INTRODUCES_UNSPACED.search(word))
            continue
        if form == "bare":
            word = trimmed(word).removesuffix("'")
        is_label = item[0].endswith(":")
        if item.start() <= at + 1 and word.lower() in _ANOTHER_SUBJECT:
            return
        if previous == "from" and text.startswith(" to ", item.end()):
            previous, introduced = "", True
        if len(word) >= 4 and previous.lstrip("-") not in _OTHER_THING and not is_label:
            yield start, start + len(word), introduced, form == "quoted"
        previous = word.lower()
        introduced = is_label or previous in _INTRODUCES or previous.endswith("'s")
        if is_label and previous not in DESCRIBING:
            previous = ""


def _candidate(name: Name, start: int, end: int, introduced: bool, quoted: bool) -> Iterator[Span]:
    text, (kind, needs) = name.text, name.label
    value = text[start:end]
    if value.isalpha() and value[1:].islower() and len(value) < 20:
        # Only the dictionary tells `dragonmaple` from `mandatory`, so it is asked only where a password must stand.
        if introduced and kind == "password" and quoted:
            yield from judge(text, start, end, kind, Look.COINED)
        elif introduced and kind == "password" and is_coined(value):
            yield Span(start, end, kind, Category.SECRET if _ENDS_CLAUSE.match(text, end) else Category.OPAQUE)
    elif _CODE.search(value):
        return
    elif kind == "pin" or value.isdigit():
        if introduced and value.isdigit() and needs is Look.WORD:
            yield from judge(text, start, end, kind, Look.WORD)
    elif needs > Look.COINED or (kind != "password" and not introduced):
        if len(value) >= RANDOM_LENGTH and (not DIGEST.match(value) or (introduced and needs < Look.RANDOM)):
            yield from _sure(judge(text, start, end, kind, Look.RANDOM))
    elif value.lower().rstrip("0123456789_-").endswith(NUMBERED_THINGS) and not value.lower().startswith(
        ("test", "user")
    ):
        yield Span(start, end, kind, Category.OPAQUE)
    elif introduced:
        yield from judge(text, start, end, kind, Look.COINED if quoted and " " in value else Look.MIXED)
    elif look(value) >= Look.MIXED and not DIGEST.match(value):
        sure = quoted or _HUMAN_SYMBOL.match(value) or (value != value.lower() and value != value.upper())
        yield Span(start, end, kind, Category.SECRET if sure else Category.OPAQUE)


def _sure(spans: Iterator[Span]) -> Iterator[Span]:
    return (span for span in spans if span.category is Category.SECRET)


@after(
    r"(?i)(?:log|sign)(?:ged|ging|ed)?[ -]?(?:in|on)(?: as| with| using| is|:| \w+ ?[:/])",
    r"(?i)\bcreds\b|credentials?(?: are| is| for|:| \w+ ?[:/])|user(?:name)?[/:]pass",
    "(?i)zugangsdaten|identifiants|credenciales",
    r"(?i)(?:encrypted|protected|locked|unlock it|authenticate) (?:with|using)|connect to \w+ user",
    "ログイン|認証情報",
)
def account_and_password(text: str, at: int) -> Iterator[Span]:
    """`log in as admin / hunter22`"""
    end = line_end(text, at, 120)
    first = at - (80 if text.endswith("でログイン", 0, at) else 20)  # In Japanese the verb comes last.
    for pair in islice(_ACCOUNT_AND_PASSWORD.finditer(text, max(line_start(text, at), first), end), 4):
        start, value = pair.start("value"), trimmed(pair["value"])
        if not _CODE.search(value) and not value.lower().rstrip("0123456789_-").endswith(NUMBERED_THINGS):
            yield from _sure(judge(text, start, start + len(value), "password", Look.COINED))
