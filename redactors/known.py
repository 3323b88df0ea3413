"""Values already known to be secret."""

from collections.abc import Iterator

from redactors.spans import Category, Span


class KnownValues:
    def __init__(self) -> None:
        self._kinds: dict[str, str] = {}

    def learn(self, value: str, kind: str) -> None:
        if len(value) >= 8 and not value.isalpha() and len(self._kinds) < 2000:
            self._kinds[value] = kind

    def find(self, text: str) -> Iterator[Span]:
        for value, kind in list(self._kinds.items()):
            at = text.find(value)
            while at >= 0:
                yield Span(at, at + len(value), kind, Category.SECRET)
                at = text.find(value, at + len(value))
