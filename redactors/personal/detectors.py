"""Names every detector, and runs those whose trigger fires."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache

import re2

from redactors.personal import accounts, addresses, identity_numbers, networks, plain_names, prose, tables
from redactors.personal.birth_dates import BIRTH_DATES
from redactors.personal.checked_numbers import CHECKED_NUMBERS
from redactors.personal.emails import EMAILS
from redactors.personal.fields import FIELDS
from redactors.personal.finding import Detector, Finding
from redactors.personal.japanese_addresses import JAPANESE_ADDRESSES
from redactors.personal.japanese_names import JAPANESE_NAMES
from redactors.personal.phones import PHONES
from redactors.personal.signatures import SIGNATURES

Find = Callable[[str], Iterable[Finding]]

# A long text is read in windows, so that one trigger does not set a detector to work on all of it.
_WINDOW = 4000
_MARGIN = 300


class _Gate:
    """One pass over a text, which says which detectors need to look at it."""

    def __init__(self, detectors: Iterable[Detector], entities: Collection[str]) -> None:
        self._detectors = [detector for detector in detectors if any(one in entities for one in detector.entities)]
        self._triggers = re2.Set.SearchSet()
        for detector in self._detectors:
            self._triggers.Add(detector.trigger)
        self._always = self._triggers.Add("")
        self._triggers.Compile()

    def triggered(self, text: str) -> list[Find]:
        # RE2 reports running out of memory as no match, even of the empty pattern.
        fired = self._triggers.Match(text.encode(errors="replace")) or range(self._always)
        return [self._detectors[index].find for index in fired if index != self._always]


@cache
def _gates(entities: frozenset[str], shell: bool) -> tuple[_Gate, _Gate]:
    """For the whole text, since a header rules its rows however far below they are, and for a window."""
    local = [
        *CHECKED_NUMBERS,
        *accounts.DETECTORS,
        *addresses.DETECTORS,
        *identity_numbers.DETECTORS,
        *networks.DETECTORS,
        *plain_names.DETECTORS,
        BIRTH_DATES,
        EMAILS,
        FIELDS,
        JAPANESE_ADDRESSES,
        JAPANESE_NAMES,
        PHONES,
        SIGNATURES,
        prose.COMMAND_NAMES if shell else prose.PROSE_NAMES,
    ]
    return _Gate(tables.DETECTORS, entities), _Gate(local, entities)


def detect(text: str, entities: frozenset[str], *, shell: bool, spacy_model: str | None) -> Iterator[Finding]:
    whole, local = _gates(entities, shell)
    model = _model(spacy_model) if "name" in entities else []
    for find in whole.triggered(text):
        yield from find(text)
    # Each window answers for its middle, where it sees what comes before a value and after it.
    for first in range(0, len(text), _WINDOW):
        offset = max(0, first - _MARGIN)
        window = text[offset : first + _WINDOW + _MARGIN]
        for find in local.triggered(window) + model:
            for start, end, entity, certain in find(window):
                if first <= offset + start < first + _WINDOW:
                    yield Finding(offset + start, offset + end, entity, certain)


def _model(name: str | None) -> list[Find]:
    if name is None:
        return []
    from redactors.personal.presidio import load_model

    return [load_model(name)]
