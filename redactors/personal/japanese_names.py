"""Japanese names, which have neither capitals nor spaces to mark them."""

import re
from collections.abc import Iterator

from redactors.personal.finding import Detector, Finding
from redactors.personal.labels import role_of
from redactors.personal.lexicon import look_up, short_words_cached
from redactors.personal.patterns import follows, regex
from redactors.personal.words import HANGUL, HIRAGANA, KANJI, KATAKANA

# A counter after a figure, such as the 日 of a date, begins no name.
_RUN = regex(f"(?!(?<=[0-9])[年月日時分号番階])[{KANJI}]+|[{KATAKANA}]+")
_HONORIFIC = regex(
    " ?(?:さん|さま|様(?![々子式])|氏(?!名)|君|くん|ちゃん|殿|先生|先輩"
    "|社長|部長|課長|係長|主任|店長|教授|女士|小姐|宛)"
)
_TITLE_INSIDE = regex(rf"(?<=.){_HONORIFIC.pattern}")
_INTRODUCTION = regex("です。|と申します|といいます|と言います")
_ROLE_BEFORE = regex("(?:担当者?|名前|氏名|名義|顧客|患者|同僚|上司|部)[はがの: ]{1,2}\\Z")
_NOT_A_NAME = regex("(?:[客皆奥神王仕同模多異一両各彼諸者員長主屋先元父母兄姉疲]|子供|苦労|愁傷)$")
_LETTERS = regex(f"[ ・]?([{KANJI}]{{1,4}}|[{KATAKANA}]{{2,7}}|[{HIRAGANA}]{{2,4}}[子美]?)")
_KANA = regex(f"[{HIRAGANA}]")
_KATAKANA = regex(f"[{KATAKANA}]")
_HIRAGANA_BEFORE_HONORIFIC = regex(f"[{HIRAGANA}]{{2,5}}?[子美]?(?=さん|ちゃん|くん|様)")
# Forms ask how a name is read, and put that beside it.
_SYLLABLE = f"[{HIRAGANA}{KATAKANA}]"
_READING = regex(rf'"? ?[\t,|(] ?"?({_SYLLABLE}{{3,14}}+(?: {_SYLLABLE}{{2,7}}+)?)(?![^\t\n,"|) ])')
_TO_KATAKANA = {code: code + ord("ア") - ord("あ") for code in range(ord("ぁ"), ord("ゖ"))}
_EVERYBODY = ("みな", "たく", "なさ")
_FOREIGN = regex(f"(?<![{KATAKANA}])[{KATAKANA}]{{2,12}}+(?:・[{KATAKANA}]{{2,12}}+){{1,2}}")
_KOREAN = regex(f"(?<![{HANGUL}])[{HANGUL}]{{3}}(?= ?(?:님|씨))")
_LONGEST_NAME = 8


def _find(text: str) -> Iterator[Finding]:
    end = 0
    for run in _RUN.finditer(text):
        if run.start() >= end:
            for found in filter(None, (_listed(text, run), _before_honorific(text, run))):
                end = max(end, found.end)
                yield found
                if (reading := _READING.match(text, end)) and not look_up(reading[1]).ordinary:
                    yield Finding(*reading.span(1), "name")
    for match in _HIRAGANA_BEFORE_HONORIFIC.finditer(text):
        endings = (match[0][-length:] for length in range(len(match[0]), 1, -1))
        if name := next((one for one in endings if _is_given(one) and one not in _EVERYBODY), None):
            yield Finding(match.end() - len(name), match.end(), "name")
    for match in _FOREIGN.finditer(text):
        parts = [look_up(part) for part in match[0].split("・")]
        if any(part.listed for part in parts) and not any(part.ordinary and not part.listed for part in parts):
            yield Finding(*match.span(), "name", certain=True)
    for match in _KOREAN.finditer(text):
        if look_up(match[0][0]).family:
            yield Finding(*match.span(), "name", certain=True)


def _is_given(hiragana: str) -> bool:
    """The lexicon has most readings in katakana only."""
    return look_up(hiragana).given or look_up(hiragana.translate(_TO_KATAKANA)).given


@short_words_cached
def _family_names(run: str) -> list[tuple[int, int]]:
    """Where they are in the run, longest first. In kanji, a department or a role may come before one."""
    if look_up(run).ordinary:
        places = [(0, len(run))]
    elif _KATAKANA.match(run):
        places = [(0, end) for end in range(min(len(run), 7), 1, -1)]
    else:
        starts = range(min(len(run), _LONGEST_NAME))
        places = [(at, end) for at in starts for end in range(min(len(run), at + 4), at + (at > 0), -1)]
    return [(start, end) for start, end in places if look_up(run[start:end]).family]


def _listed(text: str, run: re.Match[str]) -> Finding | None:
    """A listed family name, with a given name after it or with something that shows it is not a place or a word."""
    for first, last in _family_names(run[0]):
        start, middle = run.start() + first, run.start() + last
        family = look_up(text[start:middle])
        doubtful = family.ordinary or last - first == 1
        end = _given_name_end(text, middle, doubtful and not family.popular)
        if end and not _is_word(text, start, end):
            return Finding(start, end, "name", certain=True)
        if (start, middle) == run.span() and _stands_alone(text, run, doubtful or bool(_KATAKANA.match(run[0]))):
            return Finding(start, middle, "name", certain=not doubtful)
    return None


def _is_word(text: str, start: int, end: int) -> bool:
    """`田部` and `長` are names, but `池田部長` is Ikeda, the head of department."""
    return (
        look_up(text[start:end]).ordinary
        or _HONORIFIC.match(text, end - 2) is not None
        or bool(role_of(text[start:end]))
    )


def _stands_alone(text: str, run: re.Match[str], doubtful: bool) -> bool:
    word = look_up(run[0])
    if word.ordinary and not word.popular:
        return False
    if len(run[0]) > 1 and (word.popular or not doubtful):
        return True
    return follows(_ROLE_BEFORE, text, run.start(), 8) or _INTRODUCTION.match(text, run.end()) is not None


def _given_name_end(text: str, start: int, doubtful: bool) -> int | None:
    letters = _LETTERS.match(text, start)
    if letters is None:
        return None
    for end in range(letters.end(), letters.start(1), -1):
        name = text[letters.start(1) : end]
        given, honoured = look_up(name), _HONORIFIC.match(text, end) is not None
        cut_short = _RUN.fullmatch(text, end - 1, end + 1) is not None and end < len(text) and not honoured
        if not given.given or cut_short or (_KANA.match(name) and len(name) < 3 and not honoured):
            continue
        if honoured or given.popular or not (doubtful and (given.ordinary or len(name) == 1)):
            return end
    return None


def _before_honorific(text: str, run: re.Match[str]) -> Finding | None:
    inside = _TITLE_INSIDE.search(text, run.start() + 1, run.end() + 1)
    end = inside.start() if inside else run.end()
    if not _HONORIFIC.match(text, end):
        return None
    name = text[max(run.start(), end - _LONGEST_NAME) : end]
    endings = (name[-length:] for length in range(len(name), 1, -1))
    listed = name if look_up(name).listed else next((ending for ending in endings if look_up(ending).family), None)
    if listed is None and (look_up(name).ordinary or _NOT_A_NAME.search(name) or look_up(name[-2:]).ordinary):
        return None
    if len(name) == 1 and look_up(text[end - 1 : end + 1]).ordinary:
        return None
    return Finding(end - len(listed or name), end, "name", certain=True)


JAPANESE_NAMES = Detector(("name",), f"[{KANJI}{KATAKANA}{HANGUL}]|さん|ちゃん|くん", _find)
