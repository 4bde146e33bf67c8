"""The screen that recordings were made on, for files that do not say."""

from dataclasses import astuple

import streamlit as st

from studytrail.engine.viewing.course import CourseView

from ...ui import confirmations, markup

_LABELS = ("Width (pixels)", "Height (pixels)", "Width (mm)", "Eyes to screen (mm)")


def screen_settings(course: CourseView) -> None:
    markup.quiet(
        "Only for eye tracking whose files do not describe their screen. Without it, distances are in "
        "pixels, not degrees."
    )
    screen = course.settings().screen
    stored: list[int | None] = [int(size) for size in astuple(screen)] if screen else [None] * len(_LABELS)
    with (
        st.form(f"screen-{screen}", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        sizes = [
            st.number_input(label, 1, 100_000, size, width=170)
            for label, size in zip(_LABELS, stored, strict=True)
        ]
        is_sent = st.form_submit_button("Save")
    given = [size for size in sizes if size]
    if is_sent and len(given) == len(sizes):
        course.correct.set_screen(*given)
        confirmations.confirm(course, "The screen is saved.")
        st.rerun()
    elif is_sent:
        markup.notice("Give all four.", "attention")
