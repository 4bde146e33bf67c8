"""Knowing an erased student again, in a file's people and in anyone's text, from digests alone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..model.decisions.privacy import Erasure, FirstErasures
from ..people.blinding import blinded, blinded_group, digest, words_of, would_join
from ..people.matching import Group
from ..people.mentions import Finder, beginnings_of, key_of
from ..people.register import Register
from ..people.spellings import certain_roll
from . import first_erasures


def erasure_of(student: str, register: Register, course_key: str, language: str) -> Erasure:
    roll = certain_roll(register.members, language)
    # What a classmate shares, such as a sibling's surname, stays in the texts.
    own = [spelling for spelling in roll.spellings if roll.owners[key_of(spelling)] == {student}]
    group = register.groups[student]
    return Erasure(
        whos=tuple(sorted({blinded(person.who, course_key) for person in group})),
        on_roster=any(person.on_roster for person in group),
        keys=tuple(sorted({digest(key_of(spelling), course_key) for spelling in own})),
        beginnings=tuple(sorted(digest(start, course_key) for start in beginnings_of(own))),
    )


def _stand_in(key_digest: str) -> str:
    """Each spelling has its own, so that "Resit for A" and "Resit for B" stay two assessments."""
    return f"[erased #{int(key_digest, 16) % 90_000 + 10_000}]"


class Erased:
    """All of a course's erasures."""

    def __init__(self, erasures: Sequence[Erasure | FirstErasures], course_key: str) -> None:
        self._course_key = course_key
        self._erasures = [one for one in erasures if isinstance(one, Erasure)]
        first = [one for one in erasures if isinstance(one, FirstErasures)]
        self._first_digests = frozenset(key for one in first for key in one.digests)
        self._keys = frozenset(key for erasure in self._erasures for key in erasure.keys)

    @property
    def has_spellings(self) -> bool:
        return bool(self._keys)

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
        return self._finder.replace(text, lambda _, key: _stand_in(digest(key, self._course_key)))

    def _is_back(self, group: Group) -> bool:
        if first_erasures.knows(group, self._first_digests, self._course_key):
            return True
        newcomer = blinded_group(group, self._course_key)
        words = words_of(person.who for person in newcomer)
        alike = {erasure for word in words for erasure in self._erasures_by_word.get(word, ())}
        return any(would_join(one.whos, newcomer, on_roster=one.on_roster, by_name=True) for one in alike)

    @cached_property
    def _erasures_by_word(self) -> dict[str, list[Erasure]]:
        by_word = defaultdict(list)
        for erasure in self._erasures:
            for word in words_of(erasure.whos):
                by_word[word].append(erasure)
        return by_word

    @cached_property
    def _finder(self) -> Finder:
        beginnings = frozenset(start for erasure in self._erasures for start in erasure.beginnings)
        return Finder(_Digests(self._keys, self._course_key), _Digests(beginnings, self._course_key))


@dataclass(frozen=True)
class _Digests:
    digests: frozenset[str]
    course_key: str

    def __contains__(self, text: object) -> bool:
        return digest(str(text), self.course_key) in self.digests
