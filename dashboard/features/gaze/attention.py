"""Where one student's eyes went, with the recording's quality first."""

import pandas as pd
import streamlit as st

from studytrail.engine.analyses.gaze.tables import GAZE_LOOKS, GAZE_VIEWS, RECORDINGS
from studytrail.engine.text import spelling
from studytrail.engine.text.spelling import number
from studytrail.engine.text.wording import counted
from studytrail.engine.viewing.course import CourseView

from ...ui import markup
from ...ui.markup import Figure
from ...ui.plot import plot
from .areas import METHOD, area_table, student_question
from .charts import gaze_map, over_time
from .scene import scene_of

NO_GAZE = "Upload an eye tracker's export to see this."
MEASURES = {
    "fixations": ("Fixations a minute", "{:.0f}"),
    "fixation_ms": ("Typical fixation", "{:.0f} ms"),
    "saccades": ("Saccades a minute", "{:.0f}"),
    "blinks": ("Blinks a minute", "{:.0f}"),
}


def rates(recordings: pd.DataFrame) -> pd.DataFrame:
    minutes = recordings.seconds.where(recordings.seconds > 0) / 60
    per_minute = recordings.assign(
        fixations=recordings.fixations / minutes,
        saccades=recordings.saccades / minutes,
        blinks=recordings.blinks / minutes,
    )
    return per_minute[list(MEASURES)]


def distance(pixels: float, per_degree: float) -> str:
    return number(pixels, "{:.0f} px") if pd.isna(per_degree) else number(pixels / per_degree, "{:.2f}°")


def student_attention(course: CourseView, student: str) -> None:
    recordings = course.table(RECORDINGS)
    own = recordings[recordings.student == student].set_index("recording")
    if own.empty:
        markup.empty("This student has no recording." if len(recordings) else NO_GAZE)
        return
    with st.container(horizontal=True):
        name = st.selectbox("Recording", own.index, width=360) if len(own) > 1 else own.index[0]
        views = course.table(GAZE_VIEWS, student)
        views = views[views.recording == name].set_index("stimulus")
        stimulus = (
            st.selectbox("Looking at", views.index, format_func=lambda text: text or "(Not named)", width=360)
            if len(views) > 1
            else views.index[0]
        )
    recording = own.loc[name]
    _quality(name, recording)
    alike = recordings[recordings.tracker.fillna("screen") == own.tracker.fillna("screen")[name]]
    own_rates = rates(own).loc[name]
    typical = rates(alike).median()
    cards = []
    for measure, (label, pattern) in MEASURES.items():
        if pd.notna(own_rates[measure]):
            beside = f"class median {pattern.format(typical[measure])}" if len(alike) > 1 else ""
            cards.append(Figure(label, pattern.format(own_rates[measure]), beside))
    view = views.loc[stimulus]
    every = course.table(GAZE_VIEWS)
    if pd.notna(view.pupil_change):
        usual = every.pupil_change[every.stimulus == stimulus]
        beside = f"class median {usual.median():+.0%}" if usual.count() > 1 else "from the first second"
        cards.append(Figure("Pupil change", f"{view.pupil_change:+.0%}", beside))
    if cards:
        markup.figures(*cards)
    _view(course, student, name, recording, view)
    student_question(course, student, name, stimulus)
    area_table(course, stimulus, course.students.index, (student, name))
    markup.method_note(METHOD)


def _quality(name: str, recording: pd.Series) -> None:
    about = [name, spelling.duration(recording.seconds)]
    if recording.samples:
        about += [
            f"{counted(recording.samples, 'sample')} at {number(recording.rate_hz)} Hz",
            f"{recording.lost_share:.1%} lost",
            f"precision {distance(recording.precision, recording.pixels_per_degree)}",
        ]
    else:
        about.append("the tracker's own events, with no samples to check them by")
    about.append(
        "no validation"
        if pd.isna(recording.accuracy)
        else f"accuracy {distance(recording.accuracy, recording.pixels_per_degree)}"
    )
    markup.quiet(" · ".join(about))
    cautions = []
    if recording.withheld:
        cautions.append(f"Fixations and blinks are not counted. {recording.withheld}")
    if recording.tracker == "webcam":
        cautions.append("A webcam cannot measure blinks or the pupil.")
    if recording.tracker == "glasses":
        cautions.append("Glasses move with the head, so the map shows directions, not places on a page.")
    if cautions:
        markup.notice(" ".join(cautions), "attention")


def _view(course: CourseView, student: str, name: str, recording: pd.Series, view: pd.Series) -> None:
    looks = course.table(GAZE_LOOKS, student)
    looks = looks[(looks.recording == name) & (looks.stimulus == view.name)]
    if looks.empty:
        markup.empty("No gaze was seen on this.")
        return
    where, when = st.columns([3, 2], gap="large")
    with where:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.subheader("Where they looked")
            shown = st.segmented_control(
                "Show",
                ["Heat map", "Scan path"],
                default="Heat map",
                required=True,
                label_visibility="collapsed",
            )
        scene = scene_of(course, view.name, recording)
        chart = gaze_map(looks, scene, as_path=shown == "Scan path")
        plot(chart.update_layout(dragmode=False), f"This student's gaze as a {shown.lower()}")
    with when:
        st.subheader("Attention over time")
        plot(over_time(view), "Steady looking and pupil size through the recording")
