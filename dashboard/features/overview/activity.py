"""Activity by week, for the class and for one student beside it."""

import pandas as pd
import streamlit as st

from studytrail.engine.analyses.help.tables import WEEKLY
from studytrail.engine.viewing.course import CourseView

from ...ui import markup
from ...ui.plot import plot
from ...ui.scope import Scope
from .activity_charts import by_week

NO_ACTIVITY = "Upload an activity log to see this."
_MEASURES = {
    "students": "Active students",
    "searches": "Searches",
    "pages": "Pages opened",
    "snapshots": "Code runs",
}
_COUNTS = ["searches", "pages", "snapshots"]


def class_activity(course: CourseView, scope: Scope) -> None:
    def totals() -> pd.DataFrame:
        weeks = scope.of_assignment(course.table(WEEKLY)).groupby("week")
        return weeks[_COUNTS].sum().assign(students=weeks.student.nunique())

    weeks = course.kept(("weeks", scope.section, scope.assignment), totals)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.header("Activity by week")
        if len(weeks):
            offered = [name for name in _MEASURES if weeks[name].any()] or ["students"]
            measure = st.segmented_control(
                "Count",
                offered,
                default=offered[0],
                required=True,
                format_func=_MEASURES.__getitem__,
                label_visibility="collapsed",
            )
    if weeks.empty:
        markup.empty(NO_ACTIVITY)
        return
    plot(by_week(weeks[measure], _MEASURES[measure]), "The class's activity in each week")


def student_activity(course: CourseView, student: str) -> None:
    def actions() -> pd.DataFrame:
        weekly = course.table(WEEKLY)
        table = weekly[_COUNTS].sum(axis=1).groupby([weekly.week, weekly.student]).sum().unstack(fill_value=0)
        return table.reindex(columns=course.students.index, fill_value=0)

    st.subheader("Activity by week")
    if course.table(WEEKLY).empty:
        markup.empty(NO_ACTIVITY)
        return
    table = course.kept("actions by week", actions)
    median = course.kept("median by week", lambda: table.loc[:, ~course.students.has_left].median(axis=1))
    plot(
        by_week(table[student], "Searches, pages, code runs", median),
        "This student's activity beside the class",
    )
