"""A course's data as the analyses see it: on the course's own clock, and up to a chosen day."""

import datetime as dt
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from ..people.spellings import ClassRoll
from ..text.concepts import ConceptNetwork
from ..text.terms import Language
from .corrections import EssayRulings, Marking, TaskCorrections
from .settings import Settings
from .timezones import on_wall_clock


@dataclass(frozen=True)
class CourseData:
    zone: str
    settings: Settings
    students: pd.DataFrame
    roll: ClassRoll
    activity: pd.DataFrame
    scores: pd.DataFrame
    marking: Marking
    question_concepts: dict[tuple[str, str], str]
    essays: pd.DataFrame
    essay_rulings: EssayRulings
    # The parts of recordings, whose samples are loaded one at a time.
    gaze: pd.DataFrame
    given_gaze_events: pd.DataFrame
    areas: pd.DataFrame
    ratings: pd.DataFrame
    resources: pd.DataFrame
    concepts: pd.DataFrame
    resource_choices: pd.DataFrame
    task_corrections: TaskCorrections

    def days(self, rows: pd.DataFrame, column: str = "time") -> pd.Series:
        return on_wall_clock(rows[column], rows[f"{column}_is_date"], self.zone).dt.normalize()

    def network(self) -> ConceptNetwork:
        return ConceptNetwork(self.concepts, Language(self.settings.language))

    def searching(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """All that tasks are made from: the searchers' rows, and the listed resources that they opened."""
        activity = self.activity
        searchers = activity.student[activity.action == "query"].unique()
        wanted = (activity.action != "view") & activity.student.isin(searchers)
        rows = activity if wanted.all() else activity[wanted]
        clicks, resources = rows.loc[rows.action == "click", ["url", "resource"]], self.resources
        return rows, resources[
            resources.url.isin(clicks.url.dropna().unique())
            | resources.resource.isin(clicks.resource.unique())
        ]

    def before(self, day: dt.date) -> Self:
        """Only what is dated before `day`. A mark with no time is dated by its deadline; a rating has no date."""
        cutoff = pd.Timestamp(day)

        def earlier(rows: pd.DataFrame, column: str) -> pd.Series:
            return self.days(rows, column) < cutoff

        scores = self.scores
        past = replace(
            self,
            activity=self.activity[earlier(self.activity, "time")],
            scores=scores[earlier(scores, "time") | (scores.time.isna() & earlier(scores, "due"))],
            gaze=self.gaze[earlier(self.gaze, "started")],
            essays=self.essays[earlier(self.essays, "time")],
            ratings=self.ratings.iloc[:0],
        )
        seen = np.concatenate(
            [rows.student.unique() for rows in (past.activity, past.scores, past.gaze, past.essays)]
        )
        students = self.students[self.students.on_roster | self.students.student.isin(seen)]
        return replace(
            past, students=students.assign(has_left=students.has_left & ~(students.left_on >= cutoff))
        )


def with_assignments(activity: pd.DataFrame, assignments: pd.DataFrame, zone: str) -> pd.DataFrame:
    """Give rows that name no assignment the latest one to have started, unless it has ended."""
    if assignments.empty:
        return activity
    dated = assignments.assign(
        start=on_wall_clock(assignments.start, assignments.start_is_date, zone),
        end=on_wall_clock(assignments.end, assignments.end_is_date, zone)
        + pd.to_timedelta(assignments.end_is_date.fillna(False).astype(int), unit="D"),
    ).sort_values(["start", "assignment"])
    local = on_wall_clock(activity.time, activity.time_is_date, zone)
    latest = np.searchsorted(dated.start, local, side="right") - 1
    running = dated.iloc[latest].set_axis(activity.index)
    by_date = running.assignment.where((latest >= 0) & ~(local >= running.end))
    return activity.assign(assignment=activity.assignment.fillna(by_date))
