"""Editing one of the teacher's lists in a grid."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd
import streamlit as st

from studytrail.engine.errors import StudytrailError
from studytrail.engine.viewing.course import CourseView

from . import confirmations, markup


def edit_list(
    course: CourseView,
    kind: str,
    rows: pd.DataFrame,
    columns: Mapping[str, Any],
    label: str,
    whole: Callable[[pd.DataFrame], pd.DataFrame] = lambda edited: edited,
    width: int | None = None,
) -> None:
    """Where the grid has only some of the list, `whole` gives all of it from the edited rows."""
    edited = st.data_editor(
        rows,
        column_config=columns,
        num_rows="dynamic",
        hide_index=True,
        placeholder="",
        width=width or "stretch",
    )
    # Never disabled: a cell that is still being typed in has not reached the page yet.
    if st.button(label):
        save_list(course, kind, whole(edited.dropna(how="all")))


def save_list(course: CourseView, kind: str, rows: pd.DataFrame) -> None:
    try:
        course.correct.replace_list(kind, rows)
    except StudytrailError as error:
        # Said in place, so that the grid keeps what was typed.
        markup.notice(str(error), "problem")
        return
    confirmations.confirm(course, "Saved. Your edits stay when a newer file is uploaded.")
    st.rerun()
