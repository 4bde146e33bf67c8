"""A course's gaze, a part at a time: an hour of samples should never be in memory as text."""

import pandas as pd
import pyarrow as pa

from . import overlays
from .connection import Connection, select
from .facts import latest, of_students

_ABOUT = ("tracker", "unit", "rate_hz", "accuracy", "screen_width", "screen_height")


def parts(connection: Connection, course: int) -> pd.DataFrame:
    """A row for each stretch of one stimulus on one clock. `sources` changes whenever its samples or events do."""
    described = (*_ABOUT, "pixels_per_degree", "started", "started_is_date")
    latest_description = ", ".join(f"arg_max({name}, upload) AS {name}" for name in described)
    about_recording = ", ".join(f"any_value(about.{name}) AS {name}" for name in _ABOUT)
    return select(
        connection,
        f"""
        WITH pieces AS (
            SELECT student, recording, coalesce(stimulus, '') AS stimulus, trial, upload, count(*) AS samples,
                min(started) AS started, bool_or(started_is_date) AS started_is_date,
                max(pixels_per_degree) AS pixels_per_degree
            FROM {of_students("gaze", None)} GROUP BY ALL
            UNION ALL BY NAME
            SELECT DISTINCT student, recording, '' AS stimulus, 0 AS trial, upload, 0 AS samples
            FROM {of_students("gaze_events", None)}
        ), about AS (
            SELECT student, recording, {latest_description}
            FROM {of_students("recordings", None)} GROUP BY ALL
        )
        SELECT student, recording, stimulus, trial, sum(samples)::BIGINT AS samples,
            string_agg(digest || options, '' ORDER BY upload) AS sources,
            {about_recording},
            coalesce(any_value(about.pixels_per_degree), max(pieces.pixels_per_degree)) AS pixels_per_degree,
            coalesce(any_value(about.started), min(pieces.started)) AS started,
            coalesce(any_value(about.started_is_date), bool_or(pieces.started_is_date), false) AS started_is_date
        FROM pieces JOIN (FROM uploads WHERE course = $course) USING (upload) LEFT JOIN about USING (student, recording)
        GROUP BY student, recording, stimulus, trial ORDER BY student, recording, trial, stimulus
        """,
        course=course,
        student=None,
    )


def samples(connection: Connection, course: int, part: pd.Series) -> pd.DataFrame:
    """In time order. Where two uploads have one moment, the later has the last word."""
    rows = select(
        connection,
        """
        SELECT time_ms, x, y, pupil::FLOAT AS pupil, upload FROM gaze
        WHERE course = $course AND recording = $recording AND coalesce(stimulus, '') = $stimulus AND trial = $trial
        AND who IN (SELECT who FROM members WHERE course = $course AND student = $student)
        """,
        course=course,
        student=part.student,
        recording=part.recording,
        stimulus=part.stimulus,
        trial=int(part.trial),
    )
    pa.default_memory_pool().release_unused()
    if rows.upload.min() != rows.upload.max():
        rows = rows[rows.upload == rows.upload.groupby(rows.time_ms).transform("max")]
    is_ordered = (rows.time_ms.diff()[1:] > 0).all()
    if not is_ordered:
        rows = rows.sort_values(["time_ms", "x", "y"], ignore_index=True)
    return rows.drop(columns="upload")


def given_events(connection: Connection, course: int) -> pd.DataFrame:
    rows = f"(SELECT * REPLACE (coalesce(stimulus, '') AS stimulus) FROM {of_students('gaze_events', None)})"
    return latest(
        connection, rows, "student, recording, stimulus, start_ms, kind", course=course, student=None
    )


def areas(connection: Connection, course: int) -> pd.DataFrame:
    """The latest upload for a stimulus has all of its areas, but for those that the teacher has drawn or edited."""
    uploaded = select(
        connection,
        """
        SELECT * EXCLUDE (course, upload, position) FROM areas WHERE course = $course
        QUALIFY upload = max(upload) OVER (PARTITION BY stimulus) ORDER BY stimulus, position
        """,
        course=course,
    )
    return overlays.with_edits(connection, course, "areas", uploaded)


def picture_names(connection: Connection, course: int) -> list[str]:
    sql = "SELECT DISTINCT stimulus FROM pictures WHERE course = $course ORDER BY stimulus"
    return select(connection, sql, course=course).stimulus.tolist()


def picture(connection: Connection, course: int, name: str) -> tuple[bytes, int, int]:
    """A JPEG, and the width and height of the picture as it was uploaded."""
    sql = "SELECT content, width, height FROM pictures WHERE course = ? AND stimulus = ? ORDER BY upload DESC"
    return connection.execute(sql, [course, name]).fetchall()[0]
