"""Removing things for good."""

from dataclasses import replace

from ..errors import StudytrailError
from ..model.decisions.privacy import RemovedSearch
from ..people.register import build_register
from ..people.suggestions import likely_matches
from ..privacy.erased import erasure_of
from ..privacy.removal import search_digest
from ..store import courses, decisions, erasing, overlays, students
from .changes import Changes
from .erasure import erase, remove_searches, undone_aliases


class Removals(Changes):
    def remove_search(self, student: str, words: str) -> None:
        """Take a search, with its results and pages, out of the store's bytes and out of any later upload."""
        with self._course(scrub=True) as (connection, course):
            digest = search_digest(course.key, words)
            if not remove_searches(connection, course, student, {digest}):
                raise StudytrailError("This student has no such search.")
            self._record(connection, course, [(RemovedSearch(digest), student)])

    def erase_student(self, student: str) -> list[str]:
        """Take a student out of the store's bytes, and out of any later upload to this course.

        Gives the students who may be the same person, but were never merged with them and so remain.
        """
        with self._course(scrub=True) as (connection, course):
            whos = courses.whos_of(connection, course.id, student)
            register = build_register(students.evidence(connection, course.id))
            language = overlays.settings(connection, course.id).language
            erasure = erasure_of(student, register, course.key, language)
            erasure = replace(erasure, whos=(*erasure.whos, *undone_aliases(connection, course, student)))
            erase(connection, course, whos, [erasure])
            self._record(connection, course, [(erasure, None)])
        pairs = likely_matches(register)
        return [*pairs.other[pairs.student == student], *pairs.student[pairs.other == student]]

    def erase_course(self) -> None:
        with self._course(scrub=True) as (connection, course):
            erasing.delete_course(connection, course.id)

    def readmit_erased(self) -> None:
        """Let later uploads bring erased students in again."""
        with self._course() as (connection, course):
            decisions.delete(connection, course.id, overlays.erasures(connection, course.id))
