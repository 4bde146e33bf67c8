"""A student's own copy: every row that was uploaded about them, and all that was worked out from it."""

from typing import IO

from studytrail.engine.exporting.spreadsheets import write_zip
from studytrail.engine.exporting.tables import EXPORTS, export_table
from studytrail.engine.privacy.classmates import table_without_classmates
from studytrail.engine.store import erasing, students
from studytrail.engine.store.connection import Connection
from studytrail.engine.store.courses import CourseRecord


def write_own_data(connection: Connection, course: CourseRecord, student: str, stream: IO[bytes]) -> None:
    whos = students.whos_of(connection, course.id, student)
    tables = {f"stored/{name}": rows for name, rows in erasing.rows_about(connection, course.id, whos)}
    for name, export in EXPORTS.items():
        if export.needs_analysis and "student" in export.columns.split():
            rows = export_table(connection, course, name)
            tables[f"worked-out/{name}"] = rows[rows.student == student]
    roll = students.roll(connection, course.id)
    own = {name: table_without_classmates(rows, student, roll) for name, rows in tables.items() if len(rows)}
    write_zip(own, stream)
