"""The one module that imports Presidio. That takes seconds, so it is imported only when there is a candidate to judge.

Its recognizers are named one by one. `AnalyzerEngine` is not used, since it downloads a model if it finds none, and
neither is `PatternRecognizer.analyze`, which skips a pattern that times out.
"""

import threading
from collections.abc import Callable
from functools import cache, lru_cache

import spacy
from presidio_analyzer import PatternRecognizer, predefined_recognizers
from presidio_analyzer.nlp_engine import SpacyNlpEngine

from redactors.personal.finding import Finding


def accepts(recognizer_name: str, value: str) -> bool:
    """Whether the value passes that recognizer's checksum and its list of numbers that are never issued."""
    recognizer = _recognizer(recognizer_name)
    return recognizer.validate_result(value) is not False and not recognizer.invalidate_result(value)


@cache
def _recognizer(name: str) -> PatternRecognizer:
    recognizer: PatternRecognizer = getattr(predefined_recognizers, f"{name}Recognizer")()
    return recognizer


@lru_cache(maxsize=1)
def load_model(name: str) -> Callable[[str], list[Finding]]:
    """A finder of people's names, on an installed spaCy model."""
    engine = SpacyNlpEngine()
    try:
        # The engine's own `load` would download a model that is missing.
        engine.nlp = {"en": spacy.load(name)}  # type: ignore[assignment]
    except OSError:
        raise ModuleNotFoundError(f"the spaCy model {name!r} is not installed", name=name) from None
    recognizer, lock = predefined_recognizers.SpacyRecognizer(), threading.Lock()

    def find(text: str) -> list[Finding]:
        with lock:
            artifacts = engine.process_text(text.encode(errors="replace").decode(), "en")
        return [Finding(person.start, person.end, "name") for person in recognizer.analyze(text, ["PERSON"], artifacts)]

    return find
