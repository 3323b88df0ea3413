"""What one agent session knows to be secret. It is kept in memory only."""

import threading
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from gateway.project import without_home
from gateway.redaction import dotenv_files, learn_project
from policies.files import Stamp, stamp
from redactors import Audience, RedactionError, Redactor

_LABEL_CHARS = 300
_MAX_FOLDERS = 256


class Knowledge:
    def __init__(self, redactor: Redactor, fingerprint: Callable[[str], str]) -> None:
        self.redactor, self._fingerprint = redactor, fingerprint
        self._variables: Mapping[str, str] = {}
        self._dotenv: dict[str, list[Stamp]] = {}
        self._lock = threading.Lock()
        self.label = lru_cache(maxsize=64)(self._label)

    def refresh(self, variables: Mapping[str, str], folders: Iterable[str]) -> None:
        """Learn from whatever has changed. Old values stay known, since they may still be valid."""
        with self._lock:
            if variables != self._variables:
                self.redactor.learn_variables(variables)
                self._variables = variables
            if len(self._dotenv) > _MAX_FOLDERS:
                self._dotenv.clear()
            for folder in set(folders):
                stamps = list(map(stamp, dotenv_files(folder)))
                if stamps != self._dotenv.get(folder, []):
                    learn_project(self.redactor, folder)
                    self._dotenv[folder] = stamps

    def _label(self, name: str) -> str:
        """A session's, tool's or project's name as the ledger may keep it."""
        try:
            is_safe = len(name) <= _LABEL_CHARS and not self.redactor.scan(name, Audience.AGENT).spans
        except RedactionError:
            is_safe = False
        return without_home(name) if is_safe else f"hidden-{self._fingerprint(name)}"
