"""One agent session's redactor: runs the detectors that an audience needs and merges what they find."""

import hashlib
import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from redactors.custom import find_patterns, find_terms
from redactors.known import KnownValues
from redactors.opaque import find_opaque
from redactors.placeholders import PLACEHOLDER, Audience, Numbering
from redactors.scanned import Finding, Scanned
from redactors.secrets import find_secrets
from redactors.spans import Category, Span, merge

if TYPE_CHECKING:
    from redactors.personal import PersonalFinder

JSON: TypeAlias = Any


@dataclass(frozen=True)
class Settings:
    """`patterns` and `terms` are hidden from Jev, `secret_patterns` from both audiences, `exempt` values from none."""

    patterns: tuple[str, ...] = ()
    secret_patterns: tuple[str, ...] = ()
    terms: tuple[str, ...] = ()
    exempt: tuple[str, ...] = ()
    entities: tuple[str, ...] | None = None
    spacy_model: str | None = None


_DEFAULTS = Settings()


class RedactionError(Exception):
    """Redaction could not finish, so the text must not be used. The message holds none of it."""


class Redactor:
    """Remembers the session's secrets and placeholders, in memory only. Safe to share between threads."""

    def __init__(self, settings: Settings = _DEFAULTS, fingerprint: Callable[[str], str] | None = None) -> None:
        self.settings = settings
        self.released: frozenset[str] = frozenset()
        self._digest = fingerprint or _randomly_keyed_digest()
        self._known = KnownValues()
        self._numbering = {audience: Numbering(audience) for audience in Audience}

    def learn_variables(self, variables: Mapping[str, str]) -> None:
        """Learn the values of secret-named variables, and the credentials inside any other."""
        for name, value in variables.items():
            self._secrets(value, Audience.AGENT, name)

    def learn_dotenv(self, text: str) -> None:
        self._secrets(text, Audience.AGENT, None)

    def scan(
        self, text: str, audience: Audience, *, cwd: str | None = None, key: str | None = None, shell: bool = False
    ) -> Scanned:
        """`key` is the object key that the text sits under; `shell` says that it is a shell command."""
        with _failing_closed():
            return self._finish(text, self._secrets(text, audience, key), audience, cwd, key, shell)

    def redact(self, text: str, audience: Audience, *, cwd: str | None = None) -> str:
        return self.scan(text, audience, cwd=cwd).show()

    def redact_value(self, value: JSON, audience: Audience, *, cwd: str | None = None) -> tuple[JSON, list[Finding]]:
        """Redact every string in nested JSON and, for Jev, every object key and number too."""
        findings: list[Finding] = []
        secrets: dict[tuple[str, str | None], list[Span]] = {}

        def learn(text: str, key: str | None) -> str:
            if (text, key) not in secrets:
                secrets[text, key] = self._secrets(text, audience, key)
            return text

        def replace(text: str, key: str | None) -> str:
            scanned = self._finish(text, secrets[text, key], audience, cwd, key, shell=False)
            findings.extend(scanned.findings())
            return scanned.show()

        with _failing_closed():
            _map_texts(value, learn, audience is Audience.JEV)
            return _map_texts(value, replace, audience is Audience.JEV), findings

    def holds_known_secret(self, text: str) -> bool:
        with _failing_closed():
            return any(span.category is Category.SECRET for span in self._known.find(text))

    def issued_in(self, text: str) -> list[str]:
        """The placeholders in the text that the agent was given in this session."""
        return self._numbering[Audience.AGENT].issued_in(text)

    def restore(self, issued: Mapping[str, str]) -> None:
        """Take up the agent's placeholders, each with its fingerprint, from before a restart."""
        self._numbering[Audience.AGENT].restore(issued)

    def _secrets(self, text: str, audience: Audience, key: str | None) -> list[Span]:
        spans = find_secrets(text, key=key, doubtful=audience is Audience.JEV)
        spans += find_patterns(text, self.settings.secret_patterns, "secret", Category.SECRET)
        for span in spans:
            self._known.learn(text[span.start : span.end], span.kind)
        return spans

    def _finish(
        self, text: str, secrets: list[Span], audience: Audience, cwd: str | None, key: str | None, shell: bool
    ) -> Scanned:
        spans = [*secrets, *self._known.find(text)]
        if audience is Audience.JEV:
            spans += self._private(text, key, shell)
        spans = merge(span for span in spans if text[span.start : span.end] not in self.settings.exempt)
        if audience is Audience.AGENT and self.released:
            spans = [span for span in spans if self._fingerprint(text[span.start : span.end]) not in self.released]
        if audience is Audience.JEV and cwd and len(cwd) > 1:
            here = re.finditer(rf"(?<![\w./-]){re.escape(cwd)}(?![\w.-])", text)
            spans = merge([*spans, *(Span(*match.span(), "cwd", Category.PATH, ".") for match in here)])
        return Scanned(text, spans, audience, self._numbering[audience], self._fingerprint)

    def _private(self, text: str, key: str | None, shell: bool) -> list[Span]:
        settings = self.settings
        spans = [
            *find_patterns(text, settings.patterns, "custom", Category.CUSTOM),
            *find_terms(text, settings.terms),
            *self._personal.find(
                text, key=key, shell=shell, entities=settings.entities, spacy_model=settings.spacy_model
            ),
            *find_opaque(text),
        ]
        return [span for span in spans if not PLACEHOLDER.fullmatch(text, span.start, span.end)]

    @cached_property
    def _personal(self) -> "PersonalFinder":
        from redactors.personal import PersonalFinder  # Presidio takes a second to load.

        return PersonalFinder()

    def _fingerprint(self, value: str) -> str:
        return self._digest(value.encode(errors="backslashreplace").decode())


def _randomly_keyed_digest() -> Callable[[str], str]:
    key = os.urandom(32)
    return lambda value: hashlib.blake2b(value.encode(), key=key, digest_size=16).hexdigest()


@contextmanager
def _failing_closed() -> Iterator[None]:
    try:
        yield
    except RedactionError:
        raise
    except Exception as error:  # Its text could quote the input, so only its type is passed on.
        raise RedactionError(f"redaction could not finish ({type(error).__name__})") from None


def _map_texts(value: JSON, change: Callable[[str, str | None], str], everything: bool, key: str | None = None) -> JSON:
    if isinstance(value, str):
        return change(value, key)
    if isinstance(value, list | tuple):
        return [_map_texts(item, change, everything, key) for item in value]
    if isinstance(value, Mapping):
        changed: dict[str, JSON] = {}
        for name, item in value.items():
            shown = change(str(name), None) if everything else name
            if shown in changed:
                shown = f"{shown}#{len(changed)}"
            changed[shown] = _map_texts(item, change, everything, str(name))
        return changed
    if everything and isinstance(value, int | float) and not isinstance(value, bool):
        shown = change(str(value), key)
        return value if shown == str(value) else shown
    return value
