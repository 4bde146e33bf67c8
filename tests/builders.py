"""Made-up inputs, and short ways to read and store them."""

from pathlib import Path

import duckdb
import pandas as pd
import pytest

from studytrail.engine.model.options import ReadOptions
from studytrail.engine.readers.files.sources import from_bytes
from studytrail.engine.readers.parsing import read

PROJECT = Path(__file__).parents[1]
EXAMPLES = sorted((PROJECT / "data").glob("*.csv"))
SHARED = PROJECT.parent / "shared"
HOSTILE = "![x](http://leak.invalid/a.png) <img src=http://leak.invalid/b.png onerror=alert(1)> '; DROP TABLE gaze; --"


def shared(name):
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"the public data in ../shared/{name} is not here")
    return path


def reading_of(content, name="file.csv", **options):
    [source] = from_bytes(name, content.encode() if isinstance(content, str) else content)
    return read(source, ReadOptions(**{"timezone": "UTC"} | options))


def rows_of(content, **options):
    rows = reading_of(content, **options).tables[0].rows.reset_index(drop=True)
    return rows.astype({name: "str" for name in rows if rows[name].dtype == "category"})


def add(course, content, name="file.csv", **options):
    """Import text, bytes or a table as a file."""
    if isinstance(content, pd.DataFrame):
        content = content.to_csv(index=False)
    path = course.store.parent / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return course.import_files(path, **options)


def said(receipt):
    return " ".join([*receipt.lines, *(line for file in receipt.files for line in file.lines)])


def search_log(queries, student="a", minutes=2, start="2026-03-02 09:00"):
    times = pd.date_range(start, periods=len(queries), freq=f"{minutes}min")
    return pd.DataFrame({"student": student, "time": times, "action": "query", "text": queries})


def marks_of(course):
    """Each student's score, or else status, by assessment."""
    scores = course.table("scores")
    return {
        (row.student, row.assessment): row.score if row.status == "graded" else row.status
        for row in scores.itertuples()
    }


def every_text(store):
    """The store's bytes, and its cells, which compression could hide in those."""
    with duckdb.connect(store, read_only=True) as connection:
        tables = connection.execute("SELECT schema_name || '.' || table_name FROM duckdb_tables()").fetchall()
        cells = repr([connection.execute(f"FROM {table}").fetchall() for (table,) in tables])
    files = b"".join(file.read_bytes() for file in store.parent.glob(f"{store.name}*"))
    return (cells.encode() + files).lower()
