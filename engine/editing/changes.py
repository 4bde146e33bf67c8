"""What every change to a course shares: one transaction, made only for one of its teachers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..store import courses, students
from ..store.connection import Connection, writing
from ..store.decisions import Kind, decide, require_teacher


@dataclass(frozen=True)
class Changes:
    store: Path
    name: str
    on_change: Callable[[], None] = lambda: None
    # On a shared dashboard, whoever is signed in.
    teacher: str | None = None

    def _decide(self, kind: Kind, subject: str, value: object, student: str | None = None) -> None:
        with self._course() as (connection, course):
            whos = students.whos_of(connection, course.id, student) if student else [""]
            decide(connection, course.id, kind, [(who, subject, None) for who in whos[1:]])
            decide(connection, course.id, kind, [(whos[0], subject, None if value is None else str(value))])

    @contextmanager
    def _course(self, *, scrub: bool = False) -> Iterator[tuple[Connection, courses.CourseRecord]]:
        with writing(self.store, scrub=scrub) as connection:
            course = courses.require(connection, self.name)
            require_teacher(connection, course.id, self.teacher)
            yield connection, course
        self.on_change()
