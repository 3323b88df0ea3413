"""Text in, spans and redacted text out.

A `Redactor` serves one agent session and two audiences. The agent loses only credentials, since a false mask
breaks its work. Jev also loses personal data and anything opaque, since a miss is a leak.

    secrets/          credentials, by form, by position and through encodings
    personal/         personal data, loaded when Jev is first the audience
    known.py          values already known to be secret, wherever they reappear
    opaque.py         hashes, ids and other values that mean nothing to a reader
    custom.py         the user's own patterns, terms and exemptions
    structure.py      the texts in a JSON value, with their keys
    decoding.py       escapes and colour codes, for every detector
    prefilter.py      the Hyperscan pass
    placeholders.py   what stands in for a value

Detectors only return spans. Spans are found on the uncut text, merged, and replaced once.
"""

from redactors.placeholders import PLACEHOLDER, Audience, count_placeholders
from redactors.redactor import MOST_CHARACTERS, Redactor, Settings, warm_up
from redactors.scanned import Finding, Scanned
from redactors.spans import Category, RedactionError, Span
from redactors.structure import JSON

__all__ = [
    "JSON",
    "MOST_CHARACTERS",
    "PLACEHOLDER",
    "Audience",
    "Category",
    "Finding",
    "RedactionError",
    "Redactor",
    "Scanned",
    "Settings",
    "Span",
    "count_placeholders",
    "warm_up",
]
