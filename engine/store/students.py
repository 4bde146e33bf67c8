"""A course's people, and which student each of them is."""

import pandas as pd

from studytrail.engine.people.register import Register
from studytrail.engine.store.connection import Connection, insert, select


def people(connection: Connection, course: int) -> pd.DataFrame:
    return select(connection, "SELECT * EXCLUDE course FROM people WHERE course = $course", course=course)


def save_register(connection: Connection, course: int, register: Register) -> None:
    for table, rows in (("members", register.members), ("students", register.students)):
        connection.execute(f"DELETE FROM {table} WHERE course = ?", [course])
        insert(connection, table, rows, {"course": course})


def students(connection: Connection, course: int) -> pd.DataFrame:
    """Everyone but staff, those who have left included."""
    return select(
        connection,
        "SELECT * EXCLUDE (course, staff) FROM students WHERE course = $course AND NOT staff ORDER BY student",
        course=course,
    )
