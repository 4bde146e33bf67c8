"""Where a student's eyes went."""

import pandas as pd
import streamlit as st

from studytrail.dashboard import markup
from studytrail.dashboard.charts.gaze import heat_map, pupil_course
from studytrail.dashboard.markup import Figure, number
from studytrail.dashboard.panels.plot import plot
from studytrail.dashboard.stored import StoredCourse
from studytrail.engine.wording import counted

_MOST_RINGS = 400
_METHOD = """
A **fixation** is a rest of the eyes of at least 40 ms, a **saccade** the jump between two, and a **blink** a short
loss of the eyes. Jumps are told from rests by their speed against the recording's own noise, so there is nothing
to set. The pupil answers to light as well as to effort.
"""
_MEASURES = {
    "lost_share": ("Samples lost", "{:.1%}"),
    "fixations": ("Fixations a minute", "{:.0f}"),
    "fixation_ms": ("Typical fixation", "{:.0f} ms"),
    "saccades": ("Saccades a minute", "{:.0f}"),
    "blinks": ("Blinks a minute", "{:.0f}"),
}


def student_attention(course: StoredCourse, student: str) -> None:
    recordings = course.table("recordings")
    own = recordings[recordings.student == student].set_index("recording")
    if own.empty:
        markup.empty(
            "This student has no recording."
            if len(recordings)
            else "Upload an eye tracker's samples to see this."
        )
        return
    name = st.selectbox("Recording", own.index, width=360) if len(own) > 1 else own.index[0]
    recording = own.loc[name]
    about = [
        name,
        markup.duration(recording.seconds),
        f"{counted(recording.samples, 'sample')} at {number(recording.rate_hz)} Hz",
    ]
    if pd.isna(recording.withheld):
        about += [counted(recording[f"{kind}s"], kind) for kind in ("fixation", "saccade", "blink")]
    markup.quiet(" · ".join(about))
    same_task = recordings[recordings.recording == name]
    mine, typical = _rates(own).loc[name], _rates(same_task if len(same_task) > 2 else recordings).median()
    markup.figures(
        *(
            Figure(
                label,
                pattern.format(mine[measure]),
                f"class median {pattern.format(typical[measure])}" if len(recordings) > 1 else "",
            )
            for measure, (label, pattern) in _MEASURES.items()
            if pd.notna(mine[measure])
        )
    )
    if pd.notna(recording.withheld):
        markup.notice(f"Fixations and blinks are not counted. {recording.withheld}", "attention")
    _views(course, student, name)
    markup.method_note(_METHOD)


def _rates(recordings: pd.DataFrame) -> pd.DataFrame:
    per_minute = {
        name: recordings[name] / recordings.seconds * 60 for name in ("fixations", "saccades", "blinks")
    }
    return recordings.assign(**per_minute)[list(_MEASURES)]


def _views(course: StoredCourse, student: str, recording: str) -> None:
    views = course.table("gaze_views", student)
    views = views[views.recording == recording].set_index("stimulus")
    if views.empty:
        return
    stimulus = views.index[0]
    if len(views) > 1:
        stimulus = st.selectbox(
            "Looking at", views.index, format_func=lambda name: name or "(Not named)", width=360
        )
    view, events = views.loc[stimulus], course.table("gaze_events", student)
    fixations = events[
        (events.recording == recording) & (events.stimulus == stimulus) & (events.kind == "fixation")
    ]
    heat, pupil = st.columns([3, 2], gap="large")
    with heat:
        st.subheader("Where they looked")
        rings = fixations if len(fixations) <= _MOST_RINGS else fixations.iloc[:0]
        plot(heat_map(view, rings), "A heat map of this student's gaze")
        if len(rings):
            markup.quiet("Each ring is a fixation; a larger one lasted longer.")
    with pupil:
        st.subheader("Pupil")
        if len(view.pupil_change):
            plot(pupil_course(view), "The change in pupil size through the recording")
        else:
            markup.empty("This recording has no pupil sizes.")
