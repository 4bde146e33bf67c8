"""The only place that loads a course, analyses it and saves the results."""

import datetime as dt
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from studytrail.engine.clock import on_wall_clock
from studytrail.engine.course_data import CourseData, with_assignments
from studytrail.engine.learning.gains import student_gains
from studytrail.engine.learning.marks import Marks, settle_marks
from studytrail.engine.store import courses, facts, results, students
from studytrail.engine.store.connection import Connection, reading, writing
from studytrail.engine.support import engagement
from studytrail.engine.support.catalogue import build_catalogue
from studytrail.engine.support.need import Today, who_needs_help
from studytrail.engine.support.recommend import recommend

# Told what is being done, and the share of all the work that is behind it.
Progress = Callable[[str, float], None]
Tables = dict[str, pd.DataFrame]


def analyse(store: Path, course_name: str, as_of: dt.date | None, progress: Progress) -> results.Analysis:
    """The store is held only to load and to save, so pages stay open meanwhile."""
    progress("Loading the course", 0.0)
    with reading(store) as connection:
        course = courses.require(connection, course_name)
        scores, *marking = facts.marks(connection, course.id)
        data = _load(connection, course, scores)
    if as_of:
        data = data.before(as_of, course.timezone)
    tables = _searching(data, progress)
    progress("Reading gaze", 0.8)
    tables |= _gaze(data)
    progress("Working out gains, and who needs help", 0.85)
    marks = settle_marks(data.scores, *marking)
    tables |= _learning(marks)
    support, today = _support(data, marks, tables["gains"], course.timezone, as_of)
    progress("Saving", 0.95)
    analysis = results.Analysis(True, as_of, today.day and today.day.date())
    with writing(store) as connection:
        # What was removed meanwhile must not come back inside the results.
        is_current = courses.require(connection, course_name).revision == course.revision
        if is_current:
            results.save(connection, course, analysis, tables | support | {"students": data.students})
    return analysis if is_current else analyse(store, course_name, as_of, progress)


def _load(connection: Connection, course: courses.CourseRecord, scores: pd.DataFrame) -> CourseData:
    activity = facts.activity(connection, course.id)
    activity = with_assignments(activity, facts.assignments(connection, course.id), course.timezone)
    return CourseData(
        students=students.students(connection, course.id),
        activity=activity.assign(day=_days(activity, "time", course.timezone)),
        scores=scores,
        gaze=facts.gaze(connection, course.id),
        ratings=facts.ratings(connection, course.id),
        resources=facts.resources(connection, course.id),
        concepts=facts.concepts(connection, course.id),
    )


def _searching(data: CourseData, progress: Progress) -> Tables:
    names = ("searches", "planning", "planning_check", "planning_agreement")
    if not (data.activity.action == "query").any():
        return dict.fromkeys(names, pd.DataFrame())
    progress("Learning the course's words", 0.1)
    # Imported only where there are searches: gensim and numba take a second to load.
    from studytrail.engine.planning.levels import planning_levels
    from studytrail.engine.planning.rubric import judge_searches
    from studytrail.engine.tasks.episodes import gather_episodes
    from studytrail.engine.tasks.evidence import gather_evidence
    from studytrail.engine.tasks.hierarchy import TaskSettings, find_tasks
    from studytrail.engine.text.concepts import ConceptNetwork
    from studytrail.engine.text.terms import Language

    episodes = gather_episodes(data.activity)
    evidence = gather_evidence(episodes, data.resources, ConceptNetwork(data.concepts, Language()))
    searches = find_tasks(
        episodes, evidence, TaskSettings(), lambda share: progress("Finding tasks", 0.25 + share * 0.35)
    )
    searches = searches.join(judge_searches(searches))
    planning = planning_levels(
        searches, data.ratings, lambda share: progress("Learning from ratings", 0.6 + share * 0.2)
    )
    return dict(zip(names, (searches, planning.levels, planning.check, planning.agreement), strict=True))


def _gaze(data: CourseData) -> Tables:
    names = ("recordings", "gaze_events", "gaze_views")
    if data.gaze.empty:
        return dict.fromkeys(names, pd.DataFrame())
    from studytrail.engine.gaze.summary import summarise_gaze

    gaze = summarise_gaze(data.gaze)
    return dict(zip(names, (gaze.recordings, gaze.events, gaze.views), strict=True))


def _learning(marks: Marks) -> Tables:
    scores = marks.counted.groupby("assessment").score
    assessments = marks.assessments.assign(
        marked=scores.count(),
        median=scores.median(),
        mean=scores.mean(),
        mean_of_attempts=marks.attempts.groupby("assessment").score.mean(),
    ).fillna({"marked": 0})
    return {"assessments": assessments.reset_index(), "marks": marks.counted, "gains": student_gains(marks)}


def _support(
    data: CourseData, marks: Marks, gains: pd.DataFrame, zone: str, as_of: dt.date | None
) -> tuple[Tables, Today]:
    enrolled = data.students.student[~data.students.has_left]
    handed_in = marks.attempts[marks.attempts.status.isin(["graded", "ungraded"])]
    days = engagement.active_days(data.activity, handed_in.assign(day=_days(handed_in, "time", zone)))
    if as_of:
        today = Today(pd.Timestamp(as_of - dt.timedelta(days=1)), pd.Timestamp(as_of))
    else:
        last_day = engagement.reference_day(days, len(enrolled))
        today = Today(last_day, last_day)
    weekly = engagement.weekly_activity(data.activity)
    deadlines = _days(marks.assessments, "due", zone)
    # Without a log of activity, a quiet fortnight is only a fortnight with nothing to hand in.
    logged_days = days if len(data.activity) else days.iloc[:0]
    tables = {
        "weekly": weekly,
        "support": who_needs_help(enrolled, logged_days, marks, deadlines, gains, today),
        "recommendations": recommend(
            enrolled, build_catalogue(data.activity, data.resources), weekly, today.day
        ),
    }
    return tables, today


def _days(rows: pd.DataFrame, column: str, zone: str) -> pd.Series:
    return on_wall_clock(rows[column], rows[f"{column}_is_date"], zone).dt.normalize()
