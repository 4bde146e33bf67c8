"""One student, beside the class."""

import streamlit as st

from studytrail.engine.viewing.course import CourseView

from ...ui import markup, navigation
from ..gaze import attention
from ..learning import essays, gains, use
from ..outreach import contact, recommendations, reports
from ..overview import activity
from ..planning import level_panels
from ..searches import tasks
from . import timeline
from .summary import choose_student, student_headlines, student_title


def at_a_glance(course: CourseView, student: str) -> None:
    when, what_next = st.columns([2, 1], gap="large")
    with when:
        timeline.student_timeline(course, student)
        activity.student_activity(course, student)
        contact.student_contact(course, student)
        reports.student_downloads(course, student)
    with what_next:
        recommendations.read_next(course, student)


def learning(course: CourseView, student: str) -> None:
    gain, marks = st.columns(2, gap="large")
    with gain:
        gains.student_gain(course, student)
    with marks:
        gains.student_marks(course, student)
    use.student_use(course, student)
    essays.student_essays(course, student)


TABS = {
    "At a glance": at_a_glance,
    "Tasks": tasks.student_tasks,
    "Planning": level_panels.student_planning,
    "Attention": attention.student_attention,
    "Learning": learning,
}


def draw() -> None:
    course = navigation.current_course()
    if course.students.empty:
        markup.empty("This course has no students yet. Upload a roster, marks or an activity log.")
        return
    heading, chooser = st.columns([5, 2], vertical_alignment="bottom")
    with chooser:
        student = choose_student(course)
    if student is None:
        markup.notice("This link is to a student who is not in this course. Choose one above.", "attention")
        return
    with heading:
        student_title(course, student)
    student_headlines(course, student)
    navigation.tabs("student_tab", TABS, course, student)
