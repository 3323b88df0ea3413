"""Words around a name that show it is one, or that it is not."""

from redactors.personal.lexicon import look_up
from redactors.personal.patterns import regex
from redactors.personal.words import PARTICLES


def _phrases(listing: str) -> frozenset[str]:
    return frozenset(phrase.replace("_", " ") for phrase in listing.split())


TITLES = _phrases(
    "mr mrs ms. mx dr dra prof sra srta mme mlle dott smt mr. mrs. mx. dr. dra. prof. sr. sra. srta. mme. dott. rev. "
    "sir dame professor herr herrn frau monsieur madame señor señora signor signora pani my_name_is my_name's "
    "first_name_is last_name_is full_name_is surname_is m'appelle ich_heiße ich_heisse mein_name_ist me_llamo mi_chiamo"
)
_TITLE_ENDINGS = frozenset(title[-2:] for title in TITLES)
# Only people are asked, thanked or spoken with.
SPOKEN_TO = _phrases(
    "ask asked remind invite thank thanks thanks, thank_you dear regards, cheers, sincerely, talk_to talked_to "
    "speak_to spoke_to spoke_with meeting_with paired_with check_with reported_by reviewed_by approved_by colleague"
)
ADDRESSED = SPOKEN_TO | _phrases(
    "give call tell told ping pinged cc email emailed hi hello hey regards best, i'm i_am call_me name_is named said "
    "says miss ms reply_to assign_to assigned_to it_to this_to according_to meet met call_with pair_with sync_with "
    "written_by requested_by signed_by behalf_of account_of belongs_to customer client coworker patient employee "
    "student friend boss manager contact user wife husband son daughter kid brother sister danke merci gracias hallo "
    "bonjour hola"
)
# An article or a keyword: what follows is a thing.
THINGS = _phrases(
    "the a an class struct enum interface type trait impl new extends implements import using def fn func module "
    "namespace package const die der das den dem des ein eine einem einen einer eines im zum zur"
)
FUNCTION_WORDS = _phrases(
    "a an and are as at be but by can do for from has he her here him his how i if in is it me my no not of on or our "
    "please said she so that the their then they this to was we what when who why with you your "
    "ne non não nicht niet nie nunca jamais"
)

ACTS = regex(
    r"['’]s\b|-s(?:an|ama)\b| ?(?:さん|様|氏)| (?:just |also |already |has |had )?(?:said|says|asked|asks|told|wants"
    r"|wanted|wrote|thinks|thought|reviewed|approved|mentioned|suggested|complained|emailed|phoned|replied|noticed"
    r"|prefers|agreed|lives|left the|joined|signed|paid|forgot|was born|and I\b|et al|<[\w.+-]+@"
    r"|is (?:on (?:leave|holiday|vacation|call)|out|away|asking)"
    r"|(?:from|in) (?:the \w+ team|accounting|finance|sales|support|marketing|legal|HR|QA))"
)
# What follows the subject of a sentence, and not a verb that opens an order.
PREDICATE = regex(r":? (?:is|was|has|had|will|would|can|cannot|can't|could|needs|and [A-Z]|spent|sent|got|made)|[,:] ")

_GERMAN = regex(r"(?i)\b(?:die|und|nicht|ist|eine?[mn]?|bitte|für|mit|auf|wurde|wird|dem|ich|zu[mr]|nach|kann)\b")
_FOREIGN = regex(
    r"\b(?:les?|la|de|une?|est|pas|pour|dans|avec|que|el|los|las|una|para|por|con|não|uma|il|che|della|het|een|niet|och"
    r"|att|nie|się|jest|bir|için) [a-zà-ÿ]|[а-яα-ω]{2}"
)
# The particles of a name say nothing of the language around it, and go when the name does.
_WORDS = regex(rf"(?<!\S)(?!(?:{PARTICLES}) )[^\W\dA-Z_]{{3,}}(?![^\s,.?!:])")
_REACH = 60


def lead_in(text: str, start: int) -> frozenset[str]:
    """The last word before `start`, the last two and the last three, to be looked for among the phrases above."""
    before = text[max(0, start - 24) : start]
    if not before[-1:].isspace():
        return frozenset()
    words = [word.lstrip("\"'([") for word in before.lower().split()[-3:]]
    return frozenset(" ".join(words[first:]) for first in range(len(words)))


def is_titled(text: str, start: int) -> bool:
    return text[start - 3 : start - 1].lower() in _TITLE_ENDINGS and not TITLES.isdisjoint(lead_in(text, start))


def is_addressed(text: str, start: int, end: int) -> bool:
    return not ADDRESSED.isdisjoint(lead_in(text, start)) or ACTS.match(text, end) is not None


def is_german(text: str, start: int, end: int) -> bool:
    """German capitalises every noun."""
    return _GERMAN.search(text, max(0, start - _REACH), end + _REACH) is not None


def is_foreign(text: str, start: int, end: int) -> bool:
    """Whether the words around are not English, so that being missing from the dictionary proves nothing."""
    before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
    # A word that the reach cuts short would count as unknown.
    around = f"{'…' * (start > _REACH)}{before} {after}{'…' * (len(after) == _REACH)}"
    words = _WORDS.findall(around)
    unknown = sum(not look_up(word).innocent for word in words)
    if 2 * unknown < len(words) or not unknown:
        return False
    return unknown > 2 or is_german(text, start, end) or _FOREIGN.search(around) is not None
