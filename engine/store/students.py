"""A course's people, and which student each of them is."""

import pandas as pd

from ..errors import StudytrailError
from ..people.register import PeopleEvidence, Register, build_register
from ..people.spellings import Roll, certain_roll
from . import courses
from .connection import Connection, insert, select
from .decisions import Kind, decided, settings


def evidence(connection: Connection, course: int) -> PeopleEvidence:
    people = select(connection, "SELECT * EXCLUDE course FROM people WHERE course = $course", course=course)
    return PeopleEvidence(
        people, decided(connection, course, Kind.MATCH), decided(connection, course, Kind.STAFF)
    )


def save_register(connection: Connection, course: int, register: Register | None = None) -> None:
    """With no `register`, the one that the store's people and decisions now give."""
    register = register or build_register(evidence(connection, course))
    for table, rows in (("members", register.members[["who", "student"]]), ("students", register.students)):
        connection.execute(f"DELETE FROM {table} WHERE course = ?", [course])
        insert(connection, table, rows, {"course": course})
    courses.mark_changed(connection, course)


def students(connection: Connection, course: int) -> pd.DataFrame:
    """Everyone but staff, those who have left included."""
    return select(
        connection,
        "SELECT * EXCLUDE (course, staff, looks_like_staff) FROM students WHERE course = $course AND NOT "
        "staff ORDER BY student",
        course=course,
    )


def members(connection: Connection, course: int) -> pd.DataFrame:
    """Each `who` with its `student`, staff included."""
    return select(connection, "SELECT who, student FROM members WHERE course = $course", course=course)


def roll(connection: Connection, course: int) -> Roll:
    """What certainly names each student. Staff are not on it: a lecturer's name may be on anything."""
    sql = "SELECT who, student FROM members JOIN students USING (course, student) WHERE course = $course AND NOT staff"
    return certain_roll(select(connection, sql, course=course), settings(connection, course).language)


def whos_of(connection: Connection, course: int, student: str) -> list[str]:
    sql = "SELECT who FROM members WHERE course = ? AND student = ? ORDER BY who"
    if rows := connection.execute(sql, [course, student]).fetchall():
        return [who for (who,) in rows]
    raise StudytrailError(
        f'The course has no student "{student}". `studytrail export students` lists their ids.'
    )
