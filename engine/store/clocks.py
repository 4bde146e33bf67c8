"""Times that named no zone. Each is kept as it was written, and its instant follows the course's zone."""

import json

import pandas as pd

from ..model.timezones import from_wall_clock
from .connection import Connection, select, update_from

AS_WRITTEN = "_as_written"
# Their times always say which zone they are in.
_ZONED_LAYOUTS = "xAPI|Caliper|student kit|My Activity"


def set_zone(connection: Connection, course: int, zone: str) -> None:
    connection.execute("UPDATE courses SET timezone = ? WHERE course = ?", [zone, course])
    for table, written in _columns(connection):
        sql = f"SELECT DISTINCT {written} AS clock FROM {table} WHERE course = $course AND clock IS NOT NULL"
        times = select(connection, sql, course=course)
        if times.empty:
            continue
        column = written.removesuffix(AS_WRITTEN)
        sql = f'UPDATE {table} SET "{column}" = instant FROM changes WHERE course = ? AND {written} = clock'
        update_from(connection, times.assign(instant=from_wall_clock(times.clock, zone)), sql, course)


def in_own_zones(connection: Connection, course: int) -> pd.DataFrame:
    """upload, file, zone: those with clock times that were read in a zone which is not the course's to change.

    The teacher gave them one, or format 1 did not keep whether their times named theirs.
    """
    timed = " UNION ".join(
        f"SELECT upload FROM {table} WHERE course = $course AND NOT {written.removesuffix(AS_WRITTEN)}_is_date"
        for table, written in _columns(connection)
    )
    sql = f"""
        SELECT upload, file, options ->> 'timezone' AS zone FROM uploads
        WHERE course = $course AND zone IS NOT NULL AND NOT regexp_matches(layout, $zoned) AND upload IN ({timed})
        ORDER BY upload
    """
    return select(connection, sql, course=course, zoned=_ZONED_LAYOUTS)


def follow_course(connection: Connection, course: int, upload: int, zone: str) -> None:
    """Take all the clock times of an upload that was read in `zone` to have named none."""
    for table, written in _columns(connection):
        column = written.removesuffix(AS_WRITTEN)
        connection.execute(
            f"""
            UPDATE {table} SET {written} = timezone(?, timezone('UTC', "{column}"))
            WHERE course = ? AND upload = ? AND NOT {column}_is_date
            """,
            [zone, course, upload],
        )
    sql = "UPDATE uploads SET options = json_merge_patch(options, ?) WHERE course = ? AND upload = ?"
    connection.execute(sql, [json.dumps({"timezone": None}), course, upload])


def _columns(connection: Connection) -> list[tuple[str, str]]:
    sql = """
        SELECT table_name, column_name FROM duckdb_columns()
        WHERE database_name = current_database() AND schema_name = 'main' AND suffix(column_name, ?)
    """
    return connection.execute(sql, [AS_WRITTEN]).fetchall()
