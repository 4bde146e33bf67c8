"""What a stimulus looked like, and drawing areas on it."""

from functools import partial

import pandas as pd
import streamlit as st

from studytrail.engine.analyses.gaze.areas import areas_of
from studytrail.engine.analyses.gaze.geometry import best_match
from studytrail.engine.viewing.course import CourseView

from ...ui import markup
from ...ui.lists import edit_list, save_list
from ...ui.plot import PLOT_CONFIG
from .charts import Scene, gaze_map


def picture_of(course: CourseView, stimulus: str) -> str | None:
    names = course.picture_names()
    chosen = course.chosen_pictures().get(stimulus)
    return chosen if chosen in names else best_match(stimulus, names)


def scene_of(course: CourseView, stimulus: str, recording: pd.Series) -> Scene:
    picture = picture_of(course, stimulus)
    screen = (
        (recording.screen_width, recording.screen_height)
        if recording.screen_width > 0 and recording.screen_height > 0
        else None
    )
    return Scene(
        screen,
        course.picture(picture) if picture else None,
        areas_of(stimulus, course.areas()),
    )


def drawable_map(course: CourseView, stimulus: str, looks: pd.DataFrame, scene: Scene) -> None:
    key = f"draw-{course.record.revision}-{stimulus}"
    drawn = st.plotly_chart(
        gaze_map(looks, scene),
        config=PLOT_CONFIG,
        key=key,
        on_select="rerun",
        selection_mode="box",
        alt="A heat map of the class's gaze",
    )
    boxes = drawn.selection.get("box")
    if not boxes:
        markup.quiet("Drag across the map to draw an area of interest.")
        return
    x0, x1 = sorted(map(round, boxes[0]["x"]))
    y0, y1 = sorted(map(round, boxes[0]["y"]))
    with st.form("new area", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name of the new area", f"area {len(scene.areas) + 1}", width=240)
        if st.form_submit_button("Add the area", type="primary"):
            new = pd.DataFrame([{"aoi": name, "x0": x0, "y0": y0, "x1": x1, "y1": y1}])
            save_list(course, "areas", _with_others(course, stimulus, scene, pd.concat([scene.areas, new])))


def scene_settings(course: CourseView, stimulus: str, scene: Scene) -> None:
    settings = st.expander("Edit the picture and the areas", key="scene_settings", on_change="rerun")
    if not settings.open:
        return
    with settings:
        names = course.picture_names()
        picture = picture_of(course, stimulus)
        key = f"picture-{stimulus}-{picture}"
        st.selectbox(
            "Picture",
            names,
            names.index(picture) if picture else None,
            key=key,
            placeholder="Upload a PNG or JPEG of the screen",
            width=360,
            on_change=lambda: course.correct.set_picture(stimulus, st.session_state[key]),
        )
        markup.quiet(
            "For a quiz question, say of each option whether it is correct, and name the question as "
            "“Assessment: question”."
        )
        columns = {
            "stimulus": None,
            "aoi": st.column_config.TextColumn("Area"),
            "correct": st.column_config.SelectboxColumn("Correct", options=["yes", "no"]),
            "item": st.column_config.TextColumn("Question"),
        }
        edit_list(
            course,
            "areas",
            scene.areas,
            columns,
            "Save areas",
            partial(_with_others, course, stimulus, scene),
            stimulus,
        )


def _with_others(course: CourseView, stimulus: str, scene: Scene, own: pd.DataFrame) -> pd.DataFrame:
    """Every area of the course. These keep their file's spelling of the stimulus, so that a newer file matches."""
    every = course.areas()
    spelled = next(iter(scene.areas.stimulus), stimulus)
    return pd.concat([every[every.stimulus != spelled], own.assign(stimulus=spelled)])
