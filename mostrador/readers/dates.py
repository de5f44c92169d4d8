"""Dates as exports store them and as people type them."""

import datetime
import re

from mostrador.base.errors import InputError
from mostrador.readers.fields import excerpt

MONTHS = (
    "jan|ene",
    "feb",
    "mar",
    "apr|abr",
    "may",
    "jun",
    "jul",
    "aug|ago",
    "sep|set",
    "oct",
    "nov",
    "dec|dic",
)
MONTH = rf"(?:{'|'.join(MONTHS)})[a-z]{{0,7}}\.?"
YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)(?!\d)")
SPELLED = re.compile(
    rf"\b(?:(\d\d?)(?:st|nd|rd|th)?(?: de | of |[ -]))?({MONTH})(?: (\d\d?)(?:st|nd|rd|th)?)?"
    r",?(?: del? |[ -])(\d{4})\b"
)


def stored_date(value: object) -> datetime.date | None:
    """The day of an ISO time or a Unix time, in UTC so that it is the same on every machine."""
    try:
        if isinstance(value, str):
            return datetime.date.fromisoformat(value.strip()[:10])
        if isinstance(value, int | float) and value > 1:
            seconds = value / 1000 if value > 1e11 else value
            return datetime.date(1970, 1, 1) + datetime.timedelta(seconds=seconds)
    except (ValueError, OverflowError):
        pass
    return None


def typed_date(text: str) -> datetime.date | None:
    """The date in a short text, if any. An ambiguous date, such as 02/03/2026, is refused.

    >>> typed_date("2 de marzo de 2026")
    datetime.date(2026, 3, 2)
    """
    if match := YEAR_FIRST.search(text):
        year, month, day = map(int, match.groups())
    elif match := YEAR_LAST.search(text):
        month, day = sorted(map(int, match.groups()[:2]))
        year = int(match[3]) + (2000 if len(match[3]) == 2 else 0)
        if month != day and day <= 12:
            raise InputError("read.date", date=excerpt(match[0]))
    elif match := SPELLED.search(text.lower()):
        month = next(number for number, starts in enumerate(MONTHS, 1) if match[2][:3] in starts.split("|"))
        year, day = int(match[4]), int(match[1] or match[3] or 1)
    else:
        return None
    try:
        return datetime.date(year, month, day)
    except ValueError:
        raise InputError("read.date", date=excerpt(match[0])) from None
