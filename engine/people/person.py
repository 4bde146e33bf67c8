"""One description of a person, and what can be told by comparing two."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd
from rapidfuzz import fuzz

from .identifiers import Identifiers, name_words


@dataclass(frozen=True)
class Person:
    who: str
    uploads: frozenset[int]
    on_roster: bool

    @cached_property
    def ids(self) -> Identifiers:
        return Identifiers.of(self.who)

    @cached_property
    def email(self) -> str:
        return next(
            (text.lower() for text in (self.ids.email, self.ids.student, self.ids.login) if "@" in text), ""
        )

    @cached_property
    def goes_by_name(self) -> bool:
        """Whether the `student` cell holds a name where an id might be."""
        return not self.ids.name and not any(letter.isdigit() or letter == "@" for letter in self.ids.student)

    @cached_property
    def number(self) -> str:
        """The institution's id."""
        return "" if self.goes_by_name or "@" in self.ids.student else self.ids.student

    @cached_property
    def name(self) -> str:
        """The name's words in alphabetical order, since files disagree on which comes first."""
        return " ".join(sorted(name_words(self.ids.student if self.goes_by_name else self.ids.name)))

    @property
    def has_only_name(self) -> bool:
        return not (self.number or self.email or self.ids.login or self.ids.platform_id)


def persons(people: pd.DataFrame) -> list[Person]:
    """From the store's rows, those on a roster first."""
    uploads: dict[str, set[int]] = {}
    for who, upload in zip(people.who.tolist(), people.upload.tolist(), strict=True):
        uploads.setdefault(who, set()).add(upload)
    rostered = set(people.who[people.on_roster])
    order = sorted(uploads, key=lambda who: (who not in rostered, who))
    return [Person(who, frozenset(uploads[who]), who in rostered) for who in order]


def known_to_differ(first: Person, second: Person) -> bool:
    """Whether a roster, or any one file, lists them as two people."""
    if first.on_roster and second.on_roster and first.number and second.number:
        return first.number != second.number
    if not first.uploads & second.uploads:
        return False
    both_named = bool(first.ids.name and second.ids.name)
    return ids_conflict(first, second) or (both_named and not names_agree(first, second))


def ids_conflict(first: Person, second: Person) -> bool:
    same_platform = first.ids.platform == second.ids.platform
    return differ(first.number, second.number) or (
        same_platform and differ(first.ids.platform_id, second.ids.platform_id)
    )


def names_agree(first: Person, second: Person) -> bool:
    """Alike but for a slip or a middle name."""
    return fuzz.token_set_ratio(first.name, second.name) >= 90


def names_unrelated(first: Person, second: Person) -> bool:
    """Not even a word in common, as there would be after a marriage."""
    if not (first.ids.name and second.ids.name):
        return False
    return not set(first.name.split()) & set(second.name.split()) and not names_agree(first, second)


def differ(first: str, second: str) -> bool:
    return bool(first and second) and first.casefold() != second.casefold()
