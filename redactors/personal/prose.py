"""Capitalised names in running text, with no model.

A word that no dictionary knows is taken for a name, unless it is written like code. A word that is both a name and
something else (Mark, Jenkins) needs a title, a verb or another name beside it. Names then spread to their neighbours.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from redactors.personal import cues
from redactors.personal.finding import Detector, Finding, follows
from redactors.personal.lexicon import LETTER, LOWER, PARTICLES, UPPER, Word, look_up

_CAPITALISED = re.compile(
    rf"[{UPPER}](?<![{LETTER}\d_].)(?:['’][{UPPER}]|(?:a?c|[eiua]|an)[{UPPER}])?[{LOWER}]{{1,30}}+(?![{LETTER}\d_])"
)
_JOINT = re.compile(rf"-|\.? (?:[{UPPER}]\.? ){{0,3}}(?:(?:{PARTICLES}|y|e) ){{0,2}}(?:d['’]|[ae]l-)?")
_NEIGHBOURING = re.compile(r"""["']?(?:, ?| {0,30}[|\t;] {0,30}| and | & | or | {2,30})["']?""")
_INITIALS = re.compile(rf"(?<![\w.])(?:[{UPPER}]\. ?){{1,3}}\Z")
_CODE_BEFORE = re.compile(r"(?<=[/\\$<#%])|(?<=[\w)\]][.-])|(?<=::)|(?<=->)|(?<=\s-)|(?<=\s\.)|(?<=[a-z][(\[=])")
_CODE_AFTER = re.compile(r"[(/\\=<\[{]|::|\.[A-Za-z_]|['’]t\b| ?[={]| v?\d+\.\d")
_SENTENCE_START = re.compile(r"(?:^|[\n.!?:;|>*#\"“(\[,/=-]|\W'|\d\))[ \t]*\Z")
_DERIVED = re.compile(r"(?:un|re|de|pre|sub|non|auto|multi|mis|over|co)?(.{4,}?)(?:s|e?d|ing|ings|able|i[sz]\w+|ers?)?")
_TECHNICAL_ENDING = re.compile(
    r".{3}(?:tions?|ments?|ness|ity|ify|i[sz]e[drs]?|ables?|ators?|ful|less|ism|ology|ing|ly|ed)$"
)
_LONGEST_RUN = 12


class _Token(NamedTuple):
    start: int
    end: int
    text: str
    word: Word


def find_names(text: str, *, guess: bool = True) -> Iterator[Finding]:
    """Without `guess`, a word that is merely unknown stays."""
    last_name_end = -1
    doubtful: _Token | None = None
    for run in _runs(text):
        named = _spread(run, [_is_name(text, run, index, guess) for index in range(len(run))])
        if not any(named) and len(run) == 1 and _could_be_name(run[0].word):
            # In a row or a list, `Brown` is a name if the cell beside it is one.
            if last_name_end < 0 or not _NEIGHBOURING.fullmatch(text, last_name_end, run[0].start):
                doubtful = run[0]
                continue
            named = [True]
        if named[0] and doubtful and _NEIGHBOURING.fullmatch(text, doubtful.end, run[0].start):
            yield Finding(doubtful.start, doubtful.end, "name")
        for found in _findings(text, run, named):
            last_name_end = found.end if _has_listed(run) else -1
            yield found


def _runs(text: str) -> Iterator[list[_Token]]:
    run: list[_Token] = []
    for match in _CAPITALISED.finditer(text):
        if run and (len(run) == _LONGEST_RUN or not _joins(text, run[-1], match.start())):
            yield run
            run = []
        run.append(_Token(*match.span(), match[0], look_up(match[0])))
    if run:
        yield run


def _joins(text: str, previous: _Token, start: int) -> bool:
    return text[previous.end] != "." and _JOINT.fullmatch(text, previous.end, start) is not None


def _has_listed(run: list[_Token]) -> bool:
    return any(token.word.listed and not token.word.innocent for token in run)


def _could_be_name(word: Word) -> bool:
    return word.popular and not word.technical


def _is_name(text: str, run: list[_Token], index: int, guess: bool) -> bool:
    token = run[index]
    word = token.word
    if follows(cues.TITLE, text, token.start, 24):
        return not cues.is_function_word(token.text) and not cues.TITLE.match(token.text + ". ")
    if word.innocent and not word.listed:
        return False
    following = run[index + 1].word if index + 1 < len(run) else None
    if following and _is_full_name(word, following) and not cues.is_function_word(run[index + 1].text):
        return True
    if _CODE_BEFORE.match(text, token.start) or _CODE_AFTER.match(text, token.end):
        return word.popular_given and not word.innocent and not _CODE_AFTER.match(text, token.end)
    if word.innocent:
        return _is_shown_to_be_name(text, token, alone=len(run) == 1)
    if cues.is_foreign(text, token.start, token.end):
        return _is_name_in_another_language(text, run, token)
    return word.listed or (guess and _is_unknown_name(text, run, token))


def _is_full_name(first: Word, second: Word) -> bool:
    if not first.given or (first.technical and second.technical):
        return False
    if first.innocent and not first.popular_given:
        return second.popular_family and not second.innocent and not first.technical and first.proper
    if second.innocent:
        return second.family and (second.popular_family or not first.innocent)
    return second.listed or not first.core


def _is_shown_to_be_name(text: str, token: _Token, alone: bool) -> bool:
    """For a listed name that is also a word or a product."""
    word = token.word
    if cues.is_function_word(token.text):
        return False
    acts = cues.ACTS.match(text, token.end) is not None
    addressed = follows(cues.ADDRESSED, text, token.start, 24)
    if word.technical:
        return word.popular_given and (addressed or (acts and text[token.end] == " "))
    if addressed or (acts and (word.popular or (word.given and word.proper))):
        return word.popular or word.proper
    if not alone or not word.popular:
        return False
    if follows(_SENTENCE_START, text, token.start, 8):
        return word.popular_given and not word.everyday
    return (word.popular_given or not word.core) and not follows(cues.THING, text, token.start, 16)


def _is_name_in_another_language(text: str, run: list[_Token], token: _Token) -> bool:
    """Without that language's dictionary, only the lists and the context can tell."""
    if follows(cues.THING, text, token.start, 16):
        return token.word.popular_given
    if follows(_SENTENCE_START, text, token.start, 8):
        return token.word.popular or (token.word.given and len(token.text) > 4)
    return token.word.listed or not cues.is_german(text, token.start, token.end)


def _is_unknown_name(text: str, run: list[_Token], token: _Token) -> bool:
    if follows(cues.ADDRESSED, text, token.start, 24) or cues.ACTS.match(text, token.end):
        return True
    if len(token.text) < 4 or follows(cues.THING, text, token.start, 16):
        return False
    if len(run) > 1 and sum(not other.word.innocent for other in run) > 1:
        return True
    quoted = text[token.start - 1 : token.start] in ("`", "'", '"') and text[token.end : token.end + 1] in "`'\""
    return not quoted and not _is_coined(token.text.lower())


def _is_coined(word: str) -> bool:
    """Whether the word is put together from English, as `Unmounted` and `Keybinding` are."""
    derived = _DERIVED.fullmatch(word)
    if _TECHNICAL_ENDING.search(word) or (derived and look_up(derived[1]).innocent):
        return True
    halves = ((look_up(word[:cut]), look_up(word[cut:])) for cut in range(3, len(word) - 2))
    return any((left.everyday or left.technical) and (right.everyday or right.technical) for left, right in halves)


def _spread(run: list[_Token], named: list[bool]) -> list[bool]:
    for index in range(1, len(run)):
        word, previous = run[index].word, run[index - 1].word
        if named[index - 1] and not cues.is_function_word(run[index].text):
            surname = previous.given and not word.technical and (word.listed or word.proper or not word.core)
            named[index] = (
                named[index] or surname or word.popular or not word.innocent or (word.family and not word.technical)
            )
    for index in range(len(run) - 2, -1, -1):
        word = run[index].word
        if named[index + 1] and not cues.is_function_word(run[index].text):
            forename = word.popular_given or (word.given and not word.technical and (word.proper or not word.everyday))
            named[index] = named[index] or forename or not word.innocent
    return named


def _findings(text: str, run: list[_Token], named: list[bool]) -> Iterator[Finding]:
    first = 0
    for index, is_named in enumerate([*named, False]):
        if not is_named:
            if first < index:
                start = run[first].start
                initials = _INITIALS.search(text, max(0, start - 9), start)
                certain = (index - first > 1 and run[first].word.given) or follows(cues.TITLE, text, start, 24)
                yield Finding(initials.start() if initials else start, run[index - 1].end, "name", certain)
            first = index + 1


# Words in a command are mostly programs and their arguments. Only its messages and comments are prose.
_MESSAGE = re.compile(r"""<<-? ?["']?\w(?s:.*)|"[^" ]*+ [^"]*+"|'[^' ]*+ [^']*+'|"[^"]*+"|'[^']*+'|(?<!\S)# .*""")


def _find_in_command(text: str) -> Iterator[Finding]:
    yield from find_names(text, guess=False)
    for message in _MESSAGE.finditer(text):
        if " " in message[0]:
            for found in find_names(message[0]):
                yield found._replace(start=message.start() + found.start, end=message.start() + found.end)


PROSE_NAMES = Detector(("name",), r"\p{Lu}[\p{Ll}\pM]", find_names)
COMMAND_NAMES = Detector(("name",), PROSE_NAMES.trigger, _find_in_command)
