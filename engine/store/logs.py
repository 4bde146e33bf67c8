"""What the teacher has said of students' search logs. It follows a log's searches when assignment dates change."""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import TypeVar

import pandas as pd

from ..model.corrections import OWN_RATER
from ..model.course_data import with_assignments
from ..model.decisions.log import Made, in_force, standing
from ..model.decisions.tasks import Rating, TreeScore, search_keys
from . import courses, decisions, facts
from .connection import Connection, select

Kind = TypeVar("Kind", Rating, TreeScore)


def ratings(connection: Connection, course: int) -> pd.DataFrame:
    """Those uploaded, and those given in the dashboard, which count as the latest."""
    key = ["student", "assignment", "rater"]
    uploaded = facts.latest(
        connection, facts.of_students("ratings", None), ", ".join(key), course=course, student=None
    )
    staff = set(
        select(
            connection, "SELECT student FROM students WHERE course = $course AND staff", course=course
        ).student
    )
    given = [
        (made.student, made.decision.assignment, made.decision.level, OWN_RATER)
        for made in _standing(connection, course, Rating)
        if made.decision.level is not None and made.student not in staff
    ]
    own = pd.DataFrame(given, columns=["student", "assignment", "level", "rater"]).astype(uploaded.dtypes)
    return pd.concat([uploaded, own]).drop_duplicates(key, keep="last").sort_values(key, ignore_index=True)


def tree_scores(connection: Connection, course: int) -> pd.DataFrame:
    given = [
        (made.student, made.decision.assignment, made.decision.score)
        for made in _standing(connection, course, TreeScore)
        if made.decision.score is not None
    ]
    types = {"student": "str", "assignment": "str", "score": "int64"}
    return pd.DataFrame(given, columns=list(types)).astype(types)


def searches(connection: Connection, course: int, students: list[str]) -> pd.DataFrame:
    """student, time, query, assignment. A log with no assignment has an empty one."""
    sql = f"""
        SELECT student, time, time_is_date, text AS query, arg_max(assignment, upload) AS assignment
        FROM {facts.of_students("activity", None)} WHERE action = 'query' AND student IN $students GROUP BY ALL
    """
    rows = select(connection, sql, course=course, student=None, students=students)
    dated = with_assignments(
        rows, facts.assignments(connection, course), courses.timezone_of(connection, course)
    )
    return dated.fillna({"assignment": ""})


def _standing(connection: Connection, course: int, kind: type[Kind]) -> list[Made[Kind]]:
    log = in_force(decisions.load(connection, course, kind))
    students = sorted({made.students[0] for made in log if made.decision.searches})
    if not students:
        return standing(log)
    rows = searches(connection, course, students)
    keys = search_keys(rows, courses.timezone_of(connection, course))
    by_student = defaultdict(list)
    for student, assignment, both in zip(rows.student, rows.assignment, keys, strict=True):
        by_student[student].append((assignment, both))
    return standing(_followed(made, by_student[made.student]) for made in log)


def _followed(made: Made[Kind], own: list[tuple[str, tuple[str, str]]]) -> Made[Kind]:
    """For the log that has most of the searches which the teacher saw."""
    seen = set(made.decision.searches)
    shares = Counter(assignment for assignment, keys in own if seen.intersection(keys))
    if not shares:
        return made
    now = max(
        sorted(shares), key=lambda assignment: (shares[assignment], assignment == made.decision.assignment)
    )
    return replace(made, decision=replace(made.decision, assignment=now))
