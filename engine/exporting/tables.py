"""The export tables: their public columns, and where each comes from."""

from collections.abc import Callable
from dataclasses import dataclass, fields

import pandas as pd

from ..analyses.marks.counting import settle_marks
from ..analyses.marks.gains import GroupGain, class_gains
from ..analyses.tasks.needs import common_needs, ending_pages
from ..model.course_data import with_assignments
from ..model.lookup import lookup
from ..store import facts, results, students
from ..store.connection import Connection
from ..store.courses import CourseRecord
from ..store.overlays import contacts, marking, message_template, tree_scores
from .messages import messages

Loader = Callable[[Connection, CourseRecord], pd.DataFrame]

_COUNTS = (
    "status",
    "met",
    "concepts",
    "groups",
    "level",
    "low",
    "high",
    "fixations",
    "saccades",
    "blinks",
    "step",
)
_GAINS = " ".join(field.name for field in fields(GroupGain))


@dataclass(frozen=True)
class Export:
    columns: str
    load: Loader
    needs_analysis: bool = True


def _result(name: str) -> Loader:
    return lambda connection, course: results.load(connection, course.id, name)


def _activity(connection: Connection, course: CourseRecord) -> pd.DataFrame:
    dates = facts.assignments(connection, course.id)
    return with_assignments(facts.activity(connection, course.id), dates, course.timezone)


def _scores(connection: Connection, course: CourseRecord) -> pd.DataFrame:
    marks = settle_marks(facts.scores(connection, course.id), marking(connection, course.id))
    return marks.for_everyone(students.students(connection, course.id).student)


def _tasks(connection: Connection, course: CourseRecord) -> pd.DataFrame:
    searches = results.load(connection, course.id, "searches").sort_values(["student", "time"], kind="stable")
    return searches.loc[searches.index.repeat(searches["count"])]


def _task_map(connection: Connection, course: CourseRecord) -> pd.DataFrame:
    needs = results.load(connection, course.id, "needs")
    common = common_needs(needs)
    return common.assign(
        ended_on=lookup(common.need, ending_pages(needs).drop_duplicates("need").set_index("need").last_url)
    )


def _tree_scores(connection: Connection, course: CourseRecord) -> pd.DataFrame:
    return tree_scores(connection, course.id)


def _planning(connection: Connection, course: CourseRecord) -> pd.DataFrame:
    levels = results.load(connection, course.id, "planning")
    everyone = results.load(connection, course.id, "students")
    every = everyone.merge(levels[levels.overall], on="student", how="left")
    return every.assign(searches=every.searches.fillna(0).astype(int))


def _planning_logs(connection: Connection, course: CourseRecord) -> pd.DataFrame:
    levels = results.load(connection, course.id, "planning")
    return levels[~levels.overall]


def _section_gains(connection: Connection, course: CourseRecord) -> pd.DataFrame:
    gains = results.load(connection, course.id, "gains").merge(
        students.students(connection, course.id), on="student"
    )
    return class_gains(gains, ("test", "section"))


def flagged_messages(connection: Connection, course: CourseRecord) -> pd.DataFrame:
    support = results.load(connection, course.id, "support")
    flagged = support.merge(students.students(connection, course.id), on="student").query("flagged")
    return messages(
        message_template(connection, course.id),
        course.name,
        flagged,
        results.load(connection, course.id, "recommendations"),
    )


EXPORTS = {
    "students": Export(
        "student name email section has_left",
        lambda connection, course: students.students(connection, course.id),
        needs_analysis=False,
    ),
    "activity": Export(
        "student time action text url resource count title seconds assignment status",
        _activity,
        needs_analysis=False,
    ),
    "scores": Export("student assessment score max_score status", _scores, needs_analysis=False),
    "tasks": Export(
        "student assignment time query task subtask task_title subtask_title concept code_concepts stuck",
        _tasks,
    ),
    "task-list": Export(
        "student assignment task title time searches seconds pages returns outcome struggle", _result("tasks")
    ),
    "task-map": Export("assignment title students stuck searches ended_on", _task_map),
    "habits": Export("student habit pairs together chance example", _result("habits")),
    "tree-scores": Export("student assignment score", _tree_scores, needs_analysis=False),
    "planning": Export("student level basis searches low high", _planning),
    "planning-logs": Export("student assignment level basis searches low high", _planning_logs),
    "planning-check": Export("method kappa macro_f1 students", _result("planning_check")),
    "gains": Export("student test pre post gain noise", _result("gains")),
    "class-gains": Export(
        f"test {_GAINS}", lambda connection, course: class_gains(results.load(connection, course.id, "gains"))
    ),
    "section-gains": Export(f"test section {_GAINS}", _section_gains),
    "questions": Export(
        "assessment item concept students difficulty discrimination fault", _result("questions")
    ),
    "moves": Export("test kind subject students pre post margin", _result("moves")),
    "mastery": Export("student concept share questions", _result("mastery")),
    "essays": Export("student test phase words concepts groups", _result("essays")),
    "essay-concepts": Export("student test phase concept concept_group", _result("essay_concepts")),
    "word-origins": Export("student word origin test source met concept_group", _result("word_origins")),
    "use": Export("student assignment week format channel opens seconds estimated_seconds", _result("use")),
    "resources": Export("resource title url format listed students opens seconds", _result("library")),
    "sittings": Export("student time seconds", _result("sittings")),
    "support": Export("student priority flagged reasons is_new", _result("support")),
    "recommendations": Export("student rank resource reason title url step", _result("recommendations")),
    "replay": Export("method students found ndcg", _result("replay")),
    "messages": Export("student name email message", flagged_messages),
    "contacts": Export(
        "student day note", lambda connection, course: contacts(connection, course.id), needs_analysis=False
    ),
    "gaze": Export(
        "student recording samples rate_hz lost_share fixations blinks saccades fixation_ms seconds "
        "pupil precision accuracy pixels_per_degree withheld",
        _result("recordings"),
    ),
    "gaze-areas": Export(
        "student recording stimulus aoi word dwell_ms first_ms returns engaged withheld",
        _result("gaze_dwell"),
    ),
    "gaze-questions": Export(
        "student recording stimulus seconds is_right wavering saw_right blind withheld",
        _result("gaze_questions"),
    ),
    "gaze-events": Export("student recording kind start_ms end_ms x y stimulus", _result("gaze_events")),
}


def export_table(connection: Connection, course: CourseRecord, name: str) -> pd.DataFrame:
    export = EXPORTS[name]
    table = export.load(connection, course)[export.columns.split()].reset_index(drop=True)
    if "time" in table:
        table["time"] = table.time.dt.tz_localize("UTC")
    return table.astype(
        {name: "Int64" for name in _COUNTS if name in table and table[name].dtype.kind in "if"}
    )
