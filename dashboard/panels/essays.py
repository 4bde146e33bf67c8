"""A student's essays before and after."""

import streamlit as st

from studytrail.dashboard import markup
from studytrail.dashboard.stored import StoredCourse
from studytrail.engine.store import facts


def student_essays(course: StoredCourse, student: str) -> None:
    essays = course.of_student(student, facts.essays)
    if essays.empty:
        return
    for column, phase, heading in zip(
        st.columns(2, gap="large"), ("pre", "post"), ("Essay before", "Essay after"), strict=True
    ):
        with column:
            st.subheader(heading)
            for text in essays.text[essays.phase == phase]:
                markup.show('<p class="trail-prose">{}</p>', text)
