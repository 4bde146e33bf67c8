"""The log of a course's decisions. Nothing in it is overwritten, so taking a change back uncovers what stood before."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar, cast

import pandas as pd

from ..model.decisions.base import Decision, decoded
from ..model.decisions.log import Made, students_of
from ..model.decisions.tasks import TaskGrouping, TaskTitle, search_keys
from ..people.anchors import AnchorIndex, Anchoring, anchor_of
from ..people.identifiers import Identifiers
from . import courses, uploads
from .connection import Connection, update_from

Kind = TypeVar("Kind", bound=Decision)
# A decision, and the student that it is about, if any.
Entry = tuple[Decision, str | None]


def load(connection: Connection, course: int, kind: type[Kind]) -> list[Made[Kind]]:
    """Oldest first. `Decision` itself gives every kind."""
    rows = connection.execute(
        """
        SELECT number, change, kind, body, made_at, made_by, made_for, anchors FROM decisions
        WHERE course = $course AND kind = coalesce($kind, kind) ORDER BY number
        """,
        {"course": course, "kind": getattr(kind, "kind", None)},
    ).fetchall()
    index = anchor_index(connection, course) if any(row[-1] for row in rows) else AnchorIndex({}, "")
    log = []
    for number, change, name, body, made_at, made_by, made_for, anchors in rows:
        decision = cast(Kind, decoded(name, body))
        students = students_of(decision, next(iter(index.students(anchors)), None), index.students(made_for))
        log.append(
            Made(number, change, decision, made_at, made_by, tuple(made_for), tuple(anchors), students)
        )
    return log


def record(connection: Connection, course: int, entries: Sequence[Entry], teacher: str | None) -> bool:
    """Add one change. False if there is none, or it only repeats the last, as a double click would."""
    rows = [
        (decision.kind, decision.encoded(), anchors_of(connection, course, student, decision))
        for decision, student in entries
    ]
    if not rows or rows == _latest_change(connection, course):
        return False
    now = pd.Timestamp.now("UTC").tz_localize(None)
    first = courses.take_numbers(connection, course, len(rows))
    connection.executemany(
        "INSERT INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (course, number, first, kind, body, now, teacher, anchors, anchors)
            for number, (kind, body, anchors) in enumerate(rows, first)
        ],
    )
    return True


def copy(connection: Connection, course: int, log: Sequence[Made[Decision]]) -> None:
    """Add decisions that another store has, each as a change of its own."""
    for made in log:
        number = courses.take_numbers(connection, course, 1)
        decision = made.decision
        row = (decision.kind, decision.encoded(), made.made_at, made.made_by, made.made_for, made.anchors)
        connection.execute(
            "INSERT INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", [course, number, number, *row]
        )


def delete(connection: Connection, course: int, log: Sequence[Made[Decision]]) -> None:
    numbers = [made.number for made in log]
    connection.execute("DELETE FROM decisions WHERE course = ? AND number IN ?", [course, numbers])


def redact(connection: Connection, course: int, made: Made[Decision], without_it: Decision) -> None:
    """Put a decision in place of one that quotes something which must go for good."""
    if without_it != made.decision:
        sql = "UPDATE decisions SET body = ? WHERE course = ? AND number = ?"
        connection.execute(sql, [without_it.encoded(), course, made.number])


def follow_students(connection: Connection, course: int, anchoring: Anchoring) -> None:
    """After the class list has changed, so that each decision knows every description of its student."""
    sql = "SELECT DISTINCT anchors FROM decisions WHERE course = ? AND len(anchors) > 0"
    every = [anchors for (anchors,) in connection.execute(sql, [course]).fetchall()]
    renewals = pd.DataFrame({"old": every, "new": [list(anchoring.renewed(anchors)) for anchors in every]})
    sql = "UPDATE decisions SET anchors = new FROM changes WHERE course = ? AND anchors = old"
    update_from(connection, renewals[renewals.old != renewals.new], sql, course)


def drop_anchors(connection: Connection, course: int, anchors: list[str]) -> None:
    connection.execute(
        """
        UPDATE decisions SET
            anchors = list_filter(anchors, lambda one: one NOT IN $anchors),
            made_for = list_filter(made_for, lambda one: one NOT IN $anchors)
        WHERE course = $course AND list_has_any(anchors || made_for, $anchors)
        """,
        {"course": course, "anchors": anchors},
    )
    # One that a split had shared is now the other student's alone.
    connection.execute("UPDATE decisions SET anchors = made_for WHERE course = ? AND anchors = []", [course])


def anchor_index(connection: Connection, course: int) -> AnchorIndex:
    members = connection.execute("SELECT who, student FROM members WHERE course = ?", [course]).fetchall()
    return AnchorIndex(dict(members), courses.key_of(connection, course))


def anchors_of(
    connection: Connection, course: int, student: str | None, decision: Decision | None = None
) -> list[str]:
    """A student's anchors. The first is the one that a decision goes with if they are split."""
    if student is None:
        return []
    whos = courses.whos_of(connection, course, student)
    with_rows = _resting_on(connection, course, decision, whos) if decision else set()
    on_roster = _whos_in(connection, course, "(FROM people WHERE on_roster)", whos)
    whos.sort(
        key=lambda who: (who not in with_rows, who not in on_roster, student not in Identifiers.of(who))
    )
    key = courses.key_of(connection, course)
    return [anchor_of(who, key) for who in whos]


def _resting_on(connection: Connection, course: int, decision: Decision, whos: list[str]) -> set[str]:
    """Those of a student's descriptions that have the rows which a decision is about."""
    if isinstance(decision, TaskGrouping | TaskTitle) and len(whos) > 1:
        searches = uploads.timed_searches(connection, course, whos)
        keys = search_keys(searches, courses.timezone_of(connection, course))
        named = set(decision.searches)
        owners = Counter(
            who for who, both in zip(searches.who, keys, strict=True) if named.intersection(both)
        )
        return {who for who, _ in owners.most_common(1)}
    return _whos_in(connection, course, decision.rests_on, whos) if decision.rests_on else set()


def _whos_in(connection: Connection, course: int, table: str, whos: list[str]) -> set[str]:
    if len(whos) == 1:
        return set(whos)
    sql = f"SELECT DISTINCT who FROM {table} WHERE course = ? AND who IN ?"
    return {who for (who,) in connection.execute(sql, [course, whos]).fetchall()}


def _latest_change(connection: Connection, course: int) -> list[tuple[object, ...]]:
    sql = """
        SELECT kind, body, made_for FROM decisions WHERE course = ?
        QUALIFY change = max(change) OVER () ORDER BY number
    """
    return connection.execute(sql, [course]).fetchall()
