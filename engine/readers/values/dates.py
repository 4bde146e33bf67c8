"""The calendar part of a date, in the spellings that exports use."""

import datetime as dt
import re
from collections.abc import Iterable

from ...errors import BadFileError
from . import calendar_words
from .calendar_words import SpelledDate

# The date that a text means under each order ("dmy", "mdy") in which it is a date at all.
DateByOrder = dict[str, dt.date]

_NUMERIC = re.compile(r"\D*(\d{1,4}) ?[-/.年년 ] ?(\d{1,2}) ?[-/.月월 ] ?(\d{1,4})\D*")
# A day and a year, and in Vietnamese also numbers for the month and the weekday.
_MAY_BE_SPELLED = re.compile(r"(?=.*[^\W\d_])\D*\d{1,4}(\D+\d{1,4}){1,3}\D*", re.DOTALL)
_YEARS = range(1970, 2100)


def possible_dates(texts: Iterable[str], where: str) -> dict[str, DateByOrder]:
    """For all of one file's dates, since some of them may show which language the others are in."""
    possible: dict[str, DateByOrder] = {}
    spelled = {}
    for text in dict.fromkeys(texts):
        possible[text] = {}
        if numbers := _three_numbers(text):
            possible[text] = _from_numbers(*numbers)
        elif _MAY_BE_SPELLED.fullmatch(text):
            spelled[text] = calendar_words.by_language(text)
    languages = _shared_languages(spelled.values())
    for text, by_language in spelled.items():
        if by_language:
            possible[text] = _from_words(_only_meaning(text, by_language, languages, where))
    return possible


def orders_shown(every: Iterable[DateByOrder]) -> set[str]:
    """The orders that some date needs, because it reads no other way."""
    return {order for options in every if len(options) == 1 for order in options}


def _three_numbers(text: str) -> tuple[str, ...] | None:
    text = text.strip()
    if len(text) == 8 and text.isdecimal():
        return text[:4], text[4:6], text[6:]
    numeric = _NUMERIC.fullmatch(text)
    return numeric.groups() if numeric else None


def _from_numbers(first: str, second: str, third: str) -> DateByOrder:
    if len(first) == 4:
        return _valid(dmy=(first, second, third), mdy=(first, second, third))
    return _valid(dmy=(third, second, first), mdy=(third, first, second))


def _from_words(date: SpelledDate) -> DateByOrder:
    day, year = date.numbers
    if len(day) == 4:
        year, day = date.numbers
    parts = (year, str(date.month), day)
    return _valid(dmy=parts, mdy=parts)


def _shared_languages(every: Iterable[dict[str, SpelledDate]]) -> set[str]:
    languages = [set(by_language) for by_language in every if by_language]
    return set.intersection(*languages) if languages else set()


def _only_meaning(
    text: str, by_language: dict[str, SpelledDate], likely: set[str], where: str
) -> SpelledDate:
    meanings = {by_language[language] for language in likely or by_language}
    if len(meanings) > 1:
        months = [calendar_words.MONTHS[date.month - 1].title() for date in sorted(meanings)]
        raise BadFileError(
            f'{where}: "{text}" is in {" or ".join(months)}, depending on the language, and no other date shows '
            "which. Write the dates with numbers, best as 2026-03-24."
        )
    return meanings.pop()


def _valid(**orders: tuple[str, str, str]) -> DateByOrder:
    dates = {}
    for order, (year, month, day) in orders.items():
        try:
            full_year = _full_year(year)
            if full_year in _YEARS and len(year) > 1:
                dates[order] = dt.date(full_year, int(month), int(day))
        except (ValueError, OverflowError):
            continue
    return dates


def _full_year(year: str) -> int:
    if len(year) > 2:
        return int(year)
    century = 2000 if int(year) < 70 else 1900
    return century + int(year)
