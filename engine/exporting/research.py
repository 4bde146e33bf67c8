"""An export with pseudonyms, numbers and our own words. Nobody's text is in it but for ZEALOUS's queries."""

from typing import IO

import numpy as np
import pandas as pd

from ..model.lookup import lookup
from ..privacy.zealous import published_counts
from ..store.connection import Connection
from ..store.courses import CourseRecord
from .spreadsheets import write_zip
from .tables import export_table

# Only what is listed here leaves.
_ALLOWED = {
    "students": "student section has_left",
    "activity": "student time action resource count seconds assignment status",
    "scores": "student assessment score max_score status",
    "tasks": "student assignment time task subtask stuck",
    "planning-logs": "student assignment level basis searches",
    "gains": "student test pre post gain",
    "essays": "student test phase words concepts groups",
    "gaze": "student recording samples rate_hz lost_share fixations blinks saccades fixation_ms seconds",
    "support": "student priority flagged",
}
_RENAMED = ("student", "section", "resource", "assignment", "assessment", "test", "recording")


def write_research(connection: Connection, course: CourseRecord, stream: IO[bytes]) -> None:
    """Pseudonyms are drawn afresh each time and kept nowhere. Times are seconds since the student's first row."""
    random = np.random.default_rng()
    whole = {name: export_table(connection, course, name) for name in _ALLOWED}
    activity = whole["activity"]
    activity["resource"] = activity.resource.fillna(activity.url)
    tables = {name: whole[name][columns.split()] for name, columns in _ALLOWED.items()}
    began = activity.groupby("student").time.min()
    for rows in tables.values():
        if "time" in rows:
            rows["time"] = (rows.time - lookup(rows.student, began)).dt.total_seconds()
    for column in _RENAMED:
        having = [rows for rows in tables.values() if column in rows]
        names = pd.concat(rows[column].astype("str") for rows in having).dropna().unique()
        numbers = random.permutation(len(names)) + 1
        pseudonyms = pd.Series([f"{column}-{number:05}" for number in numbers], names, "str")
        for rows in having:
            rows[column] = lookup(rows[column].astype("str"), pseudonyms)
    # The order of rows would give away the order of the real ids.
    tables = {name: rows.sort_values("student", kind="stable") for name, rows in tables.items()}
    searches = activity.loc[activity.action == "query", ["student", "text"]]
    queries = published_counts(searches, len(tables["students"]), random)
    write_zip(tables | {"queries": queries}, stream)
