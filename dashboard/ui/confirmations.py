"""Saying that something was done, on the next page drawn, even if that page is waiting for an analysis."""

import streamlit as st

from studytrail.engine.viewing.course import CourseView

from . import markup

_STATE = "confirmation"


def confirm(course: CourseView | None, text: str) -> None:
    """With no `course`, it is said once, in whichever course opens next."""
    course_key = course.record.key if course else None
    st.session_state[_STATE] = (course_key, text)


def show(course: CourseView | None) -> None:
    key, text = st.session_state.pop(_STATE, (None, ""))
    is_for_this_course = not key or (course is not None and course.record.key == key)
    if not text or not is_for_this_course:
        return
    markup.notice(course.shown(text) if course else text, "done")
    # The page is drawn again when the analysis ends, which may be before the teacher has read this.
    if key and course and not (course.analysis and course.analysis.is_current):
        st.session_state[_STATE] = (key, text)
