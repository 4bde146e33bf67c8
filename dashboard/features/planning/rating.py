"""Rating one log at a time. The estimate stays hidden until the rating is given."""

from typing import Any

import streamlit as st

from studytrail.dashboard.features.planning.level_panels import NO_SEARCHES
from studytrail.dashboard.features.searches.log import Log
from studytrail.dashboard.features.searches.task_tree import tree_and_details
from studytrail.dashboard.ui import markup
from studytrail.dashboard.ui.stored import StoredCourse
from studytrail.engine.analyses.planning.ratings import most_informative
from studytrail.engine.analyses.planning.rubric import LEVELS, PARTS, as_level
from studytrail.engine.store import facts
from studytrail.engine.text.wording import counted


def rate_logs(shown: StoredCourse) -> None:
    course = shown.without_names
    levels, ratings = course.table("planning"), course.read(facts.ratings)
    visit = st.session_state.setdefault(
        f"rating-{course.record.key}", {"passed": set(), "last": None, "again": None}
    )
    if levels.empty:
        markup.empty(NO_SEARCHES)
        return
    if visit["last"]:
        _last_rating(shown, visit)
    waiting = most_informative(levels, ratings, visit["passed"])
    if waiting.empty:
        markup.empty("No log is left to rate. A log needs five searches.")
        return
    # A rating that was taken back is asked for again at once.
    logs = waiting.head(1000).itertuples()
    chosen = max(logs, key=lambda log: (log.student, log.assignment) == visit["again"])
    whose = (chosen.student, chosen.assignment)

    def rate(level: int) -> None:
        course.correct.rate(*whose, level)
        visit["last"] = (whose, level, int(as_level(chosen.estimate)))

    log, rubric = st.columns([3, 1], gap="medium")
    with log:
        markup.quiet(
            f"{counted(len(ratings), 'rating')} so far, of "
            f"{counted(ratings.student.nunique(), 'student')}. The name is hidden, to keep the rating fair."
        )
        tree_and_details(course, Log.of(course, *whose), correctable=False)
    with rubric, st.container(gap="xsmall"):
        for level, (name, description) in reversed(LEVELS.items()):
            # The key has the log in it, so that a double press cannot rate the next log unseen.
            st.button(
                name,
                f"rate-{level}-{whose}",
                on_click=rate,
                args=[level],
                shortcut=str(level),
                width="stretch",
            )
            markup.quiet(description)
        st.button("Pass over this one", on_click=visit["passed"].add, args=[whose], type="tertiary")
        markup.quiet("Ask yourself: " + " ".join(part.question for part in PARTS.values()))


def _last_rating(shown: StoredCourse, visit: dict[str, Any]) -> None:
    """Once the rating is given, the student may be named."""
    whose, level, estimate = visit["last"]
    course = shown.without_names
    key = course.students.key.get(whose[0])
    label = next(iter(shown.students.label[shown.students.key == key]), "that student")

    def take_back() -> None:
        course.correct.rate(whose[0], whose[1], None)
        visit.update(last=None, again=whose)

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        markup.notice(f"You gave {label} level {level}. The estimate was {estimate}.", "done")
        st.button("Take it back", on_click=take_back)
