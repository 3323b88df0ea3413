"""Capitalised names in running text, with no model.

A word that no dictionary knows is taken for a name, unless it is written like code. A word that is both a name and
something else (Mark, Jenkins) needs a title, a verb or another name beside it. Names then spread to their neighbours.
"""

from collections.abc import Iterator
from typing import NamedTuple

from redactors.personal import cues
from redactors.personal.finding import Detector, Finding
from redactors.personal.labels import role_of
from redactors.personal.lexicon import Word, is_coined, look_up, short_words_cached
from redactors.personal.patterns import follows, regex
from redactors.personal.words import LETTER, LOWER, PARTICLES, UPPER

_CAPITALISED = regex(
    rf"[{UPPER}](?<![{LETTER}\d_].)(?:['’][{UPPER}]|(?:a?c|[eiua]|an)[{UPPER}])?[{LOWER}]{{1,30}}+(?![{LETTER}\d_])"
)
_JOINT = regex(rf"-| (?:[{UPPER}]\.? ){{0,3}}(?:(?:{PARTICLES}|y|e) ){{0,2}}(?:d['’]|[ae]l-)?")
_NEXT_CELL = r"""["']?(?:, ?| {0,30}[|\t;] {0,30}|,? (?:and|&|or) | {2,30})["']?"""
_CAPITALISED_TOGETHER = regex(f"{_CAPITALISED.pattern}(?:(?:{_JOINT.pattern}|{_NEXT_CELL}){_CAPITALISED.pattern})*+")
_PREFIX = regex(rf"(?<![\w.])(?:(?:[{UPPER}]\. ?){{1,3}}|v[ao]n (?:de[nr]? )?)\Z")
_CODE_BEFORE = regex(r"(?<=[/\\$<#%])|(?<=[\w)\]][.-])|(?<=::)|(?<=->)|(?<=\s-)|(?<=\s\.)|(?<=[a-z][(\[=])")
_CODE_AFTER = regex(r"[(/\\=<\[{]|::|\.[A-Za-z_]|['’]t\b| ?[={]| v?\d+\.\d")
_SENTENCE_START = regex(r"(?:^|[\n.!?:;|>*#\"“(\[,/=-]|\W'|\d\))[ \t]*\Z")
_LONGEST_RUN = 12


class _Token(NamedTuple):
    start: int
    end: int
    text: str
    word: Word
    source: str

    @property
    def lead_in(self) -> frozenset[str]:
        return cues.lead_in(self.source, self.start)

    @property
    def titled(self) -> bool:
        return cues.is_titled(self.source, self.start)

    @property
    def thing(self) -> bool:
        return not cues.THINGS.isdisjoint(self.lead_in)

    @property
    def grammar(self) -> bool:
        return self.text.lower() in cues.FUNCTION_WORDS or self.text.lower() in cues.TITLES


def _find_names(text: str, *, guess: bool = True) -> Iterator[Finding]:
    """Without `guess`, a word that is merely unknown stays."""
    for row in _rows(text):
        verdicts = [_spread(text, run, [_is_name(text, run, at, guess) for at in range(len(run))]) for run in row]
        # In a row or a list, `Brown` is a name if a cell beside it surely is one.
        sure = [any(named) and _has_listed(run) for run, named in zip(row, verdicts, strict=True)]
        for index, (run, named) in enumerate(zip(row, verdicts, strict=True)):
            if any(sure[max(0, index - 2) : index + 3]) and len(run) <= 2 and all(map(_could_be_name, run)):
                named = [True] * len(run)
            elif index and sure[index - 1] and _is_surname_cell(row[index - 1], run):
                named = [True]
            if any(named):
                yield from _findings(text, run, named)


def _rows(text: str) -> Iterator[list[list[_Token]]]:
    """Capitalised words that stand together make a run, and runs that are listed together make a row."""
    for stretch in _CAPITALISED_TOGETHER.finditer(text):
        if _is_no_name(stretch[0]) and not cues.is_titled(text, stretch.start()):
            continue
        row: list[list[_Token]] = []
        for match in _CAPITALISED.finditer(text, *stretch.span()):
            token = _Token(*match.span(), match[0], look_up(match[0]), text)
            if row and len(row[-1]) < _LONGEST_RUN and _JOINT.fullmatch(text, row[-1][-1].end, token.start):
                row[-1].append(token)
            else:
                row.append([token])
        yield row


@short_words_cached
def _is_no_name(written: str) -> bool:
    word = look_up(written)
    return word.innocent and (not word.listed or written.lower() in cues.FUNCTION_WORDS)


def _is_surname_cell(before: list[_Token], cell: list[_Token]) -> bool:
    return len(before) == len(cell) == 1 and before[0].word.given and cell[0].word.popular_family


def _has_listed(run: list[_Token]) -> bool:
    return any(token.word.listed and not token.word.innocent for token in run)


def _could_be_name(token: _Token) -> bool:
    word = token.word
    if word.technical or token.grammar:
        return word.popular_given and not token.grammar
    return not word.innocent or word.popular_given or (word.listed and (word.proper or not word.everyday))


