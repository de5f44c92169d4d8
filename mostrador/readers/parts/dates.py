"""Dates as exports store them and as people type them.

Patterns only find where a date is, and dateutil reads it. Left to search a text by itself, it finds dates in
ordinary words and fills what is missing from today's.
"""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Literal

from babel.dates import get_month_names
from dateutil import parser

from mostrador.base.errors import InputError
from mostrador.readers.draft import Draft
from mostrador.readers.parts.fields import excerpt

Order = Literal["day_first", "month_first"]
ORDERS: tuple[Order, ...] = ("day_first", "month_first")
LANGUAGES = ("en", "es")
DATE_CHARS = 200


def _month_names(month: int) -> tuple[str, ...]:
    names = [get_month_names("wide", locale=language)[month].lower() for language in LANGUAGES]
    return *names, *(name[:3] for name in names), *(("sept", "setiembre", "set") if month == 9 else ())


class _Calendar(parser.parserinfo):
    MONTHS = [_month_names(month) for month in range(1, 13)]  # type: ignore[misc]  # noqa: RUF012

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        """The library would choose the century by today's date."""
        return year + 2000 if year < 100 and not century_specified else year


PARSER = parser.parser(_Calendar())
MONTH = rf"(?:{'|'.join(name for names in _Calendar.MONTHS for name in names)})(?![^\W\d_])\.?"
_DAY = r"(\d\d?)(?!\d)(?:st|nd|rd|th|\.?[º°]|ro|\.)?"
IN_DIGITS = re.compile(r"(?<!\d)(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d))(?!\d)")
IN_WORDS = re.compile(
    rf"\b(?:{_DAY}(?: de | of |[ /-]))?({MONTH})(?:[ /-]{_DAY})?,?(?: del? |[ /-])(\d{{4}}|(?<=-)\d\d)\b"
)
PART_OF_A_DATE = re.compile(
    rf"\d[-/]\d|\b{_DAY} (?:de |of )?(?:{MONTH}|\w+ (?:de )?\d{{4}})|\b{MONTH} \d|\b\d{{8}}\b"
    r"|\b(?:today|yesterday|tomorrow|hoy|ayer)\b"
)
SERIAL_DAY = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?")  # How a spreadsheet saves a date that lost its format.
UNIX_TIME = re.compile(r"\d{9,13}(?:\.\d+)?")


def stored_date(value: object) -> datetime.date | None:
    """The day of a time in a field, if it is clear. A Unix time is taken in UTC, to be the same on every machine."""
    with suppress(InputError, ValueError, OverflowError):
        if isinstance(value, str):
            return field_date(value)
        if isinstance(value, int | float) and value > 1:
            seconds = value / 1000 if value > 1e11 else value
            return datetime.date(1970, 1, 1) + datetime.timedelta(seconds=seconds)
    return None


def field_date(text: str, orders: Iterable[Order] = ORDERS) -> datetime.date | None:
    """The date in a field or cell that holds nothing else. It is refused if it reads two ways."""
    text = text.strip()[:DATE_CHARS]
    if UNIX_TIME.fullmatch(text):
        return stored_date(float(text))
    if SERIAL_DAY.fullmatch(text):
        return datetime.date(1899, 12, 30) + datetime.timedelta(days=int(text[:5]))
    with suppress(ValueError):
        return datetime.date.fromisoformat(text[:10].partition("T")[0])
    written, dates = _readings(text, orders)
    if len(dates) > 1:
        raise InputError("read.date", date=excerpt(written))
    return dates.pop() if dates else None


def orders_in(texts: Iterable[str]) -> set[Order]:
    """The orders of day and month that these dates prove. 14/03/2026 proves one, and 02/03/2026 none."""
    proved: set[Order] = set()
    for written in {match[0] for text in texts if (match := IN_DIGITS.search(text[:DATE_CHARS]))}:
        possible = [order for order in ORDERS if _readings(written, [order])[1]]
        if len(possible) == 1:
            proved.update(possible)
    return proved


def typed_date(text: str) -> datetime.date | None:
    """The date in a short text, if any. One that is impossible or ambiguous, such as 02/03/2026, is refused.

    >>> typed_date("2 de marzo de 2026")
    datetime.date(2026, 3, 2)
    """
    written, dates = _readings(text, ORDERS)
    if written and len(dates) != 1:
        raise InputError("read.date", date=excerpt(written))
    return dates.pop() if dates else None


def start_chat(divider: str, draft: Draft | None = None) -> Draft:
    """Start a chat with the date on its new-chat line, in this draft or in a new one."""
    date = typed_date(divider)
    if draft is None:
        draft = Draft(date=date)
    else:
        draft.new_chat(date)
    note_date(divider, date, draft, expected=bool(PART_OF_A_DATE.search(divider.lower())))
    return draft


def note_date(text: str, date: datetime.date | None, draft: Draft, *, expected: bool) -> None:
    """Say so if a date was expected in this text and not read, or was read without its day."""
    if date is None and expected:
        draft.skip("dates")
    elif date and (words := IN_WORDS.search(text[:DATE_CHARS].lower())) and not (words[1] or words[3]):
        draft.guess("first_of_month")


def _readings(text: str, orders: Iterable[Order]) -> tuple[str, set[datetime.date]]:
    """The part of a text that is written like a date, and each day that it can mean."""
    if match := IN_DIGITS.search(text):
        first, second, third = re.split(r"\D", match[0])
        if len(first) == 4:
            dates = [_parsed(third, second, first)]
        else:
            dates = [
                _parsed(first, second, third) if order == "day_first" else _parsed(second, first, third)
                for order in orders
            ]
    elif match := IN_WORDS.search(" ".join(text.lower().split())):
        dates = [_parsed(match[1] or match[3] or "1", match[2].rstrip("."), match[4])]
    else:
        return "", set()
    return match[0], set(filter(None, dates))


@lru_cache(maxsize=4096)
def _parsed(day: str, month: str, year: str) -> datetime.date | None:
    try:
        date = PARSER.parse(f"{day}/{month}/{year}", default=datetime.datetime(2000, 1, 1), dayfirst=True).date()
    except (ValueError, OverflowError):
        return None
    return date if date.day == int(day) else None  # The library swaps the parts to make a date fit.
