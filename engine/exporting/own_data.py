"""A student's own copy: every row that was uploaded about them, and all that was worked out from it."""

from typing import IO

from ..privacy.classmates import table_without_classmates
from ..store import courses, erasing, history, students
from ..store.connection import Connection
from ..store.courses import CourseRecord
from .spreadsheets import write_zip
from .tables import EXPORTS, export_table, needs_analysis


def write_own_data(connection: Connection, course: CourseRecord, student: str, stream: IO[bytes]) -> None:
    whos = courses.whos_of(connection, course.id, student)
    tables = {f"stored/{name}": rows for name, rows in erasing.rows_about(connection, course.id, whos)}
    tables["stored/decisions"] = history.about_student(connection, course.id, student)
    for name, export in EXPORTS.items():
        if needs_analysis(name) and "student" in export.column_names:
            rows = export_table(connection, course, name)
            tables[f"worked-out/{name}"] = rows[rows.student == student]
    roll = students.roll(connection, course.id)
    own = {name: table_without_classmates(rows, student, roll) for name, rows in tables.items() if len(rows)}
    write_zip(own, stream)
