"""The ways in which a text could name a person: all that are possible, and those that are beyond doubt."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import pandas as pd

from .identifiers import Identifiers, name_words
from .mentions import Finder, beginnings_of, key_of
from .person import Person

# Shorter numbers are those of weeks, rooms and years, and stand all over students' code.
_FEWEST_DIGITS_POSSIBLE = 3
_FEWEST_DIGITS_CERTAIN = 5
_SHORTEST_CERTAIN = 4
_DICTIONARIES = {
    "arabic": "ar",
    "dutch": "nl",
    "english": "en",
    "french": "fr",
    "german": "de",
    "italian": "it",
    "portuguese": "pt",
    "russian": "ru",
    "spanish": "es",
}


@dataclass(frozen=True)
class Roll:
    """A class's spellings, and the students that each of their keys could mean."""

    spellings: set[str]
    owners: dict[str, set[str]]

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.owners, beginnings_of(self.spellings))


def possible_roll(members: pd.DataFrame) -> Roll:
    """For hiding, where a word too many does no harm. `members` has `who` and `student`."""
    return _roll(members, _possible)


def certain_roll(members: pd.DataFrame, language: str) -> Roll:
    """For changing or withholding a text. It leaves "Newton's laws" alone in a class with a Sam Newton."""
    return _roll(members, lambda person: _certain(person, language))


def _roll(members: pd.DataFrame, spell: Callable[[Person], Iterator[str]]) -> Roll:
    spellings = set()
    owners = defaultdict(set)
    for who, student in zip(members.who.tolist(), members.student.tolist(), strict=True):
        for spelling in spell(Person(who, frozenset(), on_roster=False)):
            if key := key_of(spelling):
                spellings.add(spelling)
                owners[key].add(student)
    return Roll(spellings, dict(owners))


def _possible(person: Person) -> Iterator[str]:
    words = _name_of(person)
    yield from _whole_names(words)
    for word in words:
        if len(word) > 1 and not word.isdigit():
            yield word
        if len(word) > 3:
            yield f"{word}s"
    if len(words) > 1 and len(words[-1]) > 3:
        yield words[0][0] + words[-1]
    for text in _ids_of(person.ids):
        if len(key_of(text)) >= (_FEWEST_DIGITS_POSSIBLE if key_of(text).isdigit() else 2):
            yield text


def _certain(person: Person, language: str) -> Iterator[str]:
    words = _name_of(person)
    yield from _whole_names(words)
    for text in (*words, *_ids_of(person.ids)):
        key = key_of(text)
        if key.isdigit():
            is_certain = len(key) >= _FEWEST_DIGITS_CERTAIN
        else:
            # A whole Chinese name is three characters.
            is_long = len(key.encode()) >= 9 or len(key) >= _SHORTEST_CERTAIN
            is_certain = is_long and not (key.isalpha() and key in _ordinary_words(language))
        if is_certain:
            yield text


def _name_of(person: Person) -> tuple[str, ...]:
    return name_words(person.ids.student if person.goes_by_name else person.ids.name)


def _whole_names(words: tuple[str, ...]) -> Iterator[str]:
    if len(words) > 1:
        # The family name may be any of the last words, and may be put first.
        for cut in range(len(words)):
            yield " ".join(words[cut:] + words[:cut])
        yield f"{words[0]} {words[-1]}"
        yield f"{words[-1]} {words[0]}"


def _ids_of(ids: Identifiers) -> Iterator[str]:
    for text in filter(None, (ids.student, ids.login, ids.platform_id, ids.email)):
        yield text
        yield text.partition("@")[0]
        yield text.lstrip("0")


@cache
def _ordinary_words(language: str) -> frozenset[str]:
    from spellchecker import SpellChecker

    languages = {"en", _DICTIONARIES.get(language, "en")}
    words = SpellChecker(language=sorted(languages)).word_frequency.dictionary
    return frozenset(word if word.isascii() else key_of(word) for word in words)
