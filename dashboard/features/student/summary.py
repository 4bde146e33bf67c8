"""Choosing a student, and their headline figures beside the class's."""

import pandas as pd
import streamlit as st

from studytrail.engine.analyses.help.tables import SUPPORT
from studytrail.engine.analyses.marks.tables import GAINS
from studytrail.engine.analyses.planning.tables import PLANNING
from studytrail.engine.text.spelling import sentence
from studytrail.engine.viewing.course import CourseView

from ...ui import markup, navigation
from ...ui.markup import Figure
from ..learning.gains import main_test
from ..planning.level_panels import basis_of


def choose_student(course: CourseView) -> str | None:
    """None if a link asks for someone who is not in this course. With no link, the one most in need."""
    students = course.students
    support = course.table(SUPPORT)
    labels = course.kept(
        "labels", lambda: dict(zip(students.key.tolist(), students.label.tolist(), strict=True))
    )
    remembered = st.session_state.get("student")
    if len(support) and support.student[0] in students.index:
        first = students.key[support.student[0]]
    else:
        first = next(iter(labels))
    key = st.query_params.get("student") or (remembered if remembered in labels else first)
    st.session_state["student_choice"] = key if key in labels else None

    def follow() -> None:
        if chosen := st.session_state["student_choice"]:
            navigation.remember("student", chosen)

    st.selectbox("Student", labels, format_func=labels.__getitem__, key="student_choice", on_change=follow)
    if key is None or key not in labels:
        return None
    navigation.remember("student", key)
    return students.index[students.key == key][0]


def student_title(course: CourseView, student: str) -> None:
    row = course.students.loc[student]
    details = (
        None if student == row.label else student,
        row.section,
        row.email,
        course.record.name,
    )
    markup.title(row.label, " · ".join(dict.fromkeys(text for text in details if isinstance(text, str))))


def student_headlines(course: CourseView, student: str) -> None:
    support = course.table(SUPPORT)
    own = support[support.student == student]
    if course.students.has_left[student]:
        markup.notice("This student has left the course.")
    elif own.flagged.any():
        markup.notice(f"Needs help. {sentence(own.reasons.iloc[0])}.", "attention")
    elif (own.reasons != "").any():
        markup.notice(f"Not on the list, but note: {own.reasons.iloc[0]}.")

    planning = course.table(PLANNING)
    levels = planning[planning.overall].set_index("student")
    facts = support.set_index("student")
    basis = basis_of(levels.loc[student]) if student in levels.index else ""
    gains = main_test(course.table(GAINS)).set_index("student")
    measures = []
    if facts.active_days.any():
        measures.append(("Active days", facts.active_days, "{:g}"))
    measures += [
        ("Searches", levels.searches, "{:g}"),
        ("Marks", facts.average, "{:.0%}"),
        ("Gain", gains.gain, "{:.0%}"),
        (f"Planning ({basis})", levels.level, "{:g}"),
    ]
    headlines = [
        _beside_class(label, values, student, pattern)
        for label, values, pattern in measures
        if pd.notna(values.get(student))
    ]
    if headlines:
        markup.figures(*headlines)


def _beside_class(label: str, values: pd.Series, student: str, pattern: str) -> Figure:
    return Figure(label, pattern.format(values[student]), f"class median {pattern.format(values.median())}")
