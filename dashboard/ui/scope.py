"""The part of the class that a page is filtered to."""

from dataclasses import dataclass

import pandas as pd
import streamlit as st

from studytrail.engine.analyses.help.tables import WEEKLY
from studytrail.engine.viewing.course import CourseView

from . import markup


@dataclass(frozen=True)
class Scope:
    """`students` includes those who have left; `note` says what the filter did."""

    section: str | None
    assignment: str | None
    students: pd.Index
    note: str

    def of(self, rows: pd.DataFrame) -> pd.DataFrame:
        return rows[rows.student.isin(self.students)]

    def of_assignment(self, rows: pd.DataFrame) -> pd.DataFrame:
        return self.of(rows if self.assignment is None else rows[rows.assignment == self.assignment])


def assignments_of(course: CourseView) -> list[str]:
    """In the order in which the class began them."""

    def work() -> list[str]:
        weekly = course.table(WEEKLY)
        return (
            weekly[weekly.assignment != ""]
            .groupby("assignment")
            .week.median()
            .sort_values(kind="stable")
            .index.tolist()
        )

    return course.kept("assignments", work)


def choose_scope(course: CourseView) -> Scope:
    sections = sorted(course.students.section.dropna().unique())
    with st.container(horizontal=True, horizontal_alignment="right"):
        section = _choice(course, "Section", sections, "All sections")
        assignment = _choice(course, "Assignment", assignments_of(course), "All assignments")
    return course.kept(("scope", section, assignment), lambda: _scope(course, section, assignment))


def titled_scope(course: CourseView, title: str, under: str) -> Scope:
    heading, filters = st.columns([6, 5], vertical_alignment="bottom")
    with heading:
        markup.title(title, under)
    with filters:
        return choose_scope(course)


def _choice(course: CourseView, label: str, options: list[str], every: str) -> str | None:
    if len(options) < 2:
        return None
    key = f"{label}-{course.record.key}"
    return st.selectbox(label, options, None, key=key, placeholder=every, width=205, persist_state="session")


def _scope(course: CourseView, section: str | None, assignment: str | None) -> Scope:
    students = (
        course.students.index
        if section is None
        else course.students.index[course.students.section == section]
    )
    if assignment is None:
        return Scope(section, None, students, "")
    weekly = course.table(WEEKLY)
    worked_on_it = course.students.index.intersection(weekly.student[weekly.assignment == assignment])
    # In work set for everyone, those who never began it are the last to hide.
    if len(worked_on_it) >= len(course.students) / 2:
        note = f"Activity and planning are for {assignment}. Flags and gains are for the whole course."
        return Scope(section, assignment, students, note)
    students = students.intersection(worked_on_it, sort=False)
    return Scope(section, assignment, students, f"Showing only the students who worked on {assignment}.")
