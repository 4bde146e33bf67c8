"""The rows of format 2, from those of format 1.

It writes each decision's fields itself, and uses none of the classes, which later releases may change.
"""

import datetime as dt
import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd
from duckdb import DuckDBPyConnection as Connection

from ...model.timezones import computer_zone
from ...people.anchors import Anchoring, anchor_of
from ...people.person import persons

# The layouts whose times never name a zone. Of any other, format 1 did not keep whether they did.
_ZONELESS_LAYOUTS = "^a Moodle "
_TIMES = (("activity", "time"), ("scores", "time"), ("scores", "due"))
_LIST_KEYS = {
    "concepts": ("concept",),
    "resources": ("resource",),
    "assignments": ("assignment",),
    "areas": ("stimulus", "aoi"),
}
# These hung on whichever description of a student sorted first. After a split they belong with these rows.
_SEARCHES = "(FROM activity WHERE action = 'query')"
_ROSTER = "(FROM people WHERE on_roster)"
_RESTS_ON = {
    "task grouping": _SEARCHES,
    "task title": _SEARCHES,
    "rating": _SEARCHES,
    "tree score": _SEARCHES,
    "essay ruling": "essays",
    "contact": _ROSTER,
    "resource choice": _ROSTER,
}


class _Record(NamedTuple):
    kind: str
    body: dict[str, Any]
    made_at: dt.datetime
    whos: tuple[str, ...] = ()


def fill(connection: Connection) -> None:
    for course, key in connection.execute("SELECT course, key FROM courses").fetchall():
        zone = _settle_zone(connection, course)
        old = connection.execute(
            "SELECT kind, who, subject, value, made_at FROM first_decisions WHERE course = ? ORDER BY made_at",
            [course],
        ).df()
        records = [*_single(old, key), *_tasks(old), *_erasures(old), *_edited_lists(connection, course)]
        _insert(connection, course, key, sorted(records, key=lambda record: record.made_at))
        connection.execute(
            "UPDATE courses SET first_timezone = $2, timezone = $2, decisions_made = $3 WHERE course = $1",
            [course, zone, len(records)],
        )
    connection.execute("DROP TABLE first_decisions")


def _settle_zone(connection: Connection, course: int) -> str:
    """The course's zone was its latest upload's. Uploads known to have been read in it now follow it."""
    sql = "SELECT coalesce(arg_max(options ->> 'timezone', upload), ?) FROM uploads WHERE course = ?"
    [(zone,)] = connection.execute(sql, [computer_zone(), course]).fetchall()
    sql = """
        SELECT upload FROM uploads
        WHERE course = ? AND (options ->> 'timezone') = ? AND regexp_matches(layout, ?)
    """
    following = [
        upload for (upload,) in connection.execute(sql, [course, zone, _ZONELESS_LAYOUTS]).fetchall()
    ]
    for table, column in _TIMES:
        connection.execute(
            f"""
            UPDATE {table} SET {column}_as_written = timezone($zone, timezone('UTC', {column}))
            WHERE course = $course AND upload IN $uploads AND NOT {column}_is_date
            """,
            {"zone": zone, "course": course, "uploads": following},
        )
    connection.execute(
        "UPDATE uploads SET options = json_merge_patch(options, ?) WHERE course = ? AND upload IN ?",
        [json.dumps({"timezone": None}), course, following],
    )
    return zone


def _single(old: pd.DataFrame, key: str) -> Iterator[_Record]:
    """The kinds that had one row for each decision."""
    for kind, who, subject, value, made_at in old.itertuples(index=False):
        if kind == "match":
            sides = {"first": [anchor_of(who, key)], "second": [anchor_of(subject, key)]}
            yield _Record("match", sides | {"is_same": value == "same"}, made_at)
        elif found := _kind_and_body(kind, subject, value):
            yield _Record(*found, made_at, (who,) if who else ())


def _kind_and_body(kind: str, subject: str, value: str) -> tuple[str, dict[str, Any]] | None:
    match kind, subject:
        case "staff", _:
            return "staff", {"is_staff": value == "yes"}
        case "removed search", _:
            return "removed search", {"digest": subject}
        case "attempt rule", _:
            return "attempt rule", {"assessment": subject, "rule": value}
        case "maximum", _:
            return "maximum", {"assessment": subject, "maximum": float(value)}
        case "pair", _:
            return "pair", {"test": subject, "halves": json.loads(value)}
        case "question concept", _:
            assessment, question = json.loads(subject)
            return "question concept", {"assessment": assessment, "question": question, "concept": value}
        case "essay match", _:
            test, phase, concept = json.loads(subject)
            return "essay ruling", {
                "test": test,
                "phase": phase,
                "concept": concept,
                "is_addressed": value == "yes",
            }
        case "picture", _:
            return "picture", {"stimulus": subject, "picture": value}
        case "setting", "language":
            return "language", {"language": value}
        case "setting", "encoder":
            return "encoder", {"name": value}
        case "setting", "screen":
            names = ("width_px", "height_px", "width_mm", "distance_mm")
            return "screen", dict(zip(names, map(float, value.split()), strict=True))
        case "rating", _:
            return "rating", {"assignment": subject, "level": int(value)}
        case "tree score", _:
            return "tree score", {"assignment": subject, "score": int(value)}
        case "resource", _:
            return "resource choice", {"resource": subject, "choice": value}
        case "contact", _:
            return "contact", {"day": subject} | json.loads(value)
        case "message", _:
            return "message template", {"template": value}
        case "teacher", _:
            return "access", {"email": subject, "is_teacher": True}
    return None


