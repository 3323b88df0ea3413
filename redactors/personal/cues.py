"""Words around a name that show it is one, or that it is not."""

import re

from redactors.personal.lexicon import look_up

TITLE = re.compile(
    r"(?:\b(?:(?:Mr|Mrs|Ms|Mx|Dr|Dra|Prof|Sr|Sra|Srta|Mme|Mlle|Dott|Rev|Smt)\.?|Miss|Sir|Dame|Professor|Herrn?|Frau"
    r"|Monsieur|Madame|Señora?|Signora?|Pani?)|(?i:\bmy (?:first |last |full )?name is|\bmy name's|\bsurname is"
    r"|je m'appelle|ich hei(?:ß|ss)e|mein name ist|me llamo|mi chiamo)) \Z"
)
ADDRESSED = re.compile(
    r"(?i:\b(?:ask(?:ed)?|tell|told|ping(?:ed)?|cc|e-?mail(?:ed)?|invite|remind|thanks?|thank you|dear|hi|hello|hey|regards"
    r"|cheers|sincerely|i'm|i am|call me|name is|(?:talk|speak|spoke|reply|assign(?:ed)?|according) to|meet|met"
    r"|(?:check|meeting|spoke|call|pair|sync) with|(?:reported|written|reviewed|approved|requested|signed) by|customer"
    r"|colleague|coworker|patient|employee|student|friend|boss|wife|husband|son|daughter|kid|brother|sister"
    r"|danke|merci|gracias|hallo|bonjour|hola)),?\s\Z"
)
ACTS = re.compile(
    r"['’]s\b|-s(?:an|ama)\b|[ ]?(?:さん|様|氏)| (?:just |also |already |has |had )?(?:said|says|asked|asks|told|wants|wanted"
    r"|wrote|thinks|thought|reviewed|approved|mentioned|suggested|complained|emailed|phoned|replied|noticed|prefers|agreed"
    r"|lives|left the|joined|is (?:on (?:leave|holiday|vacation|call)|out|away|asking)|and I\b|et al|<[\w.+-]+@"
    r"|from (?:the \w+ team|accounting|finance|sales|support|marketing|legal|HR|QA))"
)
# An article or a keyword: what follows is a thing.
THING = re.compile(
    r"\b(?:[Tt]he|[Aa]n?|class|struct|enum|interface|type|trait|impl|new|extends|implements|import|using|def|fn|func|module"
    r"|namespace|package|const|[Dd](?:ie|er|as|en|em|es)|[Ee]ine[mnrs]?|[Ee]in|im|zum|zur) \Z"
)

_FUNCTION_WORDS = frozenset(
    "a an and are as at be but by can do for from has he her here him his how i if in is it me my no not of on or our "
    "please said she so that the their then they this to was we what when who why with you your".split()
)
_GERMAN = re.compile(
    r"\b(?:der|das|und|nicht|ist|eine?[mn]?|bitte|für|mit|auf|wurde|wird|dem|ich|von|nach|kann)\b", re.I
)
_FOREIGN = re.compile(
    r"\b(?:les?|la|une?|est|pas|pour|dans|avec|que|el|los|las|una|para|por|con|não|uma|il|che|della|het|een|niet|och|att"
    r"|nie|się|jest|bir|için)\b|[а-яα-ω]{2}"
)
_WORDS = re.compile(r"(?<!\S)[^\W\dA-Z_]{3,}(?![^\s,.?!])")
_REACH = 60


def is_function_word(word: str) -> bool:
    return word.lower() in _FUNCTION_WORDS


def is_german(text: str, start: int, end: int) -> bool:
    """German capitalises every noun."""
    return _GERMAN.search(text, max(0, start - _REACH), end + _REACH) is not None


def is_foreign(text: str, start: int, end: int) -> bool:
    """Whether the words around are not English, so that being missing from the dictionary proves nothing."""
    around = text[max(0, start - _REACH) : end + _REACH]
    words = _WORDS.findall(around)
    unknown = sum(not look_up(word).innocent for word in words)
    if 2 * unknown < len(words) or not unknown:
        return False
    return unknown > 2 or is_german(text, start, end) or _FOREIGN.search(around) is not None
