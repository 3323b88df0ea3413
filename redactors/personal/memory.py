"""Names and user names that a session has seen in a telling position, so that they are hidden wherever they recur."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator

from redactors.personal.finding import Finding
from redactors.personal.lexicon import LONGEST_WORD, fold, look_up
from redactors.personal.patterns import regex
from redactors.personal.words import LETTER, UNSPACED, words_where

# Each kind has its own limit, so that a dump of customers cannot push out the user's own login.
LIMITS = {"name": 2000, "user": 200}

_PART = regex(f"[{LETTER}]{{3,}}|[{UNSPACED}]{{2,}}")
_LOGIN = regex(rf"[{LETTER}]{{1,40}}(?:[._-][{LETTER}]{{1,40}})?\d{{0,8}}")
_CODE_AFTER = regex(r"[(_/]|\.\w")
_FIRST_UNSPACED = "ぁ"


class Memory:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._known: dict[str, OrderedDict[str, None]] = {entity: OrderedDict() for entity in LIMITS}

    def recurrences(self, text: str, findings: Iterable[Finding]) -> list[Finding]:
        """Learns from the findings in `text`, and finds everything learnt so far in it."""
        values = {(text[start:end], entity) for start, end, entity, certain in findings if certain}
        # The limits apply between texts: within one, nothing is forgotten.
        fresh = {key: entity for value, kind in sorted(values) for key, entity in _keys(value, kind)}
        names, users = self._known["name"], self._known["user"]
        if not (fresh or names or users):
            return []
        self._remember(fresh)

        def entity_of(word: str) -> str | None:
            key = fold(word)
            return "user" if key in users else "name" if key in names else fresh.get(key)

        found = list(_find_spaced(text, entity_of))
        if not text.isascii():
            with self._lock:
                keys = [*fresh, *names, *users]
            found += _find_unspaced(text, keys)
        return found

    def _remember(self, fresh: dict[str, str]) -> None:
        with self._lock:
            for key, entity in fresh.items():
                known = self._known[entity]
                known[key] = None
                known.move_to_end(key)
                if len(known) > LIMITS[entity]:
                    known.popitem(last=False)


def _keys(value: str, entity: str) -> Iterator[tuple[str, str]]:
    """A word with another meaning is learnt only if it is a known name, so `/home/curl` cannot blank a verb."""
    if entity == "user" and not value.isalpha() and _LOGIN.fullmatch(value):
        yield fold(value), entity
    if entity == "email":
        mailbox = value.partition("@")[0]
        readings = (reading for part in _PART.findall(mailbox) for reading in (part, part[1:]))
        yield from ((fold(part), "name") for part in readings if len(part) > 3 and look_up(part).listed)
        return
    for part in _PART.findall(value):
        word = look_up(part)
        if len(part) <= LONGEST_WORD and (not word.innocent or word.popular or (word.listed and word.proper)):
            yield part if part >= _FIRST_UNSPACED else fold(part), entity


def _find_spaced(text: str, entity_of: Callable[[str], str | None]) -> Iterator[Finding]:
    for start, end in words_where(entity_of, text):
        entity = entity_of(text[start:end]) or "name"  # Another thread may have pushed it out meanwhile.
        login = _LOGIN.match(text, start)
        if login and login.end() > end and entity_of(login[0]):
            yield Finding(*login.span(), "user")
        elif not look_up(text[start:end]).innocent or _is_written_as_name(text, start, end, entity):
            yield Finding(start, end, entity)


def _is_written_as_name(text: str, start: int, end: int, entity: str) -> bool:
    """For a name that is also a word: `Mark` and `mark@`, but not `mark the test` or `Page.tsx`."""
    written, word = text[start:end], look_up(text[start:end])
    if written.istitle():
        return not _CODE_AFTER.match(text, end)
    if word.technical:
        return False
    return not word.everyday or (entity == "user" and text[end : end + 1] in ("@", ":"))


def _find_unspaced(text: str, keys: Iterable[str]) -> Iterator[Finding]:
    """With no spaces to split at, the search goes by the first letters of what is known."""
    wanted = {key for key in keys if key >= _FIRST_UNSPACED}
    if not wanted:
        return
    lengths, openings = {len(key) for key in wanted}, {key[:2] for key in wanted}
    for start in range(len(text)):
        if text[start : start + 2] in openings:
            ends = (start + length for length in lengths if text[start : start + length] in wanted)
            yield from (Finding(start, min(end, len(text)), "name") for end in ends)
