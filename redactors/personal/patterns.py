"""Regular expressions that cost nothing until they are used."""

import re
from typing import Any, cast

_ALL: list["_Deferred"] = []


class _Deferred:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags
        self._compiled: re.Pattern[str] | None = None
        _ALL.append(self)

    def compile(self) -> re.Pattern[str]:
        if self._compiled is None:
            self._compiled = re.compile(self.pattern, self._flags)
        return self._compiled

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, getattr(self.compile(), name))
        return getattr(self, name)


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Compiled on first use. Compiling them all takes longer than most runs of `redact`, which need only a few."""
    return cast(re.Pattern[str], _Deferred(pattern, flags))


def compile_all() -> None:
    for deferred in _ALL:
        deferred.compile()


def follows(cue: re.Pattern[str], text: str, start: int, reach: int = 40) -> bool:
    """Whether `cue` occurs shortly before `start`. A cue that ends in `\\Z` must lead right up to it."""
    return cue.search(text, max(0, start - reach), start) is not None
