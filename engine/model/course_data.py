"""A course's data as the analyses see it: on the course's own clock, and up to a chosen day."""

import datetime as dt
from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np
import pandas as pd

from ..people.spellings import ClassRoll
from .corrections import EssayRulings, Marking, TaskCorrections
from .settings import Settings
from .timezones import on_wall_clock


@dataclass(frozen=True)
class CourseData:
    """An analysis asks for a field, or for one of the `settings`, by naming an argument after it."""

    zone: str
    settings: Settings
    class_list: pd.DataFrame
    roll: ClassRoll
    activity: pd.DataFrame
    scores: pd.DataFrame
    marking: Marking
    question_concepts: dict[tuple[str, str], str]
    uploaded_essays: pd.DataFrame
    essay_rulings: EssayRulings
    # The parts of recordings, whose samples are loaded one at a time.
    gaze_parts: pd.DataFrame
    given_gaze_events: pd.DataFrame
    areas: pd.DataFrame
    ratings: pd.DataFrame
    resources: pd.DataFrame
    concepts: pd.DataFrame
    resource_choices: pd.DataFrame
    task_corrections: TaskCorrections

    def inputs(self) -> dict[str, object]:
        every = vars(self) | vars(self.settings)
        return {name: every[name] for name in COURSE_INPUTS}

    def before(self, day: dt.date) -> Self:
        """Only what is dated before `day`. A mark with no time is dated by its deadline; a rating has no date."""
        cutoff = pd.Timestamp(day)

        def earlier(rows: pd.DataFrame, column: str) -> pd.Series:
            return days_of(rows, self.zone, column) < cutoff

        activity = self.activity[earlier(self.activity, "time")]
        was_due = self.scores.time.isna() & earlier(self.scores, "due")
        scores = self.scores[earlier(self.scores, "time") | was_due]
        gaze_parts = self.gaze_parts[earlier(self.gaze_parts, "started")]
        essays = self.uploaded_essays[earlier(self.uploaded_essays, "time")]
        seen = np.concatenate([rows.student.unique() for rows in (activity, scores, gaze_parts, essays)])
        present = self.class_list[self.class_list.on_roster | self.class_list.student.isin(seen)]
        left_later = present.left_on >= cutoff
        return replace(
            self,
            class_list=present.assign(has_left=present.has_left & ~left_later),
            activity=activity,
            scores=scores,
            gaze_parts=gaze_parts,
            uploaded_essays=essays,
            ratings=self.ratings.iloc[:0],
        )


COURSE_INPUTS = tuple(
    field.name for field in fields(CourseData) + fields(Settings) if field.name != "settings"
)


def days_of(rows: pd.DataFrame, zone: str, column: str = "time") -> pd.Series:
    """The day of each row's time, on the course's clock."""
    return on_wall_clock(rows[column], rows[f"{column}_is_date"], zone).dt.normalize()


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
