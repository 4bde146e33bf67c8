"""The ways in which a text could name a person: all that are possible, and those that are beyond doubt."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

import pandas as pd
from anyascii import anyascii

from .identifiers import Identifiers, name_words
from .mentions import Finder, beginnings_of, is_unspaced, key_of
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


# How keyboards without them write these letters.
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
Spell = Callable[[Person], Iterator[str]]


@dataclass(frozen=True)
class Roll:
    """A class's spellings, and the students that each of their keys could mean."""

    spellings: set[str]
    owners: dict[str, set[str]]
    inside_words: bool = False

    @cached_property
    def finder(self) -> Finder:
        return Finder(self.owners, beginnings_of(self.spellings), inside_words=self.inside_words)


@dataclass(frozen=True)
class ClassRoll:
    """For what a student is handed. Where a lone word stands in a text says whether it is a name there."""

    certain: Roll
    name_words: Roll
    given_names: Roll


def possible_roll(members: pd.DataFrame) -> Roll:
    """For hiding, where a word too many does no harm. `members` has `who` and `student`."""
    return replace(_roll(members, _possible), inside_words=True)


def certain_roll(members: pd.DataFrame, language: str) -> Roll:
    """For changing a text for good. It leaves "Newton's laws" alone in a class with a Sam Newton."""
    return _roll(members, lambda person: _certain(person, language))


def class_roll(members: pd.DataFrame, language: str) -> ClassRoll:
    return ClassRoll(
        certain_roll(members, language),
        _roll(
            members, lambda person: (word for words in _names_of(person) for word in words if len(word) > 1)
        ),
        _roll(members, lambda person: (words[0] for words in _names_of(person) if len(words[0]) > 1)),
    )


def _roll(members: pd.DataFrame, spell: Spell) -> Roll:
    spellings = set()
    owners = defaultdict(set)
    for who, student in zip(members.who.tolist(), members.student.tolist(), strict=True):
        for spelling in spell(Person(who, frozenset(), on_roster=False)):
            if key := key_of(spelling):
                spellings.add(spelling)
                owners[key].add(student)
    return Roll(spellings, dict(owners))


def _possible(person: Person) -> Iterator[str]:
    for words in _names_of(person):
        yield from _whole_names(words)
        for word in words:
            yield from _forms_of(word)
        if len(words) > 1 and len(words[-1]) > 3:
            yield words[0][0] + words[-1]
    for text in _ids_of(person.ids):
        if len(key_of(text)) >= (_FEWEST_DIGITS_POSSIBLE if key_of(text).isdigit() else 2):
            yield text


def _forms_of(word: str) -> Iterator[str]:
    if len(word) > 1 and not word.isdigit():
        yield word
    if is_unspaced(word):
        # The family name is its first one to three characters.
        for cut in range(1, len(word)):
            yield from (part for part in (word[:cut], word[cut:]) if len(part) > 1)
    elif key_of(word).isascii() and len(word) > 3:
        yield f"{word}s"
    elif len(word) > 4:
        # Its last letter changes with its case.
        yield word[:-1]


def _certain(person: Person, language: str) -> Iterator[str]:
    names = _names_of(person)
    for words in names:
        yield from _whole_names(words)
    for text in (*(word for words in names for word in words), *_ids_of(person.ids)):
        key = key_of(text)
        if key.isdigit():
            is_certain = len(key) >= _FEWEST_DIGITS_CERTAIN and not key.endswith("00")
        else:
            is_certain = len(text) >= _SHORTEST_CERTAIN and not (
                key.isalpha() and key in _ordinary_words(language)
            )
        if is_certain:
            yield text


def _names_of(person: Person) -> set[tuple[str, ...]]:
    """The words of their name, as it is written and as a Latin keyboard would write it."""
    name = unicodedata.normalize(
        "NFC", (person.ids.student if person.goes_by_name else person.ids.name).lower()
    )
    written = {name, name.translate(_SPELLED_OUT)}
    if not any(map(is_unspaced, name)):
        written.add(anyascii(name))
    every = (tuple(unicodedata.normalize("NFC", word) for word in name_words(one)) for one in written)
    return {words for words in every if words}


def _whole_names(words: tuple[str, ...]) -> Iterator[str]:
    if len(words) == 1 and len(words[0]) > 1 and is_unspaced(words[0]):
        yield words[0]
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
