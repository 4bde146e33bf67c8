"""Saving and reading what an analysis worked out. These tables need no migrations: they are made again."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from ..model.method import installed_method, running_method
from ..model.tables import TEXT, Column, Table
from .connection import Connection, insert, select, tables_with
from .courses import CourseRecord

_STAGES = Table(
    "stages",
    Column("stage", TEXT, "The name of an analysis"),
    Column("digest", TEXT, "The digest of its arguments when it last ran"),
)


@dataclass(frozen=True)
class Analysis:
    """`is_current` is false once the course's data has changed since."""

    is_current: bool
    as_of: dt.date | None
    reference_day: dt.date | None


def last_analysis(connection: Connection, course: CourseRecord) -> Analysis | None:
    """None unless the course was analysed with today's code, weights and libraries."""
    analysis, method = _stored_analysis(connection, course)
    if analysis is None or method == running_method():
        return analysis
    # After an upgrade, a dashboard that is still open must accept its worker's results, or ask for ever.
    return analysis if method == installed_method() else None


def _stored_analysis(connection: Connection, course: CourseRecord) -> tuple[Analysis | None, str | None]:
    """With the method that made it."""
    rows = connection.execute(
        "SELECT revision, as_of, reference_day, method FROM analyses WHERE course = ?", [course.id]
    ).fetchall()
    if not rows:
        return None, None
    [(revision, as_of, reference_day, method)] = rows
    return Analysis(revision == course.revision, as_of, reference_day), method


def cache_keys(connection: Connection, course: CourseRecord) -> dict[str, str]:
    """By analysis, the digest of what its stored tables were made from. Other code's keys count for nothing."""
    _, method = _stored_analysis(connection, course)
    if method != running_method():
        return {}
    stages = load(connection, course.id, _STAGES)
    return dict(zip(stages.stage, stages.digest, strict=True))


def save(
    connection: Connection,
    course: CourseRecord,
    analysis: Analysis,
    tables: Mapping[Table, pd.DataFrame],
    keys: Mapping[str, str],
) -> None:
    """Replace the course's rows in each of `tables`. Rows of the wrong shape are a `ShapeError`."""
    if not connection.execute("SELECT 1 FROM analyses WHERE method = ?", [running_method()]).fetchall():
        connection.execute(
            "DELETE FROM analyses; DROP SCHEMA IF EXISTS results CASCADE; CREATE SCHEMA results"
        )
    connection.execute("DELETE FROM analyses WHERE course = ?", [course.id])
    connection.execute(
        "INSERT INTO analyses VALUES (?, ?, ?, ?, ?)",
        [course.id, course.revision, running_method(), analysis.as_of, analysis.reference_day],
    )
    stages = pd.DataFrame(keys.items(), columns=_STAGES.column_names)
    for table, rows in {**tables, _STAGES: stages}.items():
        name = _sql_name(table)
        connection.execute(f"CREATE TABLE IF NOT EXISTS {name} (course INTEGER, {table.sql_columns()})")
        connection.execute(f"DELETE FROM {name} WHERE course = ?", [course.id])
        insert(connection, name, table.checked(rows), {"course": course.id})


def discard(connection: Connection, course: int) -> None:
    """Delete a course's results, which may quote something that has been removed."""
    connection.execute("DELETE FROM analyses WHERE course = ?", [course])
    for table in tables_with(connection, "course"):
        if table.startswith("results."):
            connection.execute(f"DELETE FROM {table} WHERE course = ?", [course])


def load(connection: Connection, course: int, table: Table, student: str | None = None) -> pd.DataFrame:
    """In the order in which the rows were saved."""
    only = "student = $student" if student is not None else "$student IS NULL"
    return select(
        connection,
        f"SELECT * EXCLUDE course FROM {_sql_name(table)} WHERE course = $course AND {only} ORDER BY rowid",
        course=course,
        student=student,
    )


def _sql_name(table: Table) -> str:
    return f'results."{table.name}"'
