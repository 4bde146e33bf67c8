"""The courses in a store."""

import secrets
from dataclasses import dataclass
from typing import Any

from ..errors import StudytrailError, UnknownCourseError
from ..text.wording import listed
from .connection import Connection


@dataclass(frozen=True)
class CourseRecord:
    """`key` stands for the course in links. `timezone` is that of its times which name none."""

    id: int
    name: str
    key: str
    simulated: bool
    revision: int
    timezone: str


def every_course(connection: Connection) -> list[CourseRecord]:
    sql = "SELECT course, name, key, simulated, revision, timezone FROM courses ORDER BY course"
    rows = connection.execute(sql).fetchall()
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


def create(connection: Connection, name: str, timezone: str, *, simulated: bool = False) -> CourseRecord:
    connection.execute(
        "INSERT INTO courses SELECT coalesce(max(course), 0) + 1, $1, $2, $3, 0, $4, $4, 0 FROM courses",
        [tidy_name(name), "demo" if simulated else secrets.token_hex(5), simulated, timezone],
    )
    return require(connection, name)


def key_of(connection: Connection, course: int) -> str:
    return _cell(connection, course, "key")


def timezone_of(connection: Connection, course: int) -> str:
    return _cell(connection, course, "timezone")


def first_timezone_of(connection: Connection, course: int) -> str:
    return _cell(connection, course, "first_timezone")


def take_numbers(connection: Connection, course: int, count: int) -> int:
    """The first of `count` numbers for new decisions."""
    first = _cell(connection, course, "decisions_made") + 1
    connection.execute("UPDATE courses SET decisions_made = ? WHERE course = ?", [first + count - 1, course])
    return first


def whos_of(connection: Connection, course: int, student: str) -> list[str]:
    sql = "SELECT who FROM members WHERE course = ? AND student = ? ORDER BY who"
    if rows := connection.execute(sql, [course, student]).fetchall():
        return [who for (who,) in rows]
    raise StudytrailError(
        f'The course has no student "{student}". `studytrail export students` lists their ids.'
    )


def _cell(connection: Connection, course: int, column: str) -> Any:
    [(cell,)] = connection.execute(f"SELECT {column} FROM courses WHERE course = ?", [course]).fetchall()
    return cell


def mark_changed(connection: Connection, course: int) -> None:
    connection.execute("UPDATE courses SET revision = revision + 1 WHERE course = ?", [course])


def tidy_name(name: str) -> str:
    tidy = " ".join(name.split())
    if not 0 < len(tidy) <= 200:
        raise StudytrailError("A course needs a name of 1 to 200 characters.")
    return tidy
