"""Saying who is who."""

from collections.abc import Iterable

from ..errors import StudytrailError
from ..model.decisions.people import Match, Staff
from ..people.anchors import anchor_of
from ..store import courses, decisions
from .changes import Changes


class PeopleChanges(Changes):
    def merge(self, *pairs: tuple[str, str]) -> None:
        """Say that each two students are one person."""
        self._match(pairs, is_same=True)

    def keep_apart(self, *pairs: tuple[str, str]) -> None:
        """Say that each two are different people, so that they are neither joined nor offered again."""
        self._match(pairs, is_same=False)

    def split(self, student: str, who: str) -> None:
        """Make one of a student's descriptions a student by itself. The others stay together."""
        with self._course() as (connection, course):
            whos = courses.whos_of(connection, course.id, student)
            if who not in whos:
                raise StudytrailError(
                    "This student has no such description. It may have been split off already."
                )
            if whos == [who]:
                raise StudytrailError(
                    "This student has only that one description, so there is nothing to split."
                )
            others = tuple(anchor_of(other, course.key) for other in whos if other != who)
            matches = [Match((anchor_of(who, course.key),), others, is_same=False, is_of_a_split=True)]
            if len(others) > 1:
                matches.append(Match(others[:1], others[1:], is_same=True, is_of_a_split=True))
            self._record(connection, course, [(match, None) for match in matches])

    def mark_staff(self, student: str, is_staff: bool = True) -> None:
        self._decide(Staff(bool(is_staff)), student=student)

    def _match(self, pairs: Iterable[tuple[str, str]], *, is_same: bool) -> None:
        with self._course() as (connection, course):
            entries: list[decisions.Entry] = []
            for one, other in pairs:
                if one == other:
                    raise StudytrailError("Choose two different students.")
                first = tuple(decisions.anchors_of(connection, course.id, one))
                second = tuple(decisions.anchors_of(connection, course.id, other))
                entries.append((Match(first, second, is_same), None))
            self._record(connection, course, entries)
