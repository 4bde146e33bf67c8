"""A course's people, and which student each of them is."""

import pandas as pd

from ..model.decisions.people import Match, Staff
from ..people.anchors import Anchoring
from ..people.register import PeopleEvidence, Register, build_register
from ..people.spellings import ClassRoll, class_roll
from . import courses, decisions
from .connection import Connection, insert, select
from .overlays import settings


def evidence(connection: Connection, course: int) -> PeopleEvidence:
    matches = [made.decision for made in decisions.load(connection, course, Match)]
    return PeopleEvidence(
        people=select(
            connection, "SELECT * EXCLUDE course FROM people WHERE course = $course", course=course
        ),
        matches=[(match.first, match.second, match.is_same) for match in matches],
        staff=[(made.anchors, made.decision.is_staff) for made in decisions.load(connection, course, Staff)],
        course_key=courses.key_of(connection, course),
        earlier=frozenset(members(connection, course).who.tolist()),
    )


def save_register(connection: Connection, course: int, register: Register | None = None) -> None:
    """With no `register`, the one that the store's people and decisions now give."""
    register = register or build_register(evidence(connection, course))
    for table, rows in (("members", register.members[["who", "student"]]), ("students", register.students)):
        connection.execute(f"DELETE FROM {table} WHERE course = ?", [course])
        insert(connection, table, rows, {"course": course})
    decisions.follow_students(connection, course, register.anchoring)
    courses.mark_changed(connection, course)


def adopt_decisions(connection: Connection, course: int) -> None:
    """After decisions are copied from another store, which may have described their students otherwise."""
    register = build_register(evidence(connection, course))
    decisions.follow_students(
        connection, course, Anchoring(register.groups, courses.key_of(connection, course))
    )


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


def roll(connection: Connection, course: int) -> ClassRoll:
    """What names each student. Staff are not on it: a lecturer's name may be on anything."""
    sql = "SELECT who, student FROM members JOIN students USING (course, student) WHERE course = $course AND NOT staff"
    return class_roll(select(connection, sql, course=course), settings(connection, course).language)
