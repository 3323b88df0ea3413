"""One agent session's redactor: runs the detectors that an audience needs and merges what they find."""

import hashlib
import os
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from redactors.custom import find_own, find_patterns
from redactors.decoding import decode
from redactors.dotenv import variables_in
from redactors.known import MOST_VALUES, KnownValues
from redactors.opaque import find_opaque
from redactors.placeholders import PLACEHOLDER, Audience, Numbering
from redactors.scanned import Finding, Scanned
from redactors.secrets.labels import label_of
from redactors.secrets.scanner import shared_scanner
from redactors.secrets.shell import within_commands
from redactors.secrets.values import Look, is_passphrase
from redactors.spans import Category, RedactionError, Span, merge, outside
from redactors.structure import JSON, Walk, across

if TYPE_CHECKING:
    from redactors.personal import PersonalFinder

MOST_CHARACTERS = {Audience.AGENT: 256_000_000, Audience.JEV: 32_000_000}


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


def warm_up(cache: Path | None = None) -> None:
    """Compile the cues now, or read them from a folder that keeps them. Without this, the first scan compiles them."""
    shared_scanner(cache)


class Redactor:
    """Remembers the session's secrets and placeholders, in memory only. Safe to share between threads."""

    def __init__(self, settings: Settings = _DEFAULTS, fingerprint: Callable[[str], str] | None = None) -> None:
        self.settings = settings
        self.released: frozenset[str] = frozenset()
        self._digest = fingerprint or _randomly_keyed_digest()
        # Kept apart, so that a flood of findings cannot push out the project's own values.
        self._given, self._found = KnownValues(), KnownValues()
        # Only Jev loses these, so the agent's output is not searched for them.
        self._doubted = KnownValues()
        self._personal = cache(_personal_finder)
        self._numbering = {audience: Numbering(audience) for audience in Audience}

    def under(self, settings: Settings, released: frozenset[str] = frozenset()) -> "Redactor":
        """A view with other settings, which shares all that this redactor knows and will learn."""
        view = copy(self)
        view.settings, view.released = settings, released
        return view

    def fresh(self) -> "Redactor":
        """A redactor that knows the same variables, but none of this one's findings or placeholders."""
        other = Redactor(self.settings, self._digest)
        other._given = self._given
        return other

    def learn_variables(self, variables: Mapping[str, str]) -> None:
        """Learn the values of secret-named variables, and the credentials inside any other."""
        for name, value in variables.items():
            for span in self._secrets(value, name, Audience.AGENT)[-MOST_VALUES:]:
                self._given.learn(value[span.start : span.end], span.kind, span.category)
            if (label := label_of(name)) and (label.needs <= Look.COINED or is_passphrase(value)):
                self._given.learn(value.strip(), label.kind)

    def learn_dotenv(self, text: str) -> None:
        for name, value in variables_in(text):
            self.learn_variables({name: value})

    def scan(
        self,
        text: str,
        audience: Audience,
        *,
        cwd: str | None = None,
        key: str | None = None,
        shell: bool = False,
        breaks: Sequence[int] = (),
    ) -> Scanned:
        """`key` is the object key that the text sits under.

        `shell` says that it is a shell command, and `breaks` where its programs and redirections' targets begin.
        """
        with _failing_closed:
            return self._finish(text, self._new_secrets(text, audience, key, breaks), audience, cwd, key, shell)

    def redact(self, text: str, audience: Audience, *, cwd: str | None = None) -> str:
        return self.scan(text, audience, cwd=cwd).show()

    def redact_value(self, value: JSON, audience: Audience, *, cwd: str | None = None) -> tuple[JSON, list[Finding]]:
        """Redact every string and object key in nested JSON and, for Jev, every number too."""
        findings: list[Finding] = []
        secrets: dict[tuple[str, str | None], list[Span]] = {}
        in_lists: defaultdict[str, set[Span]] = defaultdict(set)

        def learn(text: str, key: str | None) -> str:
            if (text, key) not in secrets:
                secrets[text, key] = self._new_secrets(text, audience, key)
            return text

        def replace(text: str, key: str | None) -> str:
            scanned = self._finish(
                text, [*secrets[text, key], *in_lists.get(text, ())], audience, cwd, key, shell=False
            )
            findings.extend(scanned.findings())
            return scanned.show()

        with _failing_closed:
            reading = Walk(learn, everything=audience is Audience.JEV)
            reading.over(value)
            for texts in reading.lists:
                for text, span in across(texts, lambda joined: self._new_secrets(joined, audience, None)):
                    in_lists[text].add(span)
            return Walk(replace, everything=audience is Audience.JEV).over(value), findings

    def holds_known_secret(self, text: str) -> bool:
        with _failing_closed:
            spans = self._known(text) + self._known(decode(text).text)
            return any(span.category is Category.SECRET for span in spans)

    def issued_in(self, text: str) -> list[str]:
        """The placeholders in the text that the agent was given in this session."""
        return self._numbering[Audience.AGENT].issued_in(text)

    def restore(self, issued: Mapping[str, str]) -> None:
        """Take up the agent's placeholders, each with its fingerprint, from before a restart."""
        self._numbering[Audience.AGENT].restore(issued)

    def _secrets(self, text: str, key: str | None, audience: Audience) -> list[Span]:
        spans = shared_scanner().find(text, key, lambda decoded: self._known(decoded, audience))
        if self.settings.secret_patterns:
            spans += find_patterns(text, self.settings.secret_patterns, "secret", Category.SECRET)
        return spans

    def _new_secrets(self, text: str, audience: Audience, key: str | None, breaks: Sequence[int] = ()) -> list[Span]:
        if len(text) > MOST_CHARACTERS[audience]:
            raise RedactionError(f"the text is longer than the limit of {MOST_CHARACTERS[audience]:,} characters")
        spans = self._secrets(text, key, audience)
        if breaks:
            spans = list(within_commands(text, spans, breaks))
        for span in spans[-2 * MOST_VALUES :]:
            known = self._found if span.category is Category.SECRET else self._doubted
            known.learn(text[span.start : span.end], span.kind, span.category)
        return spans

    def _known(self, text: str, audience: Audience = Audience.AGENT) -> list[Span]:
        spans = self._given.find(text) + self._found.find(text)
        return spans + self._doubted.find(text) if audience is Audience.JEV else spans

    def _finish(
        self, text: str, secrets: list[Span], audience: Audience, cwd: str | None, key: str | None, shell: bool
    ) -> Scanned:
        spans = secrets + self._known(text, audience)
        if audience is Audience.JEV:
            spans = _with_directory(
                text, cwd, spans + _sparing_hosts(text, self._private(text, key, shell, cwd), spans)
            )
        elif spans:
            spans = [span for span in spans if span.category is Category.SECRET]
        if spans:
            spans = outside(spans, [match.span() for match in PLACEHOLDER.finditer(text)])
            spans = merge(span for span in spans if not self._is_exempt(text, span))
        if audience is Audience.AGENT and self.released:
            spans = [span for span in spans if self._fingerprint(text[span.start : span.end]) not in self.released]
        return Scanned(text, spans, audience, self._numbering[audience], self._fingerprint)

    def _is_exempt(self, text: str, span: Span) -> bool:
        """Whether the span is an exempt value, or part of one."""
        return any(
            text.find(value, max(0, span.end - len(value)), span.start + len(value)) >= 0
            for value in self.settings.exempt
            if value
        )

    def _private(self, text: str, key: str | None, shell: bool, cwd: str | None) -> list[Span]:
        settings = self.settings
        return [
            *find_own(text, settings.patterns, settings.terms),
            *self._personal().find(
                text, key=key, shell=shell, cwd=cwd, entities=settings.entities, spacy_model=settings.spacy_model
            ),
            *find_opaque(text),
        ]

    def _fingerprint(self, value: str) -> str:
        return self._digest(value.encode(errors="backslashreplace").decode())


