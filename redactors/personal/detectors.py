"""Names every detector, and runs those whose trigger fires."""

from collections.abc import Iterator
from functools import cache
from itertools import chain

import re2

from redactors.personal import accounts, addresses, identity_numbers, networks, tables
from redactors.personal.birth_dates import BIRTH_DATES
from redactors.personal.checked_numbers import CHECKED_NUMBERS
from redactors.personal.emails import EMAILS
from redactors.personal.fields import FIELDS
from redactors.personal.finding import Detector, Finding
from redactors.personal.japanese_addresses import JAPANESE_ADDRESSES
from redactors.personal.japanese_names import JAPANESE_NAMES
from redactors.personal.phones import PHONES
from redactors.personal.plain_names import PLAIN_NAMES
from redactors.personal.prose import PROSE_NAMES
from redactors.personal.signatures import SIGNATURES

DETECTORS = [
    *CHECKED_NUMBERS,
    *accounts.DETECTORS,
    *addresses.DETECTORS,
    *identity_numbers.DETECTORS,
    *networks.DETECTORS,
    *tables.DETECTORS,
    BIRTH_DATES,
    EMAILS,
    FIELDS,
    JAPANESE_ADDRESSES,
    JAPANESE_NAMES,
    PHONES,
    PLAIN_NAMES,
    PROSE_NAMES,
    SIGNATURES,
]

# A long text is read in windows, so that one trigger does not set a detector to work on all of it.
_WINDOW = 4000
_MARGIN = 300
# RE2 builds its automaton as it reads, and the states of many triggers in one multiply.
_GATE_SIZE = 20


class Gate:
    """One pass over a text, which says which detectors need to look at it."""

    def __init__(self, detectors: list[Detector]) -> None:
        self._detectors = detectors
        self._triggers = re2.Set.SearchSet()
        for detector in detectors:
            self._triggers.Add(detector.trigger)
        self._always = self._triggers.Add("^")
        self._triggers.Compile()

    def triggered(self, text: bytes) -> list[Detector]:
        # RE2 reports running out of memory as no match, even of a pattern that always matches.
        fired = self._triggers.Match(text) or range(self._always)
        return [self._detectors[index] for index in fired if index != self._always]


@cache
def _gates(entities: frozenset[str]) -> list[Gate]:
    wanted = [detector for detector in DETECTORS if not entities.isdisjoint(detector.entities)]
    return [Gate(wanted[first : first + _GATE_SIZE]) for first in range(0, len(wanted), _GATE_SIZE)]


def detect(text: str, entities: frozenset[str], *, shell: bool, spacy_model: str | None) -> Iterator[Finding]:
    gates = _gates(entities)
    model = _model(spacy_model) if "name" in entities else []
    far_sighted = set()
    # Each window answers for its middle, where it sees what comes before a value and after it.
    for first in range(0, len(text), _WINDOW):
        offset = max(0, first - _MARGIN)
        window = text[offset : first + _WINDOW + _MARGIN]
        encoded = window.encode(errors="replace")
        for detector in chain(model, *[gate.triggered(encoded) for gate in gates]):
            if detector.far_sighted:
                far_sighted.add(detector.find)
                continue
            # Past its first window a command is a document or a script, in which quotes cannot be paired.
            find = (shell and not first and detector.find_in_command) or detector.find
            for start, end, entity, certain in find(window):
                if first <= offset + start < first + _WINDOW:
                    yield Finding(offset + start, offset + end, entity, certain)
    for find in far_sighted:
        yield from find(text)


def _model(name: str | None) -> list[Detector]:
    if name is None:
        return []
    from redactors.personal.presidio import load_model

    return [Detector(("name",), "^", load_model(name))]
