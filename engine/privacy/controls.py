"""Removing things for good, and choosing who may open a course."""

from collections.abc import Iterable

from studytrail.engine.changes import Changes
from studytrail.engine.errors import StudytrailError
from studytrail.engine.privacy.erased import traces
from studytrail.engine.privacy.removal import goes_with_removed, search_digest
from studytrail.engine.store import erasing, results, students, uploads
from studytrail.engine.store.decisions import (
    Kind,
    decide,
    subjects,
)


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
        self._replace(Kind.ERASED, [])

    def set_teachers(self, emails: Iterable[str]) -> None:
        """Who may open the course on a shared dashboard."""
        addresses = [email.strip().lower() for email in emails]
        if wrong := [address for address in addresses if "@" not in address[1:-1]]:
            raise StudytrailError(f'"{wrong[0]}" is not an email address.')
        self._replace(Kind.TEACHER, addresses)

    def _replace(self, kind: Kind, wanted: list[str]) -> None:
        with self._course() as (connection, course):
            earlier = subjects(connection, course.id, kind)
            decide(
                connection,
                course.id,
                kind,
                [("", one, "" if one in wanted else None) for one in earlier.union(wanted)],
            )
