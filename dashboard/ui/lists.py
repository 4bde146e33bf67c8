"""Editing one of the teacher's lists in a grid."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import streamlit as st

from studytrail.engine.errors import StudytrailError
from studytrail.engine.viewing.course import CourseView

from . import confirmations, markup

_SAVES = "lists_saved"


def edit_list(
    course: CourseView,
    kind: str,
    rows: pd.DataFrame,
    columns: Mapping[str, Any],
    label: str,
    whole: Callable[[pd.DataFrame], pd.DataFrame] = lambda edited: edited,
    part: str = "",
    width: int | None = None,
) -> None:
    """Where the grid has only one `part` of the list, `whole` gives all of it from the edited rows."""
    # No column is `required`, because the grid would then drop an incomplete row in silence.
    saves = st.session_state.get(_SAVES, 0)
    key = f"grid-{course.record.key}-{course.hides_names}-{kind}-{part}-{saves}"
    # New rows from elsewhere would reset the grid, so it keeps its own while it has unsaved edits.
    if not any(st.session_state.get(key, {}).values()):
        st.session_state[f"{key}-rows"] = rows
    shown = st.session_state[f"{key}-rows"]
    edited = st.data_editor(
        shown,
        key=key,
        column_config=columns,
        num_rows="dynamic",
        hide_index=True,
        placeholder="",
        width=width or "stretch",
    )
    # Never disabled: a cell that is still being typed in has not reached the page yet.
    if st.button(label):
        was = None if shown.equals(rows) else whole(shown)
        save_list(course, kind, whole(edited.dropna(how="all")), was)


def save_list(course: CourseView, kind: str, rows: pd.DataFrame, was: pd.DataFrame | None = None) -> None:
    try:
        course.correct.replace_list(kind, rows, was)
    except StudytrailError as error:
        # Said in place, so that the grid keeps what was typed.
        markup.notice(str(error), "problem")
        return
    st.session_state[_SAVES] = st.session_state.get(_SAVES, 0) + 1
    confirmations.confirm(course, "Saved. Your edits stay when a newer file is uploaded.")
    st.rerun()