def _is_name(text: str, run: list[_Token], index: int, guess: bool) -> bool:
    token = run[index]
    word = token.word
    if token.titled:
        return not token.grammar
    if (word.innocent and not word.listed) or token.grammar:
        return False
    if index + 1 < len(run) and _is_full_name(text, token, run[index + 1]):
        return True
    if _CODE_AFTER.match(text, token.end):
        return False
    if _CODE_BEFORE.match(text, token.start):
        return word.popular and not word.innocent
    if word.innocent:
        return _is_shown_to_be_name(text, token, alone=len(run) == 1)
    if not word.popular and role_of(token.text):
        return False
    if cues.is_foreign(text, run[0].start, run[-1].end):
        return _is_name_in_another_language(text, run, token)
    return word.listed or (guess and _is_unknown_name(text, run, token))


def _is_full_name(text: str, forename: _Token, surname: _Token) -> bool:
    first, second = forename.word, surname.word
    if not first.given or surname.grammar:
        return False
    if first.technical and second.technical:
        return first.popular_given and second.popular_family
    if first.innocent and not first.popular_given:
        if not second.innocent:
            return second.listed and not first.technical and (first.proper or not first.core)
        return second.popular_family and not second.technical and (first.proper or not _opens(text, forename))
    if second.innocent:
        return second.family and (second.popular_family or not first.innocent or not second.everyday)
    return second.listed or not first.core


def _opens(text: str, token: _Token) -> bool:
    return follows(_SENTENCE_START, text, token.start, 8)


def _is_shown_to_be_name(text: str, token: _Token, alone: bool) -> bool:
    """For a listed name that is also a word or a product."""
    word = token.word
    addressed = not cues.ADDRESSED.isdisjoint(token.lead_in)
    acts = cues.ACTS.match(text, token.end) is not None
    if word.technical:
        return word.popular_given and (addressed or (acts and text[token.end] == " "))
    if addressed or acts:
        return word.popular or (word.proper and (addressed or word.given)) or not word.everyday
    if not alone or token.thing:
        return False
    if _opens(text, token):
        is_subject = cues.PREDICATE.match(text, token.end) is not None
        return (is_subject or not word.everyday) if word.popular_given else (word.popular and not word.everyday)
    return word.popular_given or (word.popular and not word.core) or not word.everyday


def _is_name_in_another_language(text: str, run: list[_Token], token: _Token) -> bool:
    """Without that language's dictionary, only the lists and the context can tell."""
    if len(run) > 1 and not any(other.word.innocent for other in run) and not _opens(text, run[0]):
        return True
    if token.thing:
        return token.word.popular_given
    if _opens(text, token):
        return token.word.popular or (token.word.listed and len(token.text) > 4)
    return token.word.listed or not cues.is_german(text, token.start, token.end)


def _is_unknown_name(text: str, run: list[_Token], token: _Token) -> bool:
    if cues.is_addressed(text, token.start, token.end):
        return True
    if len(token.text) < 4 or token.thing:
        return False
    if is_coined(token.text):
        return sum(not other.word.innocent for other in run) > 1 and not (token is run[0] and _opens(text, token))
    return text[token.start - 1 : token.start] + text[token.end : token.end + 1] != "``"


def _spread(text: str, run: list[_Token], named: list[bool]) -> list[bool]:
    for index in range(1, len(run)):
        word, previous = run[index].word, run[index - 1].word
        if named[index - 1] and not named[index] and not run[index].grammar:
            surname = word.family or (previous.given and (index == 1 or not word.core))
            after_forename = index == 1 and previous.given and word.family
            named[index] = word.popular or after_forename or not word.innocent or (surname and not word.technical)
    for index in range(len(run) - 2, -1, -1):
        token, word = run[index], run[index].word
        if named[index + 1] and not named[index] and not token.grammar:
            if word.innocent:
                fits = word.listed and (word.proper or not word.core or not _opens(text, token))
                named[index] = word.popular_given or (fits and not word.technical)
            else:
                named[index] = word.listed or not (is_coined(token.text) and _opens(text, token))
    return named


def _findings(text: str, run: list[_Token], named: list[bool]) -> Iterator[Finding]:
    first = 0
    for index, is_named in enumerate([*named, False]):
        if not is_named:
            if first < index:
                token = run[first]
                prefix = _PREFIX.search(text, max(0, token.start - 9), token.start)
                certain = token.titled or (index - first > 1 and token.word.given)
                yield Finding(prefix.start() if prefix else token.start, run[index - 1].end, "name", certain)
            first = index + 1


# Words in a command are mostly programs and their arguments. Only its messages and comments are prose.
_MESSAGE = regex(r"""<<-? ?["']?\w(?s:.*)|"[^"]*+"|'[^']*+'|#(?<!\S.) .*""")


def _find_in_command(text: str) -> Iterator[Finding]:
    position = 0
    for message in _MESSAGE.finditer(text):
        if " " in message[0]:
            yield from _shifted(_find_names(text[position : message.start()], guess=False), position)
            yield from _shifted(_find_names(message[0]), message.start())
            position = message.end()
    yield from _shifted(_find_names(text[position:], guess=False), position)


def _shifted(findings: Iterator[Finding], offset: int) -> Iterator[Finding]:
    return (found._replace(start=offset + found.start, end=offset + found.end) for found in findings)


PROSE_NAMES = Detector(("name",), r"(^|[^A-Za-z\d_])[A-Z]['a-z]|[À-֏Ḁ-ỿ]", _find_names, _find_in_command)
