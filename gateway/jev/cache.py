"""Recent answers, so that a repeated call is sent once."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Generic, TypeVar

T = TypeVar("T")
MAX_ENTRIES = 128


class Cache(Generic[T]):
    def __init__(self, worth_keeping: Callable[[T], bool], clock: Callable[[], float] = time.monotonic) -> None:
        self._worth_keeping, self._clock = worth_keeping, clock
        self._kept: OrderedDict[Hashable, tuple[float, T]] = OrderedDict()
        self._under_way: dict[Hashable, Future[T]] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable, seconds: float, fetch: Callable[[], T]) -> tuple[T, bool]:
        """The value, and whether another call fetched it. Callers that ask at the same time share one fetch."""
        with self._lock:
            if key in self._kept and self._clock() - self._kept[key][0] < seconds:
                return self._kept[key][1], True
            shared = self._under_way.get(key)
            own = self._under_way.setdefault(key, Future())
        if shared:
            return shared.result(), True
        try:
            value = fetch()
            self._keep(key, value)
            own.set_result(value)
        except BaseException as error:
            own.set_exception(error)
            raise
        finally:
            with self._lock:
                del self._under_way[key]
        return value, False

    def _keep(self, key: Hashable, value: T) -> None:
        if self._worth_keeping(value):
            with self._lock:
                self._kept[key] = self._clock(), value
                if len(self._kept) > MAX_ENTRIES:
                    self._kept.popitem(last=False)
