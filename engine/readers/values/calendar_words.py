"""The names of months and weekdays in common languages, from dateparser's data.

`dateparser.parse` itself takes the first language that fits, and so reads Croatia's October as Poland's November.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import regex

Words = tuple[str, ...]
# For each name, its meanings in each language that has it.
_Vocabulary = dict[Words, dict[str, set[str]]]

# Not all that dateparser has: in the rest, "lab" and "sad" are months, and "may" is October.
_LANGUAGES = (
    "af ar az be bg bn bs ca cs cy da de el en es et eu fa fi fil fr ga gl gu he hi hr hu hy id is it ja ka kk kn "
    "ko lt lv mk ml mr ms nb nl nn pa pl pt ro ru sk sl sq sr sr-Latn sv sw ta te th tr uk ur uz vi zh zh-Hant"
).split()
MONTHS = "january february march april may june july august september october november december".split()
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_MOST_WORDS_IN_A_NAME = 3
_SHORTEST_CLIPPING = 4
_ACCENTS = re.compile("[\u0300-\u036f\u064b-\u0655]")


class SpelledDate(NamedTuple):
    """`numbers` are the day and the year, in the order written."""

    month: int
    numbers: Words


@dataclass(frozen=True)
class _Name:
    """A run of a date's words that one language knows. Spanish "mar" has two `meanings`."""

    places: frozenset[int]
    meanings: set[str]

    @property
    def months(self) -> set[str]:
        return self.meanings.intersection(MONTHS)


def by_language(text: str) -> dict[str, SpelledDate]:
    """What `text` says in each of the languages that know the most of its words."""
    words = _words(text)
    candidates = {
        language: names for language, names in _names_in(words).items() if any(name.months for name in names)
    }
    known = {language: sum(len(name.places) for name in names) for language, names in candidates.items()}
    most = max(known.values(), default=0)
    dates = {
        language: _spelled_date(words, names)
        for language, names in candidates.items()
        if known[language] == most
    }
    return {language: date for language, date in dates.items() if date}


def _spelled_date(words: Words, names: list[_Name]) -> SpelledDate | None:
    months = [name for name in names if name.months]
    if len(months) > 1:
        # In "mar, 3 nov" the first is Tuesday. In "mar, 3 mar" either will do.
        months = [name for name in months if name.meanings.isdisjoint(_WEEKDAYS)] or months
    meant = {meaning for name in months for meaning in name.months}
    named = {place for name in names for place in name.places}
    numbers = [place for place, word in enumerate(words) if word.isdecimal() and place not in named]
    if len(meant) != 1 or len(numbers) != 2:
        return None
    first, last = numbers
    month_leads = all(max(name.places) < first for name in months)
    if month_leads and any(place not in named and len(words[place]) > 2 for place in range(first + 1, last)):
        # "mar. 3 novmbre 2026" is not in March.
        return None
    return SpelledDate(MONTHS.index(meant.pop()) + 1, (words[first], words[last]))


def _names_in(words: Words) -> dict[str, list[_Name]]:
    """Longer names first, so that a part of one is not taken for another."""
    names: dict[str, list[_Name]] = defaultdict(list)
    for length in range(_MOST_WORDS_IN_A_NAME, 0, -1):
        for start in range(len(words) - length + 1):
            places = frozenset(range(start, start + length))
            for language, meanings in _vocabulary().get(words[start : start + length], {}).items():
                if all(places.isdisjoint(name.places) for name in names[language]):
                    names[language].append(_Name(places, meanings))
    return names


def _words(text: str) -> Words:
    """Words and numbers, without case or accents, which people leave out."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ı", "i"))
    return tuple(regex.findall(r"\d+|[\p{L}\p{M}]+", _ACCENTS.sub("", letters)))


@cache
def _vocabulary() -> _Vocabulary:
    vocabulary: _Vocabulary = {}
    for language, meaning, name in _entries():
        words = _words(name)
        if not all(word.isdecimal() for word in words):
            vocabulary.setdefault(words, {}).setdefault(language, set()).add(meaning)
    return _clippings(vocabulary) | vocabulary


def _clippings(vocabulary: _Vocabulary) -> _Vocabulary:
    """People cut a month's name where they like, as in "juill." A word that only starts like one is not it."""
    clippings: _Vocabulary = {}
    for (word, *more), languages in vocabulary.items():
        for language, meanings in languages.items():
            months = meanings.intersection(MONTHS)
            if months and not more:
                for length in range(_SHORTEST_CLIPPING, len(word)):
                    clippings.setdefault((word[:length],), {}).setdefault(language, set()).update(months)
    return clippings


def _entries() -> Iterator[tuple[str, str, str]]:
    # Imported here, since most files have only numeric dates.
    from dateparser.languages.loader import default_loader

    for locale in default_loader.get_locales(languages=_LANGUAGES):
        regions = locale.info.get("locale_specific", {}).values()
        for names in (locale.info, *regions):
            for meaning in (*MONTHS, *_WEEKDAYS, "skip"):
                for name in names.get(meaning, ()):
                    yield locale.shortname, meaning, name
