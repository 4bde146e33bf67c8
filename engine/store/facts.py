"""A course's rows with its uploads merged, by student and without staff."""

import pandas as pd

from . import overlays
from .connection import Connection, select
from .histories import counted_once

_STUDENTS_AT_ONCE = 2500
# Times as they were written are only for moving the course's zone.
_FACTS = "COLUMNS(lambda name: name NOT IN ('course', 'who', 'student') AND NOT suffix(name, '_as_written'))"


def of_students(table: str, student: str | None) -> str:
    only = "AND student = $student" if student is not None else "AND $student IS NULL"
    return f"""(
        SELECT student, {_FACTS}
        FROM {table} JOIN (
            SELECT course, who, student FROM members JOIN students USING (course, student) WHERE NOT staff
        ) USING (course, who)
        WHERE course = $course {only}
    )"""


def activity(connection: Connection, course: int, student: str | None = None) -> pd.DataFrame:
    """Equal rows in one file are true repeats and add up; in two files they are the same events."""
    if student is not None:
        return _activity_between(connection, course, student, student)
    sql = "SELECT student FROM students WHERE course = ? ORDER BY student"
    everyone = [one for (one,) in connection.execute(sql, [course]).fetchall()] or [""]
    # Some students at a time, since merging takes several times the memory of its result.
    parts = []
    for start in range(0, len(everyone), _STUDENTS_AT_ONCE):
        some = everyone[start : start + _STUDENTS_AT_ONCE]
        parts.append(_activity_between(connection, course, some[0], some[-1]))
    return pd.concat(parts, ignore_index=True)


def _activity_between(connection: Connection, course: int, first: str, last: str) -> pd.DataFrame:
    shown = "student, time, time_is_date, action, text, url, resource"
    event = f"{shown}, event"
    merged = select(
        connection,
        f"""
        WITH in_each_upload AS (
            SELECT {event}, upload, sum(coalesce(count, 1))::BIGINT AS count, sum(seconds) AS seconds,
                max(title) AS title, max(assignment) AS assignment, max(status) AS status, min(turn) AS turn
            FROM {of_students("activity", None)} WHERE student BETWEEN $first AND $last GROUP BY {event}, upload
        )
        SELECT {shown}, max(count) AS count, max(seconds) AS seconds, arg_max(title, upload) AS title,
            arg_max(assignment, upload) AS assignment, arg_max(status, upload)::DOUBLE AS status
        FROM in_each_upload GROUP BY {event}
        ORDER BY student, time, coalesce(max(turn), 0),
            list_position(['query', 'result', 'click', 'view', 'snapshot'], action), resource, url, text,
            time_is_date, event
        """,
        course=course,
        student=None,
        first=first,
        last=last,
    )
    return counted_once(connection, course, merged)


def scores(connection: Connection, course: int, student: str | None = None) -> pd.DataFrame:
    """Every upload's rows: `analyses.marks.counting` decides which of them count."""
    return select(
        connection,
        f"""
        SELECT scores.*, options ->> 'attempt' AS rule
        FROM {of_students("scores", student)} AS scores
        JOIN uploads ON uploads.course = $course AND uploads.upload = scores.upload
        ORDER BY scores.upload, position, assessment, item
        """,
        course=course,
        student=student,
    )


def essays(connection: Connection, course: int, student: str | None = None) -> pd.DataFrame:
    return latest(
        connection, of_students("essays", student), "student, test, phase", course=course, student=student
    )


def resources(connection: Connection, course: int) -> pd.DataFrame:
    """In the teacher's order. A later file fills in, or corrects, what an earlier one said."""
    details = ("title", "url", "format", "concepts", "text", "is_document")
    latest_details = ", ".join(f"arg_max({name}, (upload, position)) AS {name}" for name in details)
    uploaded = select(
        connection,
        f"""
        SELECT resource, {latest_details}
        FROM resources WHERE course = $course GROUP BY resource, resources.is_document
        ORDER BY min((upload, position)), resource
        """,
        course=course,
    )
    return overlays.with_edits(connection, course, "resources", uploaded)


def concepts(connection: Connection, course: int) -> pd.DataFrame:
    """In the teacher's order, which a learning path follows."""
    uploaded = select(
        connection,
        """
        SELECT concept, last("group" ORDER BY upload, position) AS "group",
            last(synonyms ORDER BY upload, position) AS synonyms
        FROM concepts WHERE course = $course GROUP BY concept ORDER BY min((upload, position))
        """,
        course=course,
    )
    return overlays.with_edits(connection, course, "concepts", uploaded)


def assignments(connection: Connection, course: int) -> pd.DataFrame:
    rows = f"(SELECT {_FACTS} FROM assignments WHERE course = $course)"
    uploaded = latest(connection, rows, "assignment", course=course)
    return overlays.with_edits(connection, course, "assignments", uploaded)


def latest(connection: Connection, rows: str, key: str, **parameters: object) -> pd.DataFrame:
    return select(
        connection,
        f"""
        SELECT * EXCLUDE (upload, position) FROM {rows}
        QUALIFY row_number() OVER (PARTITION BY {key} ORDER BY upload DESC, position DESC) = 1 ORDER BY {key}
        """,
        **parameters,
    )
