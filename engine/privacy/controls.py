"""Removing things for good, and choosing who may open a course."""

import re
from collections.abc import Iterable

from studytrail.engine.changes import Changes
from studytrail.engine.errors import StudytrailError
from studytrail.engine.privacy.erased import traces
from studytrail.engine.privacy.removal import goes_with_removed, search_digest
from studytrail.engine.store import erasing, results, students, uploads
from studytrail.engine.store.connection import Connection
from studytrail.engine.store.decisions import (
    Kind,
    decide,
    subjects,
)

_ADDRESS = re.compile(r'[^\s@,;:<>()"]+@[^\s@,;:<>()"]+')


class PrivacyControls(Changes):
    def remove_search(self, student: str, words: str) -> None:
        """Take a search, with its results and pages, out of the store's bytes and out of any later upload."""
        with self._course(scrub=True) as (connection, course):
            whos, digest = students.whos_of(connection, course.id, student), search_digest(course.key, words)
            rows = uploads.activity_rows(connection, course.id, whos).assign(student=student)
            gone = goes_with_removed(rows, rows.student, course.key, {(student, digest)})
            if not gone.any():
                raise StudytrailError("This student has no such search.")
            uploads.remove_activity_rows(connection, rows.rowid[gone].tolist())
            decide(connection, course.id, Kind.REMOVED_SEARCH, [(who, digest, "") for who in whos])
            results.discard(connection, course.id)

    def erase_student(self, student: str) -> None:
        """Take a student out of the store's bytes, and out of any later upload to this course."""
        with self._course(scrub=True) as (connection, course):
            whos = students.whos_of(connection, course.id, student)
            erasing.delete_person(connection, course.id, whos)
            decide(
                connection,
                course.id,
                Kind.ERASED,
                [("", trace, "") for trace in sorted(traces(whos, course.key))],
            )
            students.save_register(connection, course.id)
            results.discard(connection, course.id)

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
