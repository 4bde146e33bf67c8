"""What the class needed to look up, and where it got stuck."""

from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from studytrail.engine.analyses.tasks.needs import common_needs, ending_pages
from studytrail.engine.analyses.tasks.tables import HABITS, NEEDS
from studytrail.engine.text import spelling
from studytrail.engine.text.wording import counted, shortened
from studytrail.engine.viewing.course import CourseView

from ...ui import markup, navigation
from ...ui.plot import plot
from ...ui.scope import Scope, titled_scope
from ..planning.level_panels import NO_SEARCHES
from .charts import class_needs
from .tasks import HABIT_WORDS

_PER_PAGE = 10
_MOST_NAMED = 4
_METHOD = """
Different students' subtasks are joined where they share words, concepts or the page they ended on. Only what at
least two students looked up is listed. A student **got stuck** if they reworded a search three times in a row
with no page read for 30 seconds and no progress in the code. A page **ended the search** if it was the one read
longest after a student's last search for this, and was read for 30 seconds or followed by working code.
"""


def _page_link(page: Any) -> Markup:
    _, _, address = page.last_url.partition("//")
    title = page.last_title if isinstance(page.last_title, str) else address
    return spelling.link(shortened(title, 55), page.last_url)


def _need_row(course: CourseView, need: Any, stuck: pd.DataFrame, pages: pd.DataFrame) -> tuple[str, ...]:
    students = stuck.student[stuck.need == need.need].tolist()
    best_pages = pages[pages.need == need.need].head(2)
    links = ((_page_link(page), page.students) for page in best_pages.itertuples())
    return (
        Markup("{}<small>{}</small>").format(need.title, need.assignment),
        f"{need.students:,}",
        Markup("{}<small>{}</small>").format(
            need.stuck, navigation.student_links(course, students, _MOST_NAMED)
        ),
        markup.each("<div>{} ({})</div>", links) or "–",
    )


def task_map(course: CourseView, scope: Scope) -> None:
    def work() -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
        needs = scope.of_assignment(course.table(NEEDS))
        return common_needs(needs), needs[needs.stuck], ending_pages(needs)

    common, stuck, pages = course.kept(("task map", scope.section, scope.assignment), work)
    if common.empty:
        markup.empty(
            "No two students here have looked up the same thing yet."
            if len(course.table(NEEDS))
            else NO_SEARCHES
        )
        return
    chart = st.container()
    table = st.container()
    shown = markup.paged(common, _PER_PAGE)
    with chart:
        plot(class_needs(shown), "How many students looked up each thing, and how many got stuck")
    with table:
        headings = ("What they looked up", "Students", "Got stuck", "Pages that ended the search")
        rows = [_need_row(course, need, stuck, pages) for need in shown.itertuples()]
        navigation.show_with_links(course, markup.table(headings, rows), "needs")
    habits = scope.of(course.table(HABITS)).habit.value_counts()
    scores = course.tree_scores().score
    notes = [
        f"{words}: {counted(habits[habit], 'student')}."
        for habit, words in HABIT_WORDS.items()
        if habit in habits
    ]
    if len(scores):
        notes.append(f"You have scored {counted(len(scores), 'tree')}: {scores.mean():.1f} of 3 on average.")
    markup.quiet(" ".join(notes))
    markup.method_note(_METHOD)


def draw() -> None:
    course = navigation.current_course()
    scope = titled_scope(
        course, "What they looked up", "The most stuck first: these may be worth another lesson."
    )
    task_map(course, scope)
