"""Adding a file's rows to a course, and taking them out again."""

from dataclasses import dataclass

import pandas as pd

from ..model.files import ParsedFile
from ..model.formats import FORMATS
from ..model.options import ColumnMap, ReadOptions
from .connection import Connection, insert, select

# A roster is only people.
_TABLES = ("uploads", "people", *(kind for kind in FORMATS if kind != "roster"))


@dataclass(frozen=True)
class EarlierUpload:
    upload: int
    digest: str
    options: ReadOptions


def history(connection: Connection, course: int) -> pd.DataFrame:
    return select(
        connection,
        """
        SELECT upload, batch, file, layout, coalesce(options ->> 'timezone', timezone) AS timezone,
            imported_at, kept, rejected
        FROM uploads JOIN courses USING (course) WHERE course = $course ORDER BY upload
        """,
        course=course,
    )


def earlier_uploads(connection: Connection, course: int) -> list[EarlierUpload]:
    sql = "SELECT upload, digest, options FROM uploads WHERE course = ? ORDER BY upload"
    rows = connection.execute(sql, [course]).fetchall()
    return [EarlierUpload(upload, digest, ReadOptions.from_json(options)) for upload, digest, options in rows]


def column_maps(connection: Connection) -> tuple[ColumnMap, ...]:
    """Every map that an upload in the store was read with, the latest first."""
    sql = "SELECT options FROM uploads WHERE json_exists(options, 'column_map') ORDER BY imported_at DESC"
    maps = (ReadOptions.from_json(options).column_map for (options,) in connection.execute(sql).fetchall())
    return tuple(dict.fromkeys(filter(None, maps)))


def next_batch(connection: Connection, course: int) -> int:
    sql = "SELECT coalesce(max(batch), 0) + 1 FROM uploads WHERE course = ?"
    [(batch,)] = connection.execute(sql, [course]).fetchall()
    return batch


def add(connection: Connection, course: int, upload: int, batch: int, file: ParsedFile) -> None:
    connection.execute(
        "INSERT INTO uploads VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            course,
            upload,
            batch,
            file.name,
            file.digest,
            file.layout,
            file.options.to_json(),
            pd.Timestamp.now("UTC").tz_localize(None),
            sum(len(table.rows) for table in file.tables),
            len(file.rejected),
        ],
    )
    origin = {"course": course, "upload": upload}
    for table in file.tables:
        insert(connection, "people", table.people, origin)
        if table.kind != "roster":
            insert(connection, table.kind, table.rows, origin)


def remove(connection: Connection, course: int, upload: int) -> None:
    for table in _TABLES:
        connection.execute(f"DELETE FROM {table} WHERE course = ? AND upload = ?", [course, upload])


def activity_rows(connection: Connection, course: int, whos: list[str]) -> pd.DataFrame:
    """Some people's rows as stored, with the `rowid` that `remove_activity_rows` takes in the same transaction."""
    sql = """
        SELECT rowid, time, coalesce(turn, 0) AS turn, action, text FROM activity
        WHERE course = $course AND who IN $whos
    """
    return select(connection, sql, course=course, whos=whos)


def searches(
    connection: Connection, course: int, whos: list[str], among: list[int] | None = None
) -> pd.DataFrame:
    """who, student, text: each different search of some people, in all uploads or `among` some."""
    sql = """
        SELECT DISTINCT who, student, text FROM activity JOIN members USING (course, who)
        WHERE course = $course AND action = 'query' AND who IN $whos AND ($everywhere OR upload IN $among)
    """
    return select(connection, sql, course=course, whos=whos, everywhere=among is None, among=among or [])


def timed_searches(connection: Connection, course: int, whos: list[str]) -> pd.DataFrame:
    """who, time, query: every search of some people."""
    sql = """
        SELECT who, time, text AS query FROM activity
        WHERE course = $course AND action = 'query' AND who IN $whos ORDER BY who
    """
    return select(connection, sql, course=course, whos=whos)


def remove_activity_rows(connection: Connection, rowids: list[int]) -> None:
    connection.execute("DELETE FROM activity WHERE rowid IN ?", [rowids])
