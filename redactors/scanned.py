"""A text with its spans, from which any slice can be shown safely."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass

from redactors.placeholders import Audience, Numbering
from redactors.spans import Category, Span

_LINE_END = re.compile(r"\r?\n")
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Finding:
    """One hidden value, described without the value. Lines count from 1."""

    kind: str
    category: Category
    line: int
    placeholder: str
    fingerprint: str


@dataclass(repr=False, slots=True)
class Scanned:
    """`spans` are in order and do not overlap. There is no `repr`, since `text` is raw."""

    text: str
    spans: list[Span]
    _audience: Audience
    _numbering: Numbering
    _fingerprint: Callable[[str], str]

    def show(self, start: int = 0, end: int | None = None) -> str:
        """That slice, redacted. A span that a cut touches is replaced whole."""
        if not self.spans and self._audience is Audience.AGENT:
            return self.text[start:end]
        start, end, _ = slice(start, end).indices(len(self.text))
        if start >= end:
            return ""
        pieces: list[str] = []
        for index in range(bisect_right(self.spans, start, key=lambda span: span.end), len(self.spans)):
            span = self.spans[index]
            if span.start >= end:
                break
            pieces += self.text[start : span.start], span.replacement or self._label(span)[0]
            if self._audience is Audience.AGENT:  # Later lines keep their numbers.
                pieces += _LINE_END.findall(self.text, max(start, span.start), min(end, span.end))
            start = span.end
        pieces.append(self.text[start:end])
        shown = "".join(pieces)
        return shown if self._audience is Audience.AGENT or shown.isascii() else _SURROGATE.sub("\ufffd", shown)

    def findings(self) -> list[Finding]:
        """One for each placeholder in the redacted text. A shortened path is not a finding."""
        findings = []
        line, counted = 1, 0
        for span in self.spans:
            if span.replacement is None:
                line += self.text.count("\n", counted, span.start)
                counted = span.start
                findings.append(Finding(span.kind, span.category, line, *self._label(span)))
        return findings

    def _label(self, span: Span) -> tuple[str, str]:
        fingerprint = self._fingerprint(self.text[span.start : span.end])
        return self._numbering.placeholder(span.kind, fingerprint), fingerprint
