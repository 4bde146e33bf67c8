"""One student's searches for one assignment, arranged for a page."""

from dataclasses import dataclass
from typing import Self

import pandas as pd

from studytrail.engine.analyses.tasks.tables import SEARCHES, TASKS
from studytrail.engine.viewing.course import CourseView


@dataclass(frozen=True)
class Log:
    student: str
    assignment: str
    grain: str
    searches: pd.DataFrame
    tasks: pd.DataFrame

    @classmethod
    def of(cls, course: CourseView, student: str, assignment: str, grain: str = "usual") -> Self:
        # Another grain, or a correction that the analysis has not caught up with, is worked out here.
        if grain != "usual" or not (course.analysis and course.analysis.is_current):
            searches, tasks = course.arranged(student, grain)
        else:
            searches = course.table(SEARCHES, student)
            tasks = course.table(TASKS, student)
        searches = searches[searches.assignment == assignment].reset_index(drop=True)
        tasks = tasks[tasks.assignment == assignment].reset_index(drop=True)
        return cls(student, assignment, grain, searches, tasks)
