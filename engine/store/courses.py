"""The courses in a store."""

import secrets
from dataclasses import dataclass

from ..errors import StudytrailError, UnknownCourseError
from ..model.timezones import computer_zone
from ..text.wording import listed
from .connection import Connection


@dataclass(frozen=True)
class CourseRecord:
    """`key` stands for the course in links. `timezone` is the one that its latest upload was read in."""

    id: int
    name: str
    key: str
    simulated: bool
    revision: int
    timezone: str


def every_course(connection: Connection) -> list[CourseRecord]:
    rows = connection.execute(
        """
        SELECT course, name, key, simulated, revision, coalesce(arg_max(options ->> 'timezone', upload), ?)
        FROM courses LEFT JOIN uploads USING (course)
        GROUP BY course, name, key, simulated, revision ORDER BY course
        """,
        [computer_zone()],
    ).fetchall()
    return [CourseRecord(*row) for row in rows]


def find(connection: Connection, name: str) -> CourseRecord | None:
    wanted = tidy_name(name).casefold()
    return next((course for course in every_course(connection) if course.name.casefold() == wanted), None)


def require(connection: Connection, name: str) -> CourseRecord:
    if course := find(connection, name):
        return course
    names = [course.name for course in every_course(connection)]
    remedy = f"The store has: {listed(names, 20)}." if names else "Import a file to make it."
    raise UnknownCourseError(f'There is no course called "{name}". {remedy}')


def create(connection: Connection, name: str, *, simulated: bool = False) -> CourseRecord:
    connection.execute(
        "INSERT INTO courses SELECT coalesce(max(course), 0) + 1, ?, ?, ?, 0 FROM courses",
        [tidy_name(name), "demo" if simulated else secrets.token_hex(5), simulated],
    )
    return require(connection, name)


def mark_changed(connection: Connection, course: int) -> None:
    connection.execute("UPDATE courses SET revision = revision + 1 WHERE course = ?", [course])


def tidy_name(name: str) -> str:
    tidy = " ".join(name.split())
    if not 0 < len(tidy) <= 200:
        raise StudytrailError("A course needs a name of 1 to 200 characters.")
    return tidy
