"""Periods as people write them."""

import calendar
import re
from datetime import date, timedelta

FORMS = "2026-03-31, 2026-03, today, yesterday or 7d (seven days ago)"

_CALENDAR = re.compile(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?")
_AGO = re.compile(r"(\d{1,5}) ?d(?:ays?)?")


def days_of(text: str, today: date) -> tuple[date, date]:
    """The first and last day of a day, a month or a year. Raises ValueError."""
    text = text.strip().lower()
    if ago := _AGO.fullmatch({"today": "0d", "yesterday": "1d"}.get(text, text)):
        day = today - timedelta(int(ago[1]))
        return day, day
    if not (match := _CALENDAR.fullmatch(text)):
        raise ValueError(f"write it as {FORMS}; days are in UTC")
    year, last_month = int(match[1]), int(match[2] or 12)
    first = date(year, int(match[2] or 1), int(match[3] or 1))
    return first, date(year, last_month, int(match[3] or calendar.monthrange(year, last_month)[1]))
