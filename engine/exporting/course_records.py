"""What an export can read beside the results, and the exports that need no analysis."""

from collections.abc import Callable

import pandas as pd

from ..analyses.marks.counting import settle_marks
from ..analyses.marks.tables import MARKS
from ..model.corrections import Marking
from ..model.course_data import with_assignments
from ..model.tables import (
    ASSIGNMENT,
    BIG_INTEGER,
    DAY,
    EMAIL,
    HAS_LEFT,
    NAME,
    NUMBER,
    OPTIONAL_INTEGER,
    SECTION,
    STUDENT,
    TEXT,
    TIME,
    Column,
    Export,
)
from ..store import facts, logs, overlays, students
from ..store.connection import Connection
from ..store.courses import CourseRecord


def _activity(connection: Connection, course: CourseRecord) -> pd.DataFrame:
    dates = facts.assignments(connection, course.id)
    return with_assignments(facts.activity(connection, course.id), dates, course.timezone)


# By the name of the argument that asks for it.
RECORDS: dict[str, Callable[[Connection, CourseRecord], object]] = {
    "activity": _activity,
    "class_list": lambda connection, course: students.students(connection, course.id),
    "contacts": lambda connection, course: overlays.contacts(connection, course.id),
    "course_name": lambda connection, course: course.name,
    "marking": lambda connection, course: overlays.marking(connection, course.id),
    "message_template": lambda connection, course: overlays.message_template(connection, course.id),
    "scores": lambda connection, course: facts.scores(connection, course.id),
    "tree_scores": lambda connection, course: logs.tree_scores(connection, course.id),
}


def _every_mark(scores: pd.DataFrame, marking: Marking, class_list: pd.DataFrame) -> pd.DataFrame:
    return settle_marks(scores, marking).for_everyone(class_list.student)


STUDENTS = Export(
    "students",
    (STUDENT, NAME, EMAIL, SECTION, HAS_LEFT),
    lambda class_list: class_list,
)
ACTIVITY = Export(
    "activity",
    (
        STUDENT,
        Column("time", TIME, "When it happened"),
        Column("action", TEXT, "`query`, `result`, `click`, `view` or `snapshot`"),
        Column("text", TEXT, "The query, the page's words or the code"),
        Column("url", TEXT, "The page's address"),
        Column("resource", TEXT, "The resource's id"),
        Column("count", BIG_INTEGER, "How many such events the row stands for"),
        Column("title", TEXT, "The page's title"),
        Column("seconds", NUMBER, "Time spent, where the log states it"),
        ASSIGNMENT,
        Column("status", OPTIONAL_INTEGER, "The exit status of a run of code"),
    ),
    lambda activity: activity,
)
SCORES = Export("scores", MARKS.columns_named("student assessment score max_score status"), _every_mark)
CONTACTS = Export(
    "contacts",
    (
        STUDENT,
        Column("day", DAY, "When the teacher got in touch"),
        Column("note", TEXT, "The teacher's note"),
    ),
    lambda contacts: contacts,
)
TREE_SCORES = Export(
    "tree-scores",
    (STUDENT, ASSIGNMENT, Column("score", BIG_INTEGER, "The teacher's score for the log's task tree")),
    lambda tree_scores: tree_scores,
)
