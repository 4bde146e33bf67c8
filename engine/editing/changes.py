"""What every change to a course shares: one transaction, made only for one of its teachers, that can be taken back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from ..errors import StudytrailError
from ..model.decisions.base import Decision
from ..store import courses, decisions, history, overlays, settling
from ..store.connection import Connection, reading, writing


@dataclass(frozen=True)
class Changes:
    store: Path
    name: str
    on_change: Callable[[], None] = lambda: None
    # On a shared dashboard, whoever is signed in.
    teacher: str | None = None

    def changes(self) -> pd.DataFrame:
        """Every change that teachers have made, the latest first: change, made_at, made_by, about, what."""
        with reading(self.store) as connection:
            course = courses.require(connection, self.name)
            overlays.require_teacher(connection, course.id, self.teacher)
            return history.changes(connection, course.id)

    def take_back(self, change: int) -> None:
        """Take back one of `changes`, by its number. What it had overruled stands again."""
        with self._course() as (connection, course):
            log = [made for made in decisions.load(connection, course.id, Decision) if made.change == change]
            if not log:
                raise StudytrailError(f"There is no change {change}. It may have been taken back already.")
            settling.withdraw(connection, course.id, log)
            if self.teacher and self.teacher not in overlays.teachers(connection, course.id):
                raise StudytrailError("That would shut you out of the course, so it was not taken back.")

    def _decide(self, *made: Decision, student: str | None = None) -> None:
        with self._course() as (connection, course):
            self._record(connection, course, [(decision, student) for decision in made])

    def _record(
        self, connection: Connection, course: courses.CourseRecord, entries: list[decisions.Entry]
    ) -> None:
        settling.decide(connection, course.id, entries, self.teacher)

    @contextmanager
    def _course(self, *, scrub: bool = False) -> Iterator[tuple[Connection, courses.CourseRecord]]:
        with writing(self.store, scrub=scrub) as connection:
            course = courses.require(connection, self.name)
            overlays.require_teacher(connection, course.id, self.teacher)
            yield connection, course
        self.on_change()
