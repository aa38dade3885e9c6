"""Dates in the spellings that people use. Nothing here looks at the clock."""

import re
import warnings
from datetime import UTC, datetime

_YEAR_FIRST = re.compile(r"\d{4}\D")
_DOTTED = re.compile(r"\d{1,2}\.\d{1,2}\.\d{4}")
_UNLIKE_DEFAULTS = (datetime(2001, 1, 1, tzinfo=UTC), datetime(2002, 3, 3, tzinfo=UTC))


def parse_moment(text: str) -> datetime:
    """A moment in UTC, which is also the zone when none is given.

    Raises ValueError, with a message for the user, when it is no date or could be two.
    """
    text = text.strip()
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = _parse_loosely(text)
    try:
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (OverflowError, ValueError):
        raise ValueError(f"`{text}` is out of range") from None


def timestamp(moment: datetime) -> str:
    """The one spelling that records use."""
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")


def _parse_loosely(text: str) -> datetime:
    from dateutil import parser

    if _YEAR_FIRST.match(text):
        orders = [False]
    elif _DOTTED.match(text):
        orders = [True]
    else:
        orders = [False, True]
    try:
        with warnings.catch_warnings(action="error"):  # dateutil only warns of an unknown zone.
            readings = [
                {
                    parser.parse(text[:100], default=default, dayfirst=first)
                    for default in _UNLIKE_DEFAULTS
                }
                for first in orders
            ]
    except (ValueError, ArithmeticError, Warning):
        readings = []
    if not readings or len(readings[0]) > 1:
        raise ValueError(f"`{text}` is not a whole date: write it as YYYY-MM-DD")
    if readings[0] != readings[-1]:
        raise ValueError(f"`{text}` could be day first or month first: write it as YYYY-MM-DD")
    return readings[0].pop()
