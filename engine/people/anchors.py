"""How a decision finds its student again after a merge, a split or an undo, without keeping their name.

An anchor stands for one description of a person: a digest of it, followed by its blinded form.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from .blinding import blinded, blinded_group, digest, words_of, would_join
from .matching import Group

_DIGEST_LENGTH = len(digest("", ""))


def anchor_of(who: str, course_key: str) -> str:
    return digest(who, course_key) + blinded(who, course_key)


def blinded_in(anchor: str) -> str:
    return anchor[_DIGEST_LENGTH:]


class AnchorIndex:
    """The descriptions that are in a course now. `student_of` gives each one's student."""

    def __init__(self, student_of: Mapping[str, str], course_key: str) -> None:
        self._student_of = student_of
        self._course_key = course_key

    def whos(self, anchors: Iterable[str]) -> list[str]:
        found = (self._who_by_digest.get(anchor[:_DIGEST_LENGTH]) for anchor in anchors)
        return [who for who in found if who]

    def students(self, anchors: Iterable[str]) -> list[str]:
        """Those who have any of these descriptions. The first is the one that the anchors stand for."""
        return list(dict.fromkeys(self._student_of[who] for who in self.whos(anchors)))

    @cached_property
    def _who_by_digest(self) -> dict[str, str]:
        return {digest(who, self._course_key): who for who in self._student_of}


class Anchoring(AnchorIndex):
    """For when the class list changes. Only descriptions that are not among `earlier` can claim a lost decision."""

    def __init__(self, groups: Mapping[str, Group], course_key: str, earlier: Collection[str] = ()) -> None:
        student_of = {person.who: student for student, group in groups.items() for person in group}
        super().__init__(student_of, course_key)
        self._groups = groups
        self._earlier = earlier

    def student(self, anchors: Sequence[str]) -> str | None:
        """Whoever has one of the descriptions, or else the one student whom importing would join to them."""
        if present := self.students(anchors):
            return present[0]
        blind = [blinded_in(anchor) for anchor in anchors]
        words = words_of(blind)
        joined = [
            student
            for student, (newcomer, own_words) in self._newcomers.items()
            if words & own_words and would_join(blind, newcomer)
        ]
        return joined[0] if len(joined) == 1 else None

    def renewed(self, anchors: Sequence[str]) -> tuple[str, ...]:
        """With the student's new descriptions, and without those that have turned out to be someone else's."""
        student = self.student(anchors)
        if student is None:
            return tuple(anchors)
        kept = [anchor for anchor in anchors if self.students([anchor]) in ([], [student])]
        known = self.whos(kept)
        new = [person.who for person in self._groups[student] if person.who not in known]
        return (*kept, *(anchor_of(who, self._course_key) for who in new))

    @cached_property
    def _newcomers(self) -> dict[str, tuple[Group, set[str]]]:
        found = {}
        for student, group in self._groups.items():
            if new := [person for person in group if person.who not in self._earlier]:
                blind = blinded_group(new, self._course_key)
                found[student] = (blind, words_of(person.who for person in blind))
        return found
