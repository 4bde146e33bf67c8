"""Correcting a student's tasks, and rating their planning."""

from collections.abc import Iterable

import pandas as pd

from ..errors import StudytrailError
from ..model.decisions.base import Decision
from ..model.decisions.tasks import Rating, TaskGrouping, TaskTitle, TreeScore, search_keys
from ..store import logs
from .changes import Changes

_LONGEST_TITLE = 200


class TaskChanges(Changes):
    def regroup(self, student: str, groups: Iterable[pd.DataFrame], title: str | None = None) -> None:
        """Make each group of the student's searches (rows with `time` and `query`) one task, and title the first.

        A title that the teacher gave before goes with most of its searches, and of equal parts with the last group.
        """
        with self._course() as (connection, course):
            every = [_keys(group, course.timezone) for group in groups if len(group)]
            made: list[Decision] = [TaskGrouping(keys) for keys in every]
            if every and title:
                made.append(TaskTitle(every[0], _tidy_title(title)))
            self._record(connection, course, [(decision, student) for decision in made])

    def rename_task(
        self, student: str, searches: pd.DataFrame, title: str | None, grain: str = "usual"
    ) -> None:
        """Title the task that has these searches, and group nothing. No title gives the automatic one back."""
        with self._course() as (connection, course):
            renamed = TaskTitle(_keys(searches, course.timezone), _tidy_title(title), grain)
            self._record(connection, course, [(renamed, student)])

    def rate(self, student: str, assignment: str, level: int | None) -> None:
        """Give a log a planning level, or with None take the rating back. A log with no assignment has an empty one."""
        if level not in (None, 1, 2, 3, 4, 5):
            raise StudytrailError("A planning level is 1, 2, 3, 4 or 5.")
        self._judge_log(Rating, student, assignment, level)

    def score_tree(self, student: str, assignment: str, score: int | None) -> None:
        """How well a log's tree matches what the student was doing, from 0 to 3."""
        if score not in (None, 0, 1, 2, 3):
            raise StudytrailError("A tree's score is 0, 1, 2 or 3.")
        self._judge_log(TreeScore, student, assignment, score)

    def _judge_log(
        self, kind: type[Rating | TreeScore], student: str, assignment: str, value: int | None
    ) -> None:
        with self._course() as (connection, course):
            own = logs.searches(connection, course.id, [student]).sort_values(["time", "query"])
            keys = _keys(own[own.assignment == assignment], course.timezone)
            verdict = kind(assignment, None if value is None else int(value), keys)
            self._record(connection, course, [(verdict, student)])


def _keys(searches: pd.DataFrame, zone: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for pair in search_keys(searches, zone) for key in pair))


def _tidy_title(title: str | None) -> str | None:
    return (title or "").strip()[:_LONGEST_TITLE] or None