def _personal_finder() -> "PersonalFinder":
    from redactors.personal import PersonalFinder  # Only Jev's audience pays for loading it.

    return PersonalFinder()


def _sparing_hosts(text: str, private: list[Span], secrets: list[Span]) -> list[Span]:
    """In a URL, `password@host` is neither an address nor one value, and Jev needs the host."""
    starts = {span.end: span.start for span in secrets if text.startswith("@", span.end)}

    def takes_host(span: Span) -> bool:
        start = starts.get(text.rfind("@", span.start, span.end))
        is_url = start is not None and "://" in text[max(0, start - 200) : start]
        return start is not None and (span.kind == "email" or (span.kind == "value" and is_url and start <= span.start))

    return [span for span in private if not takes_host(span)] if starts else private


def _with_directory(text: str, cwd: str | None, spans: list[Span]) -> list[Span]:
    """The working directory becomes `.`, whatever its own path holds."""
    if not cwd or len(cwd := cwd.rstrip("/")) < 2 or cwd not in text:
        return spans
    places = [match.span() for match in re.finditer(rf"(?<![\w.-]){re.escape(cwd)}(?![\w-]|\.\w)", text)]
    return [*(Span(*place, "cwd", Category.PATH, ".") for place in places), *outside(spans, places)]


def _randomly_keyed_digest() -> Callable[[str], str]:
    key = os.urandom(32)
    return lambda value: hashlib.blake2b(value.encode(), key=key, digest_size=16).hexdigest()


class _FailingClosed:
    def __enter__(self) -> None:
        pass

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, Exception) and not isinstance(error, RedactionError):
            # Any other error's text could quote the input, so only its type is passed on.
            cause = error if isinstance(error, ModuleNotFoundError) else type(error).__name__
            raise RedactionError(f"redaction could not finish ({cause})") from None


_failing_closed = _FailingClosed()
