"""A student's tasks: over time, as a tree, and as a habit."""

import pandas as pd
import streamlit as st

from studytrail.engine.analyses.planning.tables import PLANNING
from studytrail.engine.analyses.tasks.arrangement import GRAINS
from studytrail.engine.analyses.tasks.habit import FEWEST_PAIRS
from studytrail.engine.analyses.tasks.tables import HABITS, SEARCHES
from studytrail.engine.text.wording import counted
from studytrail.engine.viewing.course import CourseView

from ...ui import markup
from ...ui.plot import plot
from ...ui.scope import assignments_of
from ..planning.level_panels import NO_SEARCHES
from .charts import tasks_over_time
from .log import Log
from .task_corrections import tree_score
from .task_tree import tree_and_details

HABIT_WORDS = {"course": "Follows the course's structure", "needs": "Follows their own needs"}
_METHOD = """
Each search is taken with the pages and code that follow it within 30 minutes. Every two searches are compared
by their words, pages and code, by the searches round them, and by time. A Bayesian rose tree (IBRT) then joins
them into tasks and subtasks. It is a reading of the log, and can be wrong; your corrections stand.

A task is a **struggle** if a search was reworded three times in a row with no page read for 30 seconds and no
progress in the code. Times are estimated from the gaps between searches.
"""


def student_tasks(course: CourseView, student: str) -> None:
    searches = course.table(SEARCHES, student)
    if searches.empty:
        markup.empty("This student has no searches." if len(course.table(PLANNING)) else NO_SEARCHES)
        return
    done = set(searches.assignment)
    names = [name for name in [*assignments_of(course), ""] if name in done]
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        assignment = names[0]
        if len(names) > 1:
            assignment = st.selectbox(
                "Assignment", names, format_func=lambda name: name or "(No assignment)", width=260
            )
        grain = st.select_slider("Size of tasks", GRAINS, "usual", key="grain", width=260)
        log = Log.of(course, student, assignment, grain)
        markup.quiet(_summary(course, log))
    tree_and_details(course, log, correctable=True)
    if len(log.tasks) > 1:
        st.subheader("Tasks over time")
        plot(
            tasks_over_time(log.searches, course.local(log.searches)),
            "Which task each search belonged to, in order",
        )
    _habit(course, student)
    tree_score(course, log)
    markup.method_note(_METHOD)


def _summary(course: CourseView, log: Log) -> str:
    logs = course.table(PLANNING)
    typical = logs.searches[~logs.overall & (logs.assignment == log.assignment)].median()
    return (
        f"{counted(log.searches['count'].sum(), 'search', 'searches')} (class median {typical:g}) in "
        f"{counted(len(log.tasks), 'task')}, "
        f"with {counted(log.tasks.returns.sum(), 'return')} to an earlier task and "
        f"{counted((log.tasks.struggle != '').sum(), 'struggle')}."
    )


def _habit(course: CourseView, student: str) -> None:
    habits = course.table(HABITS)
    st.subheader("Searching habit")
    if habits.empty:
        markup.empty("Upload a concept list with groups to see whether tasks follow the course's structure.")
        return
    own = habits[habits.student == student]
    if own.empty or own.pairs.iloc[0] < FEWEST_PAIRS:
        markup.empty("Too few of this student's tasks touch two concepts to tell.")
        return
    habit: pd.Series = own.iloc[0]
    evidence = (
        f"Of {habit.pairs} moves from one concept to another within a task, {habit.together} stayed in "
        "one of your groups "
        f"({habit.together / habit.pairs:.0%}); chance would give {habit.chance:.0%}."
    )
    example = f" For example: {habit.example}." if habit.habit else ""
    markup.show(
        "<b>{}.</b> {}{} This is a habit seen here, not a trait.",
        HABIT_WORDS.get(habit.habit, "No clear habit"),
        evidence,
        example,
    )
