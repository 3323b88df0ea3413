"""Bytes sent over time, in as many equal columns as a page can show."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

_MOST_COLUMNS = 96
_FEWEST_COLUMNS = 12
_LABELS = 7


@dataclass(frozen=True)
class Timeline:
    unit: str
    # When each column starts, and its bytes.
    columns: list[tuple[str, int]]
    # The round number at the top of the scale.
    top: int

    @property
    def label_every(self) -> int:
        return math.ceil(len(self.columns) / _LABELS)


def timeline(bytes_by_hour: Mapping[str, int]) -> Timeline | None:
    hours = {}
    for hour, size in bytes_by_hour.items():
        with suppress(ValueError, TypeError):
            hours[datetime.strptime(hour, "%Y-%m-%dT%H")] = size
    if not hours:
        return None
    start = min(hours).replace(hour=0)
    unit, step, label = _scale(max(hours) - start)
    if unit == "hour":
        start = min(*hours, max(hours) - step * (_FEWEST_COLUMNS - 1))
    sums = [0] * ((max(hours) - start) // step + 1)
    for time, size in hours.items():
        sums[(time - start) // step] += size
    columns = [((start + index * step).strftime(label).lstrip("0"), size) for index, size in enumerate(sums)]
    return Timeline(unit, columns, _round_up(max(sums)))


def _scale(span: timedelta) -> tuple[str, timedelta, str]:
    if span.days < 3:
        return "hour", timedelta(hours=1), "%d %b %H:00"
    if span.days < _MOST_COLUMNS:
        return "day", timedelta(days=1), "%d %b"
    weeks = span.days // (7 * _MOST_COLUMNS) + 1
    return "week" if weeks == 1 else f"{weeks} weeks", timedelta(weeks=weeks), "%d %b %Y"


def _round_up(size: int) -> int:
    power = int(10 ** max(0, len(str(size)) - 1))
    return next(power * factor for factor in (1, 2, 3, 4, 6, 8, 10) if power * factor >= size)
