"""The only place that loads a course, analyses it and saves the results.

Steps that need gensim, numba or torch import them when they run: each takes a second to load.
"""

import datetime as dt
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pyarrow as pa

from ..model.course_data import CourseData
from ..store import courses, gaze, results
from ..store.connection import reading, writing
from ..store.loading import load_course
from .gaze.areas import look_at_areas, words_read
from .help.need import Today
from .help.steps import support_tables
from .marks.counting import Marks, settle_marks
from .marks.steps import essay_tables, quiz_tables, use_tables
from .resources.library import openings, with_documents
from .stages import Stages, Tables

# Told what is being done, and the share of all the work that is behind it.
Progress = Callable[[str, float], None]
SampleLoader = Callable[[pd.Series], pd.DataFrame]
_NOTHING = pd.DataFrame()


def analyse(store: Path, course_name: str, as_of: dt.date | None, progress: Progress) -> results.Analysis:
    """The store is held only to load and to save, so pages stay open meanwhile."""
    progress("Loading the course", 0.0)
    pa.default_memory_pool().release_unused()
    with reading(store) as connection:
        course = courses.require(connection, course_name)
        data = load_course(connection, course)
        digests = results.digests(connection, course)

    def stored(name: str) -> pd.DataFrame:
        with reading(store) as connection:
            return results.load(connection, course.id, name)

    def samples_of(part: pd.Series) -> pd.DataFrame:
        with reading(store) as connection:
            return gaze.samples(connection, course.id, part)

    stages = Stages(digests, stored)
    today = _work_out(data.before(as_of) if as_of else data, as_of, stages, samples_of, progress)
    progress("Saving", 0.95)
    analysis = results.Analysis(True, as_of, today.day and today.day.date())
    with writing(store) as connection:
        # What was removed meanwhile must not come back in the results, nor may two runs' results mix.
        if courses.require(connection, course_name).revision == course.revision and results.digests(
            connection, course
        ) in (digests, stages.digests):
            results.save(connection, course, analysis, stages.fresh, stages.digests)
            return analysis
    return analyse(store, course_name, as_of, progress)


def _work_out(
    data: CourseData, as_of: dt.date | None, stages: Stages, samples_of: SampleLoader, progress: Progress
) -> Today:
    data = replace(data, resources=with_documents(data.resources, data.activity))
    searching = data.searching()
    trees = stages.run(
        "trees",
        (*searching, data.concepts, data.settings.language, data.settings.encoder),
        lambda: _trees(data, *searching, progress),
    )
    tasks = stages.run("tasks", (trees, data.task_corrections), lambda: _tasks(data, stages["searches"]))
    stages.run("planning", (tasks, data.ratings), lambda: _planning(data, stages["searches"], progress))
    progress("Reading gaze", 0.8)
    stages.run("gaze", (data.gaze, data.settings.screen), lambda: _gaze(data, samples_of))
    progress("Working out gains, and who needs help", 0.85)
    marks, activity = (
        settle_marks(data.scores, data.marking),
        data.activity.assign(day=data.days(data.activity)),
    )
    opens = openings(activity, data.resources)
    stages.fresh |= _areas(data, marks, stages)
    stages.fresh |= (
        quiz_tables(data, marks)
        | use_tables(data, opens)
        | essay_tables(data, marks, opens, words_read(stages["gaze_dwell"], data.resources))
    )
    pa.default_memory_pool().release_unused()
    support, today = support_tables(replace(data, activity=activity), marks, opens, stages, as_of)
    stages.fresh |= {**support, "students": data.students}
    return today


def _trees(data: CourseData, activity: pd.DataFrame, pages: pd.DataFrame, progress: Progress) -> Tables:
    if activity.empty:
        return {"searches": _NOTHING}
    progress("Learning the course's words", 0.1)
    from .tasks.affinity import DEFAULT_MODEL, ENCODER_MODEL
    from .tasks.episodes import cohorts, gather_episodes
    from .tasks.evidence import gather_evidence
    from .tasks.hierarchy import grow_trees, joined

    model, parts = ENCODER_MODEL if data.settings.encoder else DEFAULT_MODEL, cohorts(activity)

    def grown(at: int) -> pd.DataFrame:
        episodes = gather_episodes(parts[at])
        evidence = gather_evidence(episodes, pages, data.network(), data.settings.encoder)
        return grow_trees(
            episodes,
            evidence,
            model,
            lambda share: progress("Finding tasks", 0.25 + 0.3 * (at + share) / len(parts)),
        )

    return {"searches": joined(map(grown, range(len(parts))))}


def _tasks(data: CourseData, searches: pd.DataFrame) -> Tables:
    if searches.empty:
        return dict.fromkeys(("searches", "tasks", "needs", "habits"), _NOTHING)
    from .planning.rubric import judge_searches
    from .tasks.arrangement import arrange
    from .tasks.class_map import join_across_students
    from .tasks.habit import search_habits
    from .tasks.needs import students_needs
    from .tasks.summary import summarise_tasks

    searches = arrange(searches, data.task_corrections)
    pa.default_memory_pool().release_unused()
    tasks, stuck = summarise_tasks(searches)
    searches = searches.assign(stuck=stuck, **judge_searches(searches), **join_across_students(searches))
    return {
        "searches": searches,
        "tasks": tasks,
        "needs": students_needs(searches),
        "habits": search_habits(searches),
    }


def _planning(data: CourseData, searches: pd.DataFrame, progress: Progress) -> Tables:
    names = ("planning", "planning_check", "planning_agreement", "planning_raters")
    if searches.empty:
        return dict.fromkeys(names, _NOTHING)
    from .planning.levels import planning_levels

    planning = planning_levels(
        searches, data.ratings, lambda share: progress("Learning from ratings", 0.6 + share * 0.2)
    )
    return dict(
        zip(names, (planning.levels, planning.check, planning.agreement, planning.raters), strict=True)
    )


def _gaze(data: CourseData, samples_of: SampleLoader) -> Tables:
    names = ("recordings", "gaze_events", "gaze_views", "gaze_looks")
    if data.gaze.empty:
        return dict.fromkeys(names, _NOTHING)
    from .gaze.summary import summarise_gaze

    found = summarise_gaze(data.gaze, samples_of, data.given_gaze_events, data.settings)
    return dict(zip(names, (found.recordings, found.events, found.views, found.looks), strict=True))


def _areas(data: CourseData, marks: Marks, found: Tables) -> Tables:
    if data.areas.empty:
        return dict.fromkeys(("gaze_dwell", "gaze_questions"), _NOTHING)
    looked = look_at_areas(
        found["gaze_views"], found["gaze_looks"], found["recordings"], data.areas, marks.answers
    )
    return {"gaze_dwell": looked.dwell, "gaze_questions": looked.questions}
