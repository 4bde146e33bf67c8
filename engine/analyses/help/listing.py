"""The help list as it stands today, and who was not on it a week ago."""

import datetime as dt
from dataclasses import replace

import pandas as pd

from ...model.course_data import days_of
from ..marks.counting import SettledMarks
from .engagement import active_days, reference_day
from .need import Today, who_needs_help

_WEEK = pd.Timedelta(days=7)


def help_list(
    class_list: pd.DataFrame, activity: pd.DataFrame, marks: SettledMarks, zone: str, as_of: dt.date | None
) -> tuple[pd.DataFrame, Today]:
    """`activity` has each row's `day`."""
    enrolled = class_list.student[~class_list.has_left]
    handed_in = marks.attempts[marks.attempts.status.isin(["graded", "ungraded"])]
    days = active_days(activity, handed_in.assign(day=days_of(handed_in, zone)))
    today = _today(days, len(enrolled), as_of)
    if activity.empty:
        # Without a log of activity, a quiet fortnight is only a fortnight with nothing to hand in.
        days = days.iloc[:0]
    marks = replace(marks, counted=marks.counted.assign(day=days_of(marks.counted, zone)))
    deadlines = days_of(marks.assessments, zone, "due")
    support = who_needs_help(enrolled, days, marks, deadlines, today)
    if today.day is None or today.cutoff is None:
        return support.assign(is_new=False), today

    then = Today(today.day - _WEEK, today.cutoff - _WEEK)
    marks_then = _marks_until(then.day, marks, deadlines)
    support_then = who_needs_help(enrolled, days[days.day <= then.day], marks_then, deadlines, then)
    was_flagged = support.student.isin(support_then.student[support_then.flagged])
    return support.assign(is_new=support.flagged & ~was_flagged), today


def _today(days: pd.DataFrame, class_size: int, as_of: dt.date | None) -> Today:
    if as_of:
        return Today(pd.Timestamp(as_of - dt.timedelta(days=1)), pd.Timestamp(as_of))
    last_day = reference_day(days, class_size)
    return Today(last_day, last_day)


def _marks_until(day: pd.Timestamp, marks: SettledMarks, deadlines: pd.Series) -> SettledMarks:
    """A mark with no day is dated by its deadline. With neither, it stays."""
    counted = marks.counted
    deadline = counted.assessment.map(deadlines.to_dict()).astype(counted.day.dtype)
    is_later = counted.day.fillna(deadline) > day
    return replace(marks, counted=counted[~is_later])
