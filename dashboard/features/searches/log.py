"""One student's searches for one assignment, arranged for a page."""

from dataclasses import dataclass
from typing import Self

import pandas as pd

from studytrail.dashboard.ui.stored import StoredCourse
from studytrail.engine.analyses.tasks.arrangement import arrange
from studytrail.engine.analyses.tasks.summary import summarise_tasks
from studytrail.engine.analyses.tasks.tables import SEARCHES
from studytrail.engine.store import overlays, results
from studytrail.engine.store.connection import Connection


@dataclass(frozen=True)
class Log:
    student: str
    assignment: str
    grain: str
    searches: pd.DataFrame
    tasks: pd.DataFrame

    @classmethod
    def of(cls, course: StoredCourse, student: str, assignment: str, grain: str = "usual") -> Self:
        searches, tasks = (course.table(name, student) for name in ("searches", "tasks"))
        # Another grain, or a correction that the analysis has not caught up with, is worked out here.
        if grain != "usual" or not (course.analysis and course.analysis.is_current):
            searches, tasks = course.read(_arranged, student, grain)
        searches, tasks = (
            rows[rows.assignment == assignment].reset_index(drop=True) for rows in (searches, tasks)
        )
        return cls(student, assignment, grain, searches, tasks)


def _arranged(
    connection: Connection, course: int, student: str, grain: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Before names are hidden, since a correction knows a search by its words."""
    searches = results.load(connection, course, SEARCHES, student)
    searches = arrange(searches, overlays.task_corrections(connection, course), grain)
    tasks, stuck = summarise_tasks(searches)
    return searches.assign(stuck=stuck), tasks
