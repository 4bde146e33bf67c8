"""What the teacher has decided. A decision about a person is kept by `who`, so it follows them through merges."""

import json
from collections.abc import Iterable
from enum import StrEnum

import pandas as pd

from ..analyses.essays.concepts import Rulings
from ..analyses.marks.counting import Marking
from ..analyses.tasks.arrangement import TaskCorrections
from ..errors import StudytrailError
from ..model.settings import Settings
from . import courses
from .connection import Connection, select

CONTACT_FIGURES = ["flagged", "active_days", "missed", "average"]


class Kind(StrEnum):
    """Each comment gives a decision's subject, then its value."""

    MATCH = "match"  # another who; "same" or "apart"
    STAFF = "staff"  # none; "yes" or "no"
    REMOVED_SEARCH = "removed search"  # a digest of its words; none
    ATTEMPT_RULE = "attempt rule"  # an assessment; first, last or best
    MAXIMUM = "maximum"  # an assessment; a number
    PAIR = "pair"  # a test; its two assessments as JSON, or none to part them
    QUESTION_CONCEPT = "question concept"  # an assessment and a question as JSON; the concept
    ESSAY_MATCH = "essay match"  # a test, a phase and a concept as JSON; "yes" or "no"
    PICTURE = "picture"  # a stimulus; the name of its picture
    SETTING = "setting"  # a field of Settings; its value
    TASK = "task"  # a search's key; the label of the teacher's task
    TASK_TITLE = "task title"  # that label; the title
    RATING = "rating"  # an assignment; a planning level
    RESOURCE = "resource"  # a resource, for one student or for all; "pin" or "block"
    CONTACT = "contact"  # a day; the teacher's note and the student's figures then, as JSON
    MESSAGE = "message"  # none; the template
    TEACHER = "teacher"  # an email address in lower case; none
    ERASED = "erased"  # an encoded Erasure, or one digest of release 0.1.0's; none
    TREE_SCORE = "tree score"  # an assignment; 0 to 3


def decide(
    connection: Connection, course: int, kind: Kind, rows: Iterable[tuple[str, str, str | None]]
) -> None:
    """Each row is who, subject and value. It replaces an earlier decision; a value of None only withdraws that."""
    for who, subject, value in rows:
        key = [course, kind.value, who, subject]
        connection.execute(
            "DELETE FROM decisions WHERE course = ? AND kind = ? AND who = ? AND subject = ?", key
        )
        if value is not None:
            now = pd.Timestamp.now("UTC").tz_localize(None)
            connection.execute("INSERT INTO decisions VALUES (?, ?, ?, ?, ?, ?)", [*key, value, now])
    if kind not in (Kind.CONTACT, Kind.MESSAGE, Kind.TEACHER):
        courses.mark_changed(connection, course)


def decided(connection: Connection, course: int, kind: Kind) -> pd.DataFrame:
    """who, subject, value, made_at, and the student that `who` now is; oldest first."""
    return select(
        connection,
        """
        SELECT who, subject, value, made_at, student FROM decisions LEFT JOIN members USING (course, who)
        WHERE course = $course AND kind = $kind ORDER BY made_at, who, subject
        """,
        course=course,
        kind=kind.value,
    )


def by_subject(connection: Connection, course: int, kind: Kind) -> pd.Series:
    """The values of decisions that are about no one person."""
    return decided(connection, course, kind).set_index("subject").value


def settings(connection: Connection, course: int) -> Settings:
    return Settings(**by_subject(connection, course, Kind.SETTING).to_dict())


def task_corrections(connection: Connection, course: int) -> TaskCorrections:
    return TaskCorrections.of(
        decided(connection, course, Kind.TASK), decided(connection, course, Kind.TASK_TITLE)
    )


def marking(connection: Connection, course: int) -> Marking:
    rules, maxima, pairs = (
        by_subject(connection, course, kind) for kind in (Kind.ATTEMPT_RULE, Kind.MAXIMUM, Kind.PAIR)
    )
    return Marking(
        rules.to_dict(),
        maxima.astype(float).to_dict(),
        {test: json.loads(names) for test, names in pairs.items()},
    )


def question_concepts(connection: Connection, course: int) -> dict[tuple[str, str], str]:
    return {
        tuple(json.loads(question)): concept
        for question, concept in by_subject(connection, course, Kind.QUESTION_CONCEPT).items()
    }


def essay_rulings(connection: Connection, course: int) -> Rulings:
    return {
        (row.student, *json.loads(row.subject)): row.value == "yes"
        for row in decided(connection, course, Kind.ESSAY_MATCH).itertuples()
    }


def resource_choices(connection: Connection, course: int) -> pd.DataFrame:
    rows = decided(connection, course, Kind.RESOURCE)
    rows = rows[(rows.who == "") | rows.student.notna()]
    return rows.rename(columns={"subject": "resource", "value": "choice"})[["student", "resource", "choice"]]


def contacts(connection: Connection, course: int) -> pd.DataFrame:
    """student, day, note, and the help list's figures for the student on that day."""
    rows = decided(connection, course, Kind.CONTACT).dropna(subset="student").reset_index(drop=True)
    then = pd.DataFrame(map(json.loads, rows.value), columns=["note", *CONTACT_FIGURES])
    return (
        then.assign(student=rows.student, day=pd.to_datetime(rows.subject))
        .astype({"note": "str"})
        .sort_values("day", kind="stable")
    )


def message_template(connection: Connection, course: int) -> str:
    return by_subject(connection, course, Kind.MESSAGE).get("", "")


def subjects(connection: Connection, course: int, kind: Kind) -> frozenset[str]:
    sql = "SELECT subject FROM decisions WHERE course = ? AND kind = ?"
    return frozenset(subject for (subject,) in connection.execute(sql, [course, kind.value]).fetchall())


def require_teacher(connection: Connection, course: int, teacher: str | None) -> None:
    """None is the store's owner, who may do anything."""
    if teacher is not None and teacher not in subjects(connection, course, Kind.TEACHER):
        raise StudytrailError("You are not one of this course's teachers.")
