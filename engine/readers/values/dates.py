"""The calendar part of a date, in the spellings that exports use."""

import datetime as dt
import re
from collections.abc import Iterable

# Starts of the months' names in English, Spanish, Portuguese, French, Italian, German and Dutch.
_MONTHS = (
    "jan|ene|gen|jän",
    "feb|fev|fév",
    "mar|mär|mrz|maa|mrt",
    "apr|abr|avr",
    "may|mai|mag|mei",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|ago|ao[uû]",
    "sep|set",
    "oct|okt|out|ott",
    "nov",
    "dec|dez|dic|déc",
)
_NUMERIC = re.compile(r"\D*(\d{1,4}) ?[-/.年년 ] ?(\d{1,2}) ?[-/.月월 ] ?(\d{1,4})\D*")
_YEARS = range(1970, 2100)


def readings(text: str) -> dict[str, dt.date]:
    """The date that `text` means under each order ("dmy", "mdy") in which it is a date at all."""
    text = text.lower().strip()
    if re.fullmatch(r"\d{8}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    if numeric := _NUMERIC.fullmatch(text):
        first, second, third = numeric.groups()
        if len(first) == 4:
            return _valid(dmy=(first, second, third), mdy=(first, second, third))
        return _valid(dmy=(third, second, first), mdy=(third, first, second))
    numbers = re.findall(r"\d+", text)
    months = [
        str(number)
        for word in re.findall(r"[^\W\d]{3,}", text)
        for number, starts in enumerate(_MONTHS, 1)
        if re.match(starts, word)
    ]
    if len(numbers) != 2 or not months:
        return {}
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    # The last month: a weekday comes first, and "martes" starts like March.
    return _valid(dmy=(year, months[-1], day), mdy=(year, months[-1], day))


def orders_shown(every: Iterable[dict[str, dt.date]]) -> set[str]:
    """The orders that some date needs, because it reads no other way."""
    return {order for options in every if len(options) == 1 for order in options}


def _valid(**orders: tuple[str, str, str]) -> dict[str, dt.date]:
    dates = {}
    for order, (year, month, day) in orders.items():
        try:
            full_year = int(year) + (0 if len(year) > 2 else 2000 if int(year) < 70 else 1900)
            if full_year in _YEARS and len(year) > 1:
                dates[order] = dt.date(full_year, int(month), int(day))
        except (ValueError, OverflowError):
            continue
    return dates
