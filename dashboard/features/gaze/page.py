"""Where the class looked."""

import pandas as pd
import streamlit as st

from studytrail.engine.analyses.gaze.tables import (
    GAZE_DWELL,
    GAZE_LOOKS,
    GAZE_QUESTIONS,
    GAZE_VIEWS,
    RECORDINGS,
)
from studytrail.engine.text.spelling import number
from studytrail.engine.text.wording import counted
from studytrail.engine.viewing.course import CourseView

from ...ui import markup, navigation
from ...ui.markup import Figure
from ...ui.scope import Scope, titled_scope
from ..learning.use import gain_links
from . import areas
from .attention import MEASURES, NO_GAZE, distance, rates
from .scene import drawable_map, scene_of, scene_settings


def quality(recordings: pd.DataFrame) -> None:
    def typical(name: str) -> str:
        per_degree = recordings.pixels_per_degree
        return (
            distance((recordings[name] / per_degree).median(), 1)
            if per_degree.notna().all()
            else distance(recordings[name].median(), float("nan"))
        )

    markup.figures(
        Figure(
            "Recordings",
            f"{len(recordings):,}",
            f"{(recordings.withheld != '').sum()} too poor for fixations",
        ),
        Figure("Rate", number(recordings.rate_hz.median(), "{:,.0f} Hz"), "median"),
        Figure("Samples lost", number(recordings.lost_share.median(), "{:.1%}"), "median"),
        Figure("Precision", typical("precision"), "median"),
        Figure("Accuracy", typical("accuracy"), f"from {counted(recordings.accuracy.count(), 'validation')}"),
    )


def class_attention(course: CourseView, scope: Scope) -> None:
    recordings = scope.of(course.table(RECORDINGS))
    views = scope.of(course.table(GAZE_VIEWS))
    if recordings.empty:
        markup.empty(NO_GAZE)
        return
    quality(recordings)
    viewers = views.groupby("stimulus").student.nunique().sort_values(ascending=False, kind="stable")
    stimulus = st.selectbox(
        "Looking at",
        viewers.index,
        format_func=lambda name: f"{name or '(Not named)'} ({counted(viewers[name], 'student')})",
        width=420,
    )
    looks = course.kept(
        ("looks", scope.section, scope.assignment, stimulus),
        lambda: scope.of(
            course.table(GAZE_LOOKS).query("stimulus == @stimulus", local_dict={"stimulus": stimulus})
        ),
    )
    viewed_in = recordings.merge(views.loc[views.stimulus == stimulus, ["student", "recording"]])
    scene = scene_of(course, stimulus, viewed_in.iloc[0])
    where, what = st.columns([3, 2], gap="large")
    with where:
        if len(looks):
            drawable_map(course, stimulus, looks, scene)
        else:
            markup.empty("No gaze was seen on this.")
    with what:
        areas.area_table(course, stimulus, scope.students)
    scene_settings(course, stimulus, scene)
    areas.class_questions(scope.of(course.table(GAZE_QUESTIONS)))
    by_student = rates(recordings).groupby(recordings.student).mean()
    dwell = scope.of(course.table(GAZE_DWELL))
    measures = {}
    for name in ("fixations", "fixation_ms", "blinks"):
        label, _ = MEASURES[name]
        measures[label] = by_student[name]
    measures["Pupil change"] = views.groupby("student").pupil_change.mean()
    measures["Share of areas engaged"] = dwell.groupby("student").engaged.mean()
    gain_links(course, {name: values for name, values in measures.items() if values.notna().any()})
    markup.method_note(areas.METHOD)


def draw() -> None:
    course = navigation.current_course()
    class_attention(course, titled_scope(course, "Where they looked", course.record.name))
