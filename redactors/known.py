"""Values already known to be secret, found again wherever they reappear, plain or encoded."""

import base64
import json
import re
import threading
from collections.abc import Iterator
from urllib.parse import quote, quote_plus

from redactors.decoding import decode
from redactors.prefilter import Prefilter
from redactors.secrets.encodings import readable, whole_blob
from redactors.secrets.values import Look, is_coined, is_passphrase, look
from redactors.spans import Category, Span

# Past either limit, the value learned longest ago is forgotten.
MOST_VALUES = 1_000
MOST_CHARACTERS = 200_000
LONGEST_VALUE = 8_192

# A shorter value could be part of another word by chance.
_STANDS_ALONE_BELOW = 10
# Compiling a spelling costs about as much as searching this many characters for it.
_COMPILE_COST = 150_000
_CALL_COST = 200
_TAIL = 20


class KnownValues:
    """Kept in memory only. Safe to share between threads."""

    def __init__(self) -> None:
        self._values: dict[str, tuple[str, Category]] = {}
        self._characters = 0
        self._search = _Search()
        self._is_stale = False
        self._lock = threading.Lock()

    def learn(self, value: str, kind: str, category: Category = Category.SECRET) -> None:
        """Remember the value, unless it is so short or ordinary that it would blank innocent text."""
        if self._values.get(value, (kind, Category.PATH))[1] <= category:
            return
        for form in dict.fromkeys(_plain_forms(value[: 4 * LONGEST_VALUE])):
            if is_distinctive(form):
                self._remember(form, kind, category)

    def find(self, text: str) -> list[Span]:
        if not self._values:
            return []
        with self._lock:
            if self._is_stale:
                self._search.update(self._values)
                self._is_stale = False
            return self._search.find(text)

    def _remember(self, value: str, kind: str, category: Category) -> None:
        with self._lock:
            if value not in self._values:
                self._characters += len(value)
            elif self._values[value][1] <= category:
                return
            self._values[value], self._is_stale = (kind, category), True
            while len(self._values) > MOST_VALUES or self._characters > MOST_CHARACTERS:
                oldest = next(iter(self._values))
                self._characters -= len(oldest)
                del self._values[oldest]


def is_distinctive(value: str) -> bool:
    if not 6 <= len(value) <= LONGEST_VALUE or len(set(value)) < 5 or value[-_TAIL:] in value[:-1]:
        return False
    if value.isdigit():
        return len(value) >= 8 and value not in "01234567890"
    seen = look(value)
    return seen >= Look.COINED or (seen is Look.WORD and is_coined(value)) or is_passphrase(value)


def _plain_forms(value: str) -> Iterator[str]:
    """A value may itself have been found encoded, or be the many lines of a key."""
    yield value
    plain = decode(value).text
    if "\n" in plain:
        yield from re.findall(r"[A-Za-z0-9+/]{40,}", plain)
    else:
        yield plain
        yield readable(plain).strip()


def _spellings(value: str) -> dict[str, bool]:
    """Each way that the value may be written, and whether that way is part of a longer encoded run."""
    data = value.encode(errors="surrogatepass")
    escaped = json.dumps(value)[1:-1]
    spellings = dict.fromkeys((value, quote(data, safe=""), quote(data), quote_plus(data), escaped), False)
    spellings |= dict.fromkeys((escaped.replace("/", "\\/"), re.sub(r"([^\w@%+=:,./-])", r"\\\1", value)), False)
    spellings |= dict.fromkeys((data.hex(), data.hex().upper()), True)
    for shift in range(3):
        # The characters at either end also depend on the value's neighbours.
        core = slice((shift * 4 + 2) // 3, (shift + len(data)) * 4 // 3)
        for encode in (base64.b64encode, base64.urlsafe_b64encode):
            spellings[encode(bytes(shift) + data)[core].decode()] = True
    return spellings


class _Search:
    """Looks for each new spelling in turn, until that has cost as much as compiling all into one pass would."""

    def __init__(self) -> None:
        self._spelled: dict[str, dict[str, bool]] = {}
        self._meanings: dict[str, tuple[bool, str, Category]] = {}
        self._prefilter: Prefilter | None = None
        self._compiled: list[str] = []
        self._loose: set[str] = set()
        self._spent = 0

    def update(self, values: dict[str, tuple[str, Category]]) -> None:
        self._spelled = {value: self._spelled.get(value) or _spellings(value) for value in values}
        # Where two values share a spelling, the surer one comes last and stays.
        self._meanings = {
            spelling: (is_encoded, *values[value])
            for value in sorted(values, key=lambda value: -values[value][1])
            for spelling, is_encoded in self._spelled[value].items()
        }
        self._loose = self._meanings.keys() - self._compiled

    def find(self, text: str) -> list[Span]:
        spans, blob_end = [], 0
        for end, spelling in sorted(self._occurrences(text)):
            is_encoded, kind, category = self._meanings[spelling]
            start = end - len(spelling)
            if is_encoded:
                if end > blob_end:
                    start, blob_end = whole_blob(text, end, min(start, blob_end))
                    spans.append(Span(min(start, end - len(spelling)), blob_end, kind, category))
            elif len(spelling) >= _STANDS_ALONE_BELOW or not _continues(text, start, end):
                spans.append(Span(start, end, kind, category))
        return spans

    def _occurrences(self, text: str) -> Iterator[tuple[int, str]]:
        self._spent += (len(text) + _CALL_COST) * len(self._loose)
        if self._spent > _COMPILE_COST * (len(self._meanings) + 20):
            self._compile()
        for number, ends in self._prefilter.hits(text).items() if self._prefilter else ():
            if (spelling := self._compiled[number]) in self._meanings:
                yield from ((end, spelling) for end in ends if text.endswith(spelling, 0, end))
        for spelling in self._loose:
            at = text.find(spelling)
            while at >= 0:
                yield at + len(spelling), spelling
                at = text.find(spelling, at + 1)

    def _compile(self) -> None:
        spellings = list(self._meanings)
        self._prefilter = Prefilter([(at, _literal(spelling[-_TAIL:])) for at, spelling in enumerate(spellings)])
        self._compiled, self._loose, self._spent = spellings, set(), 0


def _literal(text: str) -> bytes:
    return b"".join(b"\\x%02x" % byte for byte in text.encode(errors="surrogatepass"))


def _continues(text: str, start: int, end: int) -> bool:
    """Whether the match is only part of a longer word. A flag or an escape may touch it, as in `-phunter22`."""
    before = text[max(0, start - 3) : start]
    return bool(re.match(r"[A-Za-z0-9]", text[end : end + 1]) or re.fullmatch(r"[A-Za-z0-9]{2}[A-Za-ln-z0-9]", before))
