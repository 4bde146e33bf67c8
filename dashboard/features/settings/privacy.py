"""Who may open a course, a student's copy of their data, and erasing."""

import streamlit as st

from studytrail.engine.text.wording import listed
from studytrail.engine.viewing.course import CourseView

from ...server import downloads
from ...ui import confirmations, markup, navigation
from .teachers import teachers_settings


def privacy_settings(course: CourseView) -> None:
    one, whole = st.columns(2, gap="large")
    with one:
        _student(course)
    with whole:
        if teacher := course.visitor:
            teachers_settings(course, teacher)
        st.header("Erase the course")
        markup.quiet("Everything in it goes from the store, for good. Backups and downloads are not touched.")
        typed = st.text_input("Type the course's name to erase it")
        if st.button("Erase the course", disabled=typed.strip() != course.record.name):
            course.correct.erase_course()
            confirmations.confirm(None, "The course has been erased.")
            navigation.switch_course(None)
            st.rerun()


def _student(course: CourseView) -> None:
    st.header("One student's data")
    if navigation.names_are_needed(course):
        return
    labels = course.kept("labels by id", course.students.label.to_dict)
    student = st.selectbox("Student", labels, None, labels.__getitem__, placeholder="Choose a student")
    if student is None:
        return
    key = course.students.key[student]
    downloads.offer(
        course,
        "Download all that is held on them",
        f"data-{key}.zip",
        lambda files: files.own_data(student),
    )
    understood = st.checkbox("I understand that erasing cannot be undone", key=f"erase-{key}")
    if st.button("Erase this student", disabled=not understood):
        alike = course.correct.erase_student(student)
        confirmation = "The student has been erased. Later uploads will leave them out."
        if alike:
            confirmation += f" Still in the course, and perhaps the same person: {listed(alike)}."
        confirmations.confirm(course, confirmation)
        st.rerun()
