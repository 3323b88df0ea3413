"""What stands in for a value: its kind and a number, and no part of the value itself."""

import re
import threading
from collections import Counter, OrderedDict
from collections.abc import Mapping
from enum import StrEnum

PLACEHOLDER = re.compile(r"\[(?:REDACTED_)?(?P<kind>[A-Z][A-Z0-9_]{0,60})_(?P<number>[1-9][0-9]{0,8})\]")
# Past this many values the least recently seen is forgotten, and gets a new number if it comes back.
MAX_REMEMBERED = 5_000


class Audience(StrEnum):
    """Who will read the redacted text."""

    JEV = "jev"
    AGENT = "agent"


def count_placeholders(text: str) -> Counter[str]:
    """How many placeholders of each kind the text holds."""
    return Counter(match["kind"].lower() for match in PLACEHOLDER.finditer(text))


class Numbering:
    """Gives one audience the same placeholder for the same value throughout a session."""

    def __init__(self, audience: Audience) -> None:
        self._opening = "[REDACTED_" if audience is Audience.AGENT else "["
        self._by_fingerprint: OrderedDict[str, str] = OrderedDict()
        self._highest: Counter[str] = Counter()
        self._lock = threading.Lock()

    def placeholder(self, kind: str, fingerprint: str) -> str:
        with self._lock:
            placeholder = self._by_fingerprint.get(fingerprint)
            if placeholder is None:
                kind = kind.upper()
                self._highest[kind] += 1
                placeholder = f"{self._opening}{kind}_{self._highest[kind]}]"
            self._remember(fingerprint, placeholder)
            return placeholder

    def issued_in(self, text: str) -> list[str]:
        """The placeholders in the text that this numbering gave out, each once."""
        issued = (
            match[0]
            for match in PLACEHOLDER.finditer(text)
            if match[0].startswith(self._opening) and int(match["number"]) <= self._highest[match["kind"]]
        )
        return list(dict.fromkeys(issued))

    def restore(self, issued: Mapping[str, str]) -> None:
        with self._lock:
            for placeholder, fingerprint in issued.items():
                if match := PLACEHOLDER.fullmatch(placeholder):
                    self._highest[match["kind"]] = max(self._highest[match["kind"]], int(match["number"]))
                    self._remember(fingerprint, placeholder)

    def _remember(self, fingerprint: str, placeholder: str) -> None:
        self._by_fingerprint[fingerprint] = placeholder
        self._by_fingerprint.move_to_end(fingerprint)
        if len(self._by_fingerprint) > MAX_REMEMBERED:
            self._by_fingerprint.popitem(last=False)
