"""One student's searches for one assignment, arranged for a page."""

from dataclasses import dataclass
from typing import Self

import pandas as pd

from studytrail.dashboard.stored import StoredCourse
from studytrail.engine.store import decisions
from studytrail.engine.tasks.arrangement import arrange
from studytrail.engine.tasks.summary import summarise_tasks


@dataclass(frozen=True)
class Log:
    student: str
    assignment: str
    searches: pd.DataFrame
    tasks: pd.DataFrame

    @classmethod
    def of(cls, course: StoredCourse, student: str, assignment: str, grain: str = "usual") -> Self:
        searches, tasks = (course.table(name, student) for name in ("searches", "tasks"))
        # Another grain, or a correction that the analysis has not caught up with, is worked out here.
        if grain != "usual" or not (course.analysis and course.analysis.is_current):
            searches = arrange(searches, course.read(decisions.task_corrections), grain)
            tasks, searches["stuck"] = summarise_tasks(searches)
        searches, tasks = (
            rows[rows.assignment == assignment].reset_index(drop=True) for rows in (searches, tasks)
        )
        return cls(student, assignment, searches, tasks)