def _tasks(old: pd.DataFrame) -> Iterator[_Record]:
    """There was a row for each search, with the label of its task, and one for that label's title."""
    titles = old[old.kind == "task title"].set_index("subject").value
    for label, rows in old[old.kind == "task"].groupby("value"):
        searches = {"searches": rows.subject.tolist()}
        whos = tuple(rows.who.unique())
        yield _Record("task grouping", searches, rows.made_at.max(), whos)
        if label in titles:
            yield _Record("task title", searches | {"title": titles[label]}, rows.made_at.max(), whos)


def _erasures(old: pd.DataFrame) -> Iterator[_Record]:
    rows = old[old.kind == "erased"]
    is_whole = rows.subject.astype("str").str.startswith("{")
    for subject, made_at in zip(rows.subject[is_whole], rows.made_at[is_whole], strict=True):
        yield _Record("erasure", json.loads(subject), made_at)
    if len(digests := rows[~is_whole]):
        yield _Record("first erasures", {"digests": digests.subject.tolist()}, digests.made_at.max())


def _edited_lists(connection: Connection, course: int) -> Iterator[_Record]:
    """An edited list was an upload in place of the files. One that a later file lies over stays an upload."""
    for name, named_by in _LIST_KEYS.items():
        sql = f"""
            SELECT upload, imported_at FROM uploads WHERE course = $1 AND file = '{name}, as edited'
            AND upload = (SELECT max(upload) FROM {name} WHERE course = $1)
        """
        for upload, made_at in connection.execute(sql, [course]).fetchall():
            sql = f"""
                SELECT COLUMNS(lambda name: NOT regexp_matches(name, '^(course|upload|position)$|_as_written'))
                FROM {name} WHERE course = ? AND upload = ? ORDER BY position
            """
            table = connection.execute(sql, [course, upload]).df()
            if name != "areas":
                table = table.drop_duplicates(list(named_by), keep="last")
            places = table.groupby(list(named_by)).cumcount().tolist()
            every = json.loads(table.to_json(orient="records", date_format="iso", double_precision=15))
            rows = [
                [[*(cells[column] for column in named_by), place], cells, _filled(cells)]
                for cells, place in zip(every, places, strict=True)
            ]
            yield _Record("list edit", {"list_name": name, "rows": rows}, made_at)
            for emptied in (name, "uploads"):
                connection.execute(f"DELETE FROM {emptied} WHERE course = ? AND upload = ?", [course, upload])


def _filled(cells: dict[str, Any]) -> list[str]:
    return [name for name, cell in cells.items() if cell is not None]


def _with_rows_first(connection: Connection, course: int, table: str, whos: list[str]) -> list[str]:
    sql = f"SELECT DISTINCT who FROM {table} WHERE course = ? AND who IN ?"
    with_rows = {who for (who,) in connection.execute(sql, [course, whos]).fetchall()}
    return sorted(whos, key=lambda who: who not in with_rows)


def _insert(connection: Connection, course: int, key: str, records: list[_Record]) -> None:
    """A decision hung on one description of its student. If an undo had taken that away, it finds them again."""
    sql = (
        "SELECT upload, who, on_roster, student FROM people JOIN members USING (course, who) WHERE course = ?"
    )
    people = connection.execute(sql, [course]).df()
    student_of = dict(zip(people.who, people.student, strict=True))
    groups: dict[str, list[Any]] = {}
    for person in persons(people):
        groups.setdefault(student_of[person.who], []).append(person)
    anchoring = Anchoring(groups, key)
    change = 0
    last_said = None
    for number, record in enumerate(records, 1):
        whos = list(record.whos)
        if record.kind in _RESTS_ON and (student := anchoring.student([anchor_of(who, key) for who in whos])):
            theirs = [person.who for person in groups[student]]
            whos = _with_rows_first(connection, course, _RESTS_ON[record.kind], theirs)
        made_for = [anchor_of(who, key) for who in whos]
        anchors = list(anchoring.renewed(made_for)) if made_for else []
        # One decision had a row for each description of its students. Those rows are one change.
        said = (record.kind, anchoring.students(anchors), record.body)
        if record.kind == "match":
            matched = sorted(anchoring.students(record.body["first"] + record.body["second"]))
            said = (record.kind, matched, {"is_same": record.body["is_same"]})
        if said != last_said:
            change = number
        last_said = said
        body = json.dumps(record.body, ensure_ascii=False)
        connection.execute(
            "INSERT INTO decisions VALUES (?, ?, ?, ?, ?, ?, NULL, ?, ?)",
            [course, number, change, record.kind, body, record.made_at, made_for, anchors],
        )
