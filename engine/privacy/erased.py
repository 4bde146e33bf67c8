"""Knowing an erased student again, in a file's people and in anyone's text, from digests alone."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

from ..people.blinding import blinded, digest
from ..people.identifiers import Identifiers
from ..people.matching import Group, certain_groups
from ..people.mentions import Finder, beginnings_of, key_of
from ..people.person import Person
from ..people.register import Register
from ..people.spellings import certain_roll
from . import first_erasures


@dataclass(frozen=True)
class Erasure:
    """What a course keeps of an erased student: their blinded descriptions, and digests of their spellings."""

    whos: list[str]
    on_roster: bool
    keys: list[str]
    beginnings: list[str]

    @classmethod
    def of(cls, student: str, register: Register, course_key: str, language: str) -> Self:
        roll = certain_roll(register.members, language)
        # What a classmate shares, such as a sibling's surname, stays in the texts.
        own = [spelling for spelling in roll.spellings if roll.owners[key_of(spelling)] == {student}]
        group = register.groups[student]
        return cls(
            sorted({blinded(person.who, course_key) for person in group}),
            any(person.on_roster for person in group),
            sorted({digest(key_of(spelling), course_key) for spelling in own}),
            sorted(digest(start, course_key) for start in beginnings_of(own)),
        )

    def encoded(self) -> str:
        return json.dumps(asdict(self))

    @property
    def stand_in(self) -> str:
        """Each student has their own, so that "Resit for A" and "Resit for B" stay two assessments."""
        return f"[erased #{int(digest(self.whos[0], ''), 16) % 9000 + 1000}]"

    def joins(self, newcomer: Group) -> bool:
        """Whether importing would make this student and a blinded `newcomer` one."""
        people = [Person(who, frozenset(), self.on_roster) for who in self.whos]
        # As a roster would vouch that the name is theirs. A namesake needs an id that differs.
        names = {Identifiers(name=person.name).who for person in people if person.name}
        people += [Person(who, frozenset(), on_roster=True) for who in sorted(names - set(self.whos))]
        theirs = [person.who for person in people]
        new = [person.who for person in newcomer]
        if set(theirs) & set(new):
            return True
        same = [*pairwise(theirs), *pairwise(new)]
        return len(certain_groups([*people, *newcomer], same, set())) == 1


class Erased:
    """All of a course's erasures, from the subjects of its `Kind.ERASED` decisions."""

    def __init__(self, subjects: Iterable[str], course_key: str) -> None:
        self._course_key = course_key
        every = sorted(subjects)
        self._erasures = [Erasure(**json.loads(subject)) for subject in every if subject.startswith("{")]
        self._first_digests = frozenset(subject for subject in every if not subject.startswith("{"))
        self._stand_ins = {key: erasure.stand_in for erasure in self._erasures for key in erasure.keys}

    @property
    def has_spellings(self) -> bool:
        return bool(self._stand_ins)

    def returning(self, register: Register, stored: set[str]) -> set[str]:
        """The `who`s in `register` that are an erased student's. One who joins a `stored` student is not."""
        if not (self._erasures or self._first_digests):
            return set()
        return {
            person.who
            for group in register.groups.values()
            if not any(person.who in stored for person in group) and self._is_back(group)
            for person in group
        }

    def rewritten(self, text: str) -> str:
        return self._finder.replace(text, lambda _, key: self._stand_ins[digest(key, self._course_key)])

    def _is_back(self, group: Group) -> bool:
        if first_erasures.knows(group, self._first_digests, self._course_key):
            return True
        blind = {
            who: Person(who, person.uploads, person.on_roster)
            for person in reversed(group)
            for who in [blinded(person.who, self._course_key)]
        }
        places = {place for word in _words_of(blind) for place in self._places_by_word.get(word, ())}
        return any(self._erasures[place].joins(list(blind.values())) for place in places)

    @cached_property
    def _places_by_word(self) -> dict[str, list[int]]:
        """So that a newcomer is matched only against those with whom they have something in common."""
        places = defaultdict(list)
        for place, erasure in enumerate(self._erasures):
            for word in _words_of(erasure.whos):
                places[word].append(place)
        return places

    @cached_property
    def _finder(self) -> Finder:
        beginnings = frozenset(start for erasure in self._erasures for start in erasure.beginnings)
        return Finder(
            _Digests(frozenset(self._stand_ins), self._course_key), _Digests(beginnings, self._course_key)
        )


@dataclass(frozen=True)
class _Digests:
    digests: frozenset[str]
    course_key: str

    def __contains__(self, text: object) -> bool:
        return digest(str(text), self.course_key) in self.digests


def _words_of(whos: Iterable[str]) -> set[str]:
    return {
        word for who in whos for text in Identifiers.of(who)._replace(platform="") for word in text.split()
    }
