"""Every student in one table."""

import pandas as pd
import streamlit as st

from studytrail.engine.analyses.help.engagement import comes_regularly
from studytrail.engine.viewing.course import CourseView

from ...ui import markup, navigation


def all_students(
    course: CourseView, support: pd.DataFrame, levels: pd.DataFrame, gains: pd.DataFrame
) -> None:
    st.header("All students")
    markup.quiet("Those most in need first. Click a row to open the student, or a heading to sort.")
    students = course.students.loc[support.student]
    facts = support.set_index("student")
    table = pd.DataFrame(
        {
            "Student": students.label,
            "Section": students.section,
            "Needs help": facts.flagged,
            "Active days": facts.active_days if facts.active_days.any() else None,
            "Days idle": facts.idle_days if comes_regularly(facts.active_days) else None,
            "Missed": facts.missed if facts.due.any() else None,
            "Marks": facts.average * 100,
            "Gain": gains.set_index("student").gain.reindex(facts.index) * 100,
            "Planning": levels.set_index("student").level.reindex(facts.index),
        }
    )
    percent = st.column_config.NumberColumn(format="%.0f%%")
    clicked = st.dataframe(
        table.reset_index(drop=True).dropna(axis=1, how="all"),
        hide_index=True,
        placeholder="–",
        column_config={"Marks": percent, "Gain": percent},
        on_select="rerun",
        selection_mode="single-cell",
        alt="Every student's activity, marks, gain and planning level",
    ).selection.cells
    if clicked:
        row, _ = clicked[0]
        navigation.open_student(course, students.key.iloc[row])
