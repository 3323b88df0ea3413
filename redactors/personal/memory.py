"""Names and user names that a session has seen in a telling position, so that they are hidden wherever they recur."""

import re
import threading
from collections.abc import Iterable, Iterator
from itertools import islice

from redactors.personal.finding import Finding
from redactors.personal.lexicon import LETTER, UNSPACED, fold, look_up

# Each kind has its own limit, so that a dump of customers cannot push out the user's own login.
_LIMITS = {"name": 2000, "user": 200}
_LONGEST = 64

_WORD = re.compile(f"[{LETTER}]+|[{UNSPACED}]+")
_LOGIN = re.compile(rf"[{LETTER}\d]+(?:[._-][{LETTER}\d]+)?")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_LONGEST_UNSPACED = 8


class Memory:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._known: dict[str, dict[str, None]] = {entity: {} for entity in _LIMITS}

    def recurrences(self, text: str, findings: Iterable[Finding]) -> Iterator[Finding]:
        """Learns from the findings in `text`, and finds everything learnt so far in it."""
        learnt: dict[str, dict[str, None]] = {entity: {} for entity in _LIMITS}
        for start, end, entity, certain in findings:
            if certain:
                learnt[entity].update(dict.fromkeys(_keys(text[start:end], entity)))
        with self._lock:
            for entity, keys in learnt.items():
                # The limit applies only afterwards: within one text, nothing is forgotten.
                if keys:
                    learnt[entity] = {key: None for key in self._known[entity] if key not in keys} | keys
                    self._known[entity] = dict.fromkeys(reversed([*islice(reversed(learnt[entity]), _LIMITS[entity])]))
                else:
                    learnt[entity] = self._known[entity]
        return _find(text, learnt["name"], learnt["user"])


def _keys(value: str, entity: str) -> Iterator[str]:
    """A word with another meaning is learnt only if it is a known name, so `/home/curl` cannot blank a verb."""
    if entity == "user" and not value.isalpha() and len(value) <= _LONGEST:
        yield fold(value)
    for part in _WORD.findall(value):
        word = look_up(part)
        shortest = 2 if _UNSPACED.match(part) else 3
        if shortest <= len(part) <= _LONGEST and (not word.innocent or word.popular or (word.listed and word.proper)):
            yield fold(part)


def _find(text: str, names: dict[str, None], users: dict[str, None]) -> Iterator[Finding]:
    if not names and not users:
        return
    for match in _WORD.finditer(text):
        key = fold(match[0])
        if key in names or key in users:
            if not look_up(match[0]).innocent or _is_written_as_name(text, match, key in users):
                yield Finding(*match.span(), "name" if key in names else "user")
        elif not key.isascii() and _UNSPACED.match(key):
            yield from _find_unspaced(match, names, users)
    if any(not user.isalpha() for user in users):
        yield from (Finding(*match.span(), "user") for match in _LOGIN.finditer(text) if fold(match[0]) in users)


def _is_written_as_name(text: str, match: re.Match[str], is_login: bool) -> bool:
    """For a name that is also a word: `Mark` and `mark@`, but not `mark the test` or `Page.tsx`."""
    word, after = look_up(match[0]), text[match.end() : match.end() + 2]
    if match[0].islower():
        return is_login and not word.technical and (not word.everyday or after[:1] in ("@", ":"))
    return match[0].istitle() and not re.match(r"[(_/]|\.\w", after)


def _find_unspaced(run: re.Match[str], names: dict[str, None], users: dict[str, None]) -> Iterator[Finding]:
    letters = run[0]
    for start in range(len(letters) - 1):
        for end in range(start + 2, min(len(letters), start + _LONGEST_UNSPACED) + 1):
            if letters[start:end] in names or letters[start:end] in users:
                yield Finding(run.start() + start, run.start() + end, "name")
