"""Saving and reading what an analysis worked out."""

import datetime as dt
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path

import pandas as pd

from .connection import Connection, insert, select, tables_with
from .courses import CourseRecord


@dataclass(frozen=True)
class Analysis:
    """`is_current` is false once the course's data has changed since."""

    is_current: bool
    as_of: dt.date | None
    reference_day: dt.date | None


def last_analysis(connection: Connection, course: CourseRecord) -> Analysis | None:
    """None unless this release has analysed the course."""
    rows = connection.execute(
        "SELECT revision = ?, as_of, reference_day FROM analyses WHERE course = ? AND method = ?",
        [course.revision, course.id, _method()],
    ).fetchall()
    return Analysis(*rows[0]) if rows else None


def digests(connection: Connection, course: CourseRecord) -> dict[str, str]:
    """What each stage of the last analysis read."""
    if last_analysis(connection, course) is None:
        return {}
    return dict(
        connection.execute(
            "SELECT stage, digest FROM results.stages WHERE course = ?", [course.id]
        ).fetchall()
    )


def save(
    connection: Connection,
    course: CourseRecord,
    analysis: Analysis,
    tables: Mapping[str, pd.DataFrame],
    stage_digests: Mapping[str, str],
) -> None:
    """Replace the course's rows in each of `tables`. Columns that the store does not keep are dropped."""
    if not connection.execute("SELECT 1 FROM analyses WHERE method = ?", [_method()]).fetchall():
        connection.execute(f"DELETE FROM analyses; DROP SCHEMA IF EXISTS results CASCADE; {_schema()}")
    connection.execute("DELETE FROM analyses WHERE course = ?", [course.id])
    connection.execute(
        "INSERT INTO analyses VALUES (?, ?, ?, ?, ?)",
        [course.id, course.revision, _method(), analysis.as_of, analysis.reference_day],
    )
    stages = pd.DataFrame(stage_digests.items(), columns=["stage", "digest"])
    for name, rows in {**tables, "stages": stages}.items():
        connection.execute(f"DELETE FROM results.{name} WHERE course = ?", [course.id])
        kept = connection.sql(f"SELECT * EXCLUDE course FROM results.{name}").columns
        if len(rows):
            insert(connection, f"results.{name}", rows.filter(kept), {"course": course.id})


def discard(connection: Connection, course: int) -> None:
    """Delete a course's results, which may quote something that has been removed."""
    connection.execute("DELETE FROM analyses WHERE course = ?", [course])
    for table in tables_with(connection, "course"):
        if table.startswith("results."):
            connection.execute(f"DELETE FROM {table} WHERE course = ?", [course])


def load(connection: Connection, course: int, name: str, student: str | None = None) -> pd.DataFrame:
    """A result table in the order it was saved; `name` is ours, never a user's."""
    only = "student = $student" if student is not None else "$student IS NULL"
    return select(
        connection,
        f"SELECT * EXCLUDE course FROM results.{name} WHERE course = $course AND {only} ORDER BY rowid",
        course=course,
        student=student,
    )


@cache
def _schema() -> str:
    return Path(__file__).with_suffix(".sql").read_text(encoding="utf-8")


@cache
def _method() -> str:
    return f"{version('studytrail')}+{hashlib.sha256(_schema().encode()).hexdigest()[:12]}"
