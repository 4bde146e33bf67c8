"""Adding a file's rows to a course, and taking them out again."""

import json
from dataclasses import asdict, dataclass

import pandas as pd

from studytrail.engine.readers.formats import FORMATS
from studytrail.engine.readers.options import ReadOptions
from studytrail.engine.readers.reading import Reading
from studytrail.engine.store.connection import Connection, insert, select

# A roster is only people.
_TABLES = ("uploads", "people", *(kind for kind in FORMATS if kind != "roster"))


@dataclass(frozen=True)
class Earlier:
    upload: int
    digest: str
    options: ReadOptions


def history(connection: Connection, course: int) -> pd.DataFrame:
    return select(
        connection,
        """
        SELECT upload, batch, file, layout, options ->> 'timezone' AS timezone, imported_at, kept, rejected
        FROM uploads WHERE course = $course ORDER BY upload
        """,
        course=course,
    )


def earlier_uploads(connection: Connection, course: int) -> list[Earlier]:
    rows = connection.execute("SELECT upload, digest, options FROM uploads WHERE course = ?", [course])
    return [
        Earlier(upload, digest, ReadOptions(**json.loads(text))) for upload, digest, text in rows.fetchall()
    ]


def next_number(connection: Connection, course: int) -> int:
    """A number above that of every upload, and so of every batch."""
    sql = "SELECT coalesce(max(greatest(upload, batch)), 0) + 1 FROM uploads WHERE course = ?"
    return connection.execute(sql, [course]).fetchall()[0][0]


def add(connection: Connection, course: int, upload: int, batch: int, reading: Reading) -> None:
    connection.execute(
        "INSERT INTO uploads VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            *(course, upload, batch, reading.name, reading.digest, reading.layout),
            json.dumps(asdict(reading.options)),
            pd.Timestamp.now("UTC").tz_localize(None),
            sum(len(table.rows) for table in reading.tables),
            len(reading.rejected),
        ],
    )
    origin = {"course": course, "upload": upload}
    for table in reading.tables:
        insert(connection, "people", table.people, origin)
        if table.kind != "roster":
            insert(connection, table.kind, table.rows, origin)


def remove(connection: Connection, course: int, upload: int) -> None:
    for table in _TABLES:
        connection.execute(f"DELETE FROM {table} WHERE course = ? AND upload = ?", [course, upload])
