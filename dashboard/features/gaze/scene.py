"""What a stimulus looked like, and drawing areas on it."""

import pandas as pd
import streamlit as st

from studytrail.dashboard.features.gaze.charts import Scene, gaze_map
from studytrail.dashboard.ui import markup
from studytrail.dashboard.ui.plot import PLOT_CONFIG
from studytrail.dashboard.ui.stored import StoredCourse
from studytrail.engine.analyses.gaze.areas import areas_of
from studytrail.engine.analyses.gaze.geometry import best_match
from studytrail.engine.store import gaze, overlays


def picture_of(course: StoredCourse, stimulus: str) -> str | None:
    names, chosen = course.read(gaze.picture_names), course.read(overlays.pictures).get(stimulus)
    return chosen if chosen in names else best_match(stimulus, names)


def scene_of(course: StoredCourse, stimulus: str, recording: pd.Series) -> Scene:
    picture = picture_of(course, stimulus)
    screen = (
        (recording.screen_width, recording.screen_height)
        if recording.screen_width > 0 and recording.screen_height > 0
        else None
    )
    return Scene(
        screen,
        course.read(gaze.picture, picture) if picture else None,
        areas_of(stimulus, course.read(gaze.areas)),
    )


def drawable_map(course: StoredCourse, stimulus: str, looks: pd.DataFrame, scene: Scene) -> None:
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
    (x0, x1), (y0, y1) = (sorted(round(edge) for edge in boxes[0][axis]) for axis in "xy")
    with st.form("new area", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input("Name of the new area", f"area {len(scene.areas) + 1}", width=240)
        if st.form_submit_button("Add the area", type="primary"):
            new = pd.DataFrame([{"aoi": name, "x0": x0, "y0": y0, "x1": x1, "y1": y1}])
            _save(course, stimulus, scene, pd.concat([scene.areas, new]))


def scene_settings(course: StoredCourse, stimulus: str, scene: Scene) -> None:
    settings = st.expander("Edit the picture and the areas", key="scene_settings", on_change="rerun")
    if not settings.open:
        return
    with settings:
        names, picture, key = (
            course.read(gaze.picture_names),
            picture_of(course, stimulus),
            f"picture-{stimulus}",
        )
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
            "aoi": st.column_config.TextColumn("Area", required=True),
            "correct": st.column_config.SelectboxColumn("Correct", options=["yes", "no"]),
            "item": st.column_config.TextColumn("Question"),
        }
        edited = st.data_editor(
            scene.areas, column_config=columns, num_rows="dynamic", hide_index=True, placeholder=""
        )
        if st.button("Save areas", disabled=edited.equals(scene.areas)):
            _save(course, stimulus, scene, edited)


def _save(course: StoredCourse, stimulus: str, scene: Scene, own: pd.DataFrame) -> None:
    every = course.read(gaze.areas)
    others = every[~every.stimulus.isin(scene.areas.stimulus)]
    course.correct.replace_list(
        "areas",
        pd.concat([others, own.assign(stimulus=stimulus)]).dropna(subset=["aoi", "x0", "y0", "x1", "y1"]),
    )
    st.rerun()
