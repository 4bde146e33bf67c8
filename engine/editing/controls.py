"""Removing things for good, and choosing who may open a course."""

import re
from collections.abc import Iterable

from ..errors import StudytrailError
from ..people.register import build_register
from ..people.suggestions import likely_matches
from ..privacy.erased import Erasure
from ..privacy.removal import search_digest
from ..store import erasing, students
from ..store.connection import Connection
from ..store.decisions import Kind, decide, settings, subjects
from .changes import Changes
from .erasure import erase, remove_searches

_ADDRESS = re.compile(r'[^\s@,;:<>()"]+@[^\s@,;:<>()"]+')


class PrivacyControls(Changes):
    def remove_search(self, student: str, words: str) -> None:
        """Take a search, with its results and pages, out of the store's bytes and out of any later upload."""
        with self._course(scrub=True) as (connection, course):
            if not remove_searches(connection, course, student, {search_digest(course.key, words)}):
                raise StudytrailError("This student has no such search.")

    def erase_student(self, student: str) -> list[str]:
        """Take a student out of the store's bytes, and out of any later upload to this course.

        Gives the students who may be the same person, but were never merged with them and so remain.
        """
        with self._course(scrub=True) as (connection, course):
            whos = students.whos_of(connection, course.id, student)
            register = build_register(students.evidence(connection, course.id))
            erasure = Erasure.of(student, register, course.key, settings(connection, course.id).language)
            erase(connection, course, whos, [erasure.encoded()])
        pairs = likely_matches(register)
        return [*pairs.other[pairs.student == student], *pairs.student[pairs.other == student]]

    def erase_course(self) -> None:
        with self._course(scrub=True) as (connection, course):
            erasing.delete_course(connection, course.id)

    def readmit_erased(self) -> None:
        """Let later uploads bring erased students in again."""
        with self._course() as (connection, course):
            erased = subjects(connection, course.id, Kind.ERASED)
            decide(connection, course.id, Kind.ERASED, [("", trace, None) for trace in erased])

    def set_teachers(self, emails: Iterable[str]) -> None:
        """Who may open the course on a shared dashboard."""
        wanted = _addresses(emails)
        with self._course() as (connection, course):
            listed = subjects(connection, course.id, Kind.TEACHER)
            _change_teachers(connection, course.id, wanted - listed, listed - wanted)

    def change_teachers(self, add: Iterable[str] = (), remove: Iterable[str] = ()) -> None:
        """Let some in and shut others out, whatever else has happened to the list."""
        added = _addresses(add)
        removed = frozenset(email.strip().lower() for email in remove)
        with self._course() as (connection, course):
            listed = subjects(connection, course.id, Kind.TEACHER)
            if unknown := sorted(removed - listed - added):
                raise StudytrailError(f'"{unknown[0]}" is not one of this course\'s teachers.')
            _change_teachers(connection, course.id, added - listed, removed)


def _addresses(emails: Iterable[str]) -> frozenset[str]:
    addresses = frozenset(email.strip().lower() for email in emails)
    for address in sorted(addresses):
        if not _ADDRESS.fullmatch(address):
            raise StudytrailError(f'"{address}" is not an email address.')
    return addresses


def _change_teachers(connection: Connection, course: int, add: Iterable[str], remove: Iterable[str]) -> None:
    decide(connection, course, Kind.TEACHER, [("", email, "") for email in add])
    decide(connection, course, Kind.TEACHER, [("", email, None) for email in remove])
