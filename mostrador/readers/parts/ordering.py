"""Putting rows in the order of their times. Some exports list the newest first."""

import datetime
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from mostrador.base.errors import InputError
from mostrador.readers.parts.dates import ORDERS, SERIAL_DAY, UNIX_TIME, Order, field_date
from mostrador.scenario import Role

T = TypeVar("T")
Moment = float  # Seconds. They only compare within one file.
_CLOCK = re.compile(r"(?<![\d+-])(\d\d?):(\d\d)(?::(\d\d))?\s?(?:([ap])\.?\s?m)?", re.IGNORECASE)


def moment(text: str, orders: Iterable[Order] = ORDERS) -> Moment | None:
    """None unless the text has a clear date.

    >>> moment("14/3/2026 1:05 p. m.") - moment("2026-03-14T12:05:00Z")
    3600.0
    """
    if UNIX_TIME.fullmatch(text := text.strip()):
        return float(text) / (1000 if float(text) > 1e11 else 1)
    if SERIAL_DAY.fullmatch(text):
        return float(text.replace(",", ".")) * 86_400
    with suppress(ValueError, OverflowError):
        when = datetime.datetime.fromisoformat(text)
        return when.replace(tzinfo=when.tzinfo or datetime.UTC).timestamp()
    with suppress(InputError):
        if date := field_date(text, orders):
            clock = _CLOCK.search(text)
            hours, minutes, seconds = (int(part or 0) for part in (clock.groups()[:3] if clock else (0, 0, 0)))
            if clock and clock[4]:
                hours = hours % 12 + 12 * (clock[4].lower() == "p")
            midnight = datetime.datetime.combine(date, datetime.time(), datetime.UTC).timestamp()
            return midnight + (hours * 60 + minutes) * 60 + seconds
    return None


def in_time_order(rows: Sequence[T], times: Sequence[Moment | None], roles: Sequence[Role | None]) -> list[T]:
    """Oldest first, if every row has a time. Rows of one time go the way that lets a question come first."""
    known = [time for time in times if time is not None]
    if len(known) < max(len(rows), 2):
        return list(rows)
    numbers = range(len(rows))
    forwards, backwards = (sorted(each, key=known.__getitem__) for each in (numbers, reversed(numbers)))
    # A lone exchange has one time, which says nothing. Whole days are too coarse to doubt the file.
    is_one_exchange = list(roles) == ["assistant", "user"] and known[0] == known[1] and bool(known[0] % 86_400)
    if known[0] > known[-1] or is_one_exchange:
        opens_right = roles[forwards[0]] in ("user", "system") and roles[backwards[0]] not in (
            "system",
            roles[forwards[0]],
        )
        forwards = forwards if opens_right else backwards
    return [rows[number] for number in forwards]
