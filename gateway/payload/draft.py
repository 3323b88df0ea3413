"""A request while it is being redacted, and once it is."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import InitVar, dataclass, field

from gateway.jev.questions import Questions
from gateway.ledger.records import FieldSize, Purpose
from gateway.redaction import scan_command
from gateway.shell import Script
from redactors import JSON, Audience, Redactor, Scanned, count_placeholders

_SEAL = object()


@dataclass(frozen=True)
class Payload:
    """Made by `Draft.seal` alone."""

    seal: InitVar[object]
    purpose: Purpose
    path: str
    model: str = ""
    state: JSON = None
    questions: Questions = field(default_factory=dict)
    body: bytes = b""
    raw_bytes: int = 0
    fields: tuple[FieldSize, ...] = ()
    # Why Jev sees less than would decide a verdict.
    gaps: tuple[str, ...] = ()

    def __post_init__(self, seal: object) -> None:
        if seal is not _SEAL:
            raise TypeError("a Payload comes from Draft.seal, after redaction")


MODELS_REQUEST = Payload(_SEAL, "models", "/v1/models")


class Draft:
    def __init__(self, redactor: Redactor, cwd: str, budget: int) -> None:
        self._redactor, self._cwd = redactor, cwd
        self._raw_bytes = 0
        self._fields: dict[str, FieldSize] = {}
        # Characters that the request may still hold.
        self.room = budget
        self.gaps: list[str] = []

    def learn(self, text: str, audience: Audience = Audience.AGENT) -> None:
        """Find the values in a text that is not sent, so that they are hidden where they recur in one that is."""
        self._redactor.scan(text, audience, cwd=self._cwd)

    def scan(self, text: str) -> Scanned:
        return self._redactor.scan(text, Audience.JEV, cwd=self._cwd)

    def scan_command(self, script: Script) -> Scanned:
        return scan_command(self._redactor, script, self._cwd)

    def redact(self, value: JSON) -> JSON:
        return self._redactor.redact_value(value, Audience.JEV, cwd=self._cwd)[0]

    def count(self, name: str, raw: JSON, shown: JSON) -> None:
        """Note what a field was and what is left of it."""
        raw_text, shown_text = "".join(texts_in(raw)), "".join(texts_in(shown))
        self._raw_bytes += len(raw_text.encode(errors="replace"))
        self.room -= len(shown_text)
        earlier = self._fields.get(name) or FieldSize(name, 0, 0)
        redactions = count_placeholders(shown_text) + Counter(earlier.redactions)
        self._fields[name] = FieldSize(
            name, earlier.raw_chars + len(raw_text), earlier.sent_chars + len(shown_text), dict(redactions)
        )

    @property
    def has_placeholders(self) -> bool:
        return any(size.redactions for size in self._fields.values())

    def seal(self, purpose: Purpose, model: str, state: JSON, questions: Questions) -> Payload:
        request = {"model": model, "state": state, "questions": questions}
        body = json.dumps(request, ensure_ascii=False, separators=(",", ":"), allow_nan=False).encode(errors="replace")
        fields, gaps = tuple(self._fields.values()), tuple(dict.fromkeys(self.gaps))
        return Payload(_SEAL, purpose, "/v1/systemone", model, state, questions, body, self._raw_bytes, fields, gaps)


def texts_in(value: JSON) -> Iterator[str]:
    """Every key and value in nested JSON, as text."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield str(key)
            yield from texts_in(item)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from texts_in(item)
    elif value is not None:
        yield str(value)
