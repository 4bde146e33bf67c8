"""Who needs help and what to give them, as result tables."""

import datetime as dt
from dataclasses import replace

import pandas as pd

from ...model.course_data import CourseData
from ...privacy.classmates import names_anyone, without_classmates
from ..marks.counting import Marks
from ..recommending import matching
from ..recommending.catalogue import build_catalogue
from ..recommending.recommend import Audience, recommend
from ..recommending.replay import replay
from ..stages import Tables
from . import engagement
from .need import Today, who_needs_help, with_notes

_WEEK = pd.Timedelta(days=7)


def support_tables(
    data: CourseData, marks: Marks, opens: pd.DataFrame, found: Tables, as_of: dt.date | None
) -> tuple[Tables, Today]:
    """`data.activity` has each row's `day`."""
    support, today = help_list(data, marks, as_of)
    support = with_notes(support, found["gains"], found["tasks"])
    # Reasons go into messages, and an assessment may be named for a classmate.
    reasons = [without_classmates(row.reasons, row.student, data.roll) for row in support.itertuples()]
    support["reasons"] = pd.array(reasons, "str")
    weekly, network = engagement.weekly_activity(data.activity), data.network()
    choices = data.resource_choices
    catalogue = build_catalogue(
        opens, found["library"], data.resources, choices.resource[choices.choice == "pin"]
    )
    wants = [matching.weak_concepts(found["mastery"]), matching.unfinished_tasks(found["tasks"])]
    needed = pd.DataFrame()
    if len(catalogue.items):
        needed = pd.concat(
            [
                matching.what_ended_it_for_others(found["needs"], catalogue),
                matching.for_topics(wants, catalogue, network),
            ]
        )
    lists = recommend(Audience(support, weekly, choices), catalogue, needed, network, today.day)
    if len(lists):
        # A topic is on the handout, and may be the title of a search for a classmate.
        personal = [topic for topic in lists.topic.dropna().unique() if names_anyone([topic], data.roll)]
        lists["topic"] = lists.topic.mask(lists.topic.isin(personal))
    return {
        "weekly": weekly,
        "support": support,
        "recommendations": lists,
        "replay": replay(opens, catalogue, today.day),
    }, today


def help_list(data: CourseData, marks: Marks, as_of: dt.date | None) -> tuple[pd.DataFrame, Today]:
    enrolled = data.students.student[~data.students.has_left]
    handed_in = marks.attempts[marks.attempts.status.isin(["graded", "ungraded"])]
    days = engagement.active_days(data.activity, handed_in.assign(day=data.days(handed_in)))
    if as_of:
        today = Today(pd.Timestamp(as_of - dt.timedelta(days=1)), pd.Timestamp(as_of))
    else:
        last_day = engagement.reference_day(days, len(enrolled))
        today = Today(last_day, last_day)
    # Without a log of activity, a quiet fortnight is only a fortnight with nothing to hand in.
    days = days if len(data.activity) else days.iloc[:0]
    counted, deadlines = (
        marks.counted.assign(day=data.days(marks.counted)),
        data.days(marks.assessments, "due"),
    )
    support = who_needs_help(enrolled, days, replace(marks, counted=counted), deadlines, today)
    if today.day is None or today.cutoff is None:
        return support.assign(is_new=False), today
    then = Today(today.day - _WEEK, today.cutoff - _WEEK)
    earlier = replace(
        marks,
        counted=counted[
            ~(
                counted.day.fillna(counted.assessment.map(deadlines.to_dict()).astype(counted.day.dtype))
                > then.day
            )
        ],
    )
    before = who_needs_help(enrolled, days[days.day <= then.day], earlier, deadlines, then)
    return support.assign(
        is_new=support.flagged & ~support.student.isin(before.student[before.flagged])
    ), today
