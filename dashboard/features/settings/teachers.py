"""Who may open a course on a shared dashboard.

Each click adds or removes only those whom it names, so it cannot undo a change made elsewhere.
"""

import streamlit as st

from studytrail.engine.errors import StudytrailError
from studytrail.engine.text.wording import listed
from studytrail.engine.viewing.course import CourseView

from ...ui import markup
from .addresses import pasted_addresses

_TYPED = "new_teachers"
_OUTCOME = "teachers_outcome"


def teachers_settings(course: CourseView, teacher: str) -> None:
    st.header("Teachers")
    markup.quiet("They can see and change everything in this course, including this list.")
    markup.show("<div>{} (you)</div>", teacher)
    for other in sorted(course.teachers - {teacher}):
        with st.container(horizontal=True, vertical_alignment="center"):
            markup.show("<div>{}</div>", other)
            st.button("Remove", f"remove-teacher-{other}", on_click=_remove, args=[course, other])
    with st.form("add_teachers", border=False):
        st.text_area("Email addresses to add", key=_TYPED, height=68, placeholder="ann@example.edu")
        st.form_submit_button("Add teachers", on_click=_add, args=[course])
    if outcome := st.session_state.pop(_OUTCOME, None):
        markup.notice(*outcome)


def _add(course: CourseView) -> None:
    try:
        addresses = pasted_addresses(st.session_state[_TYPED])
        if not addresses:
            raise StudytrailError("Type or paste an email address first.")
        course.correct.change_teachers(add=addresses)
    except StudytrailError as error:
        st.session_state[_OUTCOME] = (f"Nobody was added. {error}", "problem")
    else:
        st.session_state[_TYPED] = ""
        st.session_state[_OUTCOME] = (f"{listed(addresses, 20)} can now open this course.", "done")


def _remove(course: CourseView, address: str) -> None:
    try:
        course.correct.change_teachers(remove=[address])
    except StudytrailError as error:
        st.session_state[_OUTCOME] = (str(error), "problem")
    else:
        st.session_state[_OUTCOME] = (f"{address} can no longer open this course.", "done")
