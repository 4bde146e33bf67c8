"""The screen that recordings were made on, for files that do not say."""

from dataclasses import astuple

import streamlit as st

from studytrail.dashboard.ui import markup
from studytrail.dashboard.ui.stored import StoredCourse
from studytrail.engine.store import overlays

_LABELS = ("Width (pixels)", "Height (pixels)", "Width (mm)", "Eyes to screen (mm)")


def screen_settings(course: StoredCourse) -> None:
    markup.quiet(
        "Only for eye tracking whose files do not describe their screen. Without it, distances are in "
        "pixels, not degrees."
    )
    screen = course.read(overlays.settings).screen
    stored: list[int | None] = [int(size) for size in astuple(screen)] if screen else [None] * len(_LABELS)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sizes = [
            st.number_input(label, 1, 100_000, size, width=170)
            for label, size in zip(_LABELS, stored, strict=True)
        ]
        st.button(
            "Save", disabled=None in sizes or sizes == stored, on_click=course.correct.set_screen, args=sizes
        )
