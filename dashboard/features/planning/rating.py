"""Rating one log at a time. The estimate stays hidden until the rating is given."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import streamlit as st

from studytrail.engine.analyses.planning.ratings import most_informative
from studytrail.engine.analyses.planning.rubric import LEVELS, PARTS, as_level
from studytrail.engine.analyses.planning.tables import PLANNING
from studytrail.engine.model.corrections import OWN_RATER
from studytrail.engine.text.wording import counted
from studytrail.engine.viewing.course import CourseView

from ...ui import markup
from ..searches.log import Log
from ..searches.task_tree import tree_and_details
from .level_panels import NO_SEARCHES

_MOST_OFFERED = 1000
_CHANGING = "changing_rating"

# A student's code and an assignment.
_LogKey = tuple[str, str]


@dataclass(frozen=True)
class _GivenRating:
    student: str
    assignment: str
    level: int
    estimate: int
    replaced: int | None


@dataclass
class _Sitting:
    """What the teacher has done since opening the dashboard."""

    passed_over: set[_LogKey] = field(default_factory=set)
    last_rating: _GivenRating | None = None
    taken_back: _LogKey | None = None


def rate_logs(shown: CourseView) -> None:
    course = shown.without_names
    levels = course.table(PLANNING)
    ratings = course.ratings()
    sitting: _Sitting = st.session_state.setdefault(f"rating-{course.record.key}", _Sitting())
    if levels.empty:
        markup.empty(NO_SEARCHES)
        return
    if sitting.last_rating:
        _last_rating(shown, sitting, sitting.last_rating)
    chosen = _rated_log(shown, levels, ratings) or _next_log(levels, ratings, sitting)
    if chosen is None:
        markup.empty("No log is left to rate. A log needs five searches.")
        return
    whose = (chosen.student, chosen.assignment)

    def rate(level: int) -> None:
        course.correct.rate(chosen.student, chosen.assignment, level)
        estimate = int(as_level(chosen.estimate))
        is_this_log = (ratings.student == chosen.student) & (ratings.assignment == chosen.assignment)
        replaced = next(iter(ratings.level[is_this_log & (ratings.rater == OWN_RATER)]), None)
        sitting.last_rating = _GivenRating(chosen.student, chosen.assignment, level, estimate, replaced)
        st.session_state[_CHANGING] = None

    def pass_over() -> None:
        sitting.passed_over.add(whose)
        st.session_state[_CHANGING] = None

    log, rubric = st.columns([3, 1], gap="medium")
    with log:
        markup.quiet(
            f"{counted(len(ratings), 'rating')} so far, of "
            f"{counted(ratings.student.nunique(), 'student')}. The name is hidden, to keep the rating fair."
        )
        tree_and_details(course, Log.of(course, chosen.student, chosen.assignment), correctable=False)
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
        st.button("Pass over this one", on_click=pass_over, type="tertiary")
        markup.quiet("Ask yourself: " + " ".join(part.question for part in PARTS.values()))


def _next_log(levels: pd.DataFrame, ratings: pd.DataFrame, sitting: _Sitting) -> Any:
    """A rating that was taken back is asked for again at once."""
    waiting = most_informative(levels, ratings, sitting.passed_over).head(_MOST_OFFERED)
    for log in waiting.itertuples():
        if (log.student, log.assignment) == sitting.taken_back:
            return log
    return next(waiting.itertuples(), None)


def _rated_log(shown: CourseView, levels: pd.DataFrame, ratings: pd.DataFrame) -> Any:
    """The log whose rating the teacher has chosen to change, if any."""
    own = ratings.loc[ratings.rater == OWN_RATER, ["student", "assignment", "level"]]
    logs = levels[~levels.overall & levels.estimate.notna()].drop(columns="level").merge(own)
    if logs.empty:
        return None
    by_name = {(log.student, log.assignment): log for log in logs.itertuples()}

    def described(whose: _LogKey) -> str:
        student, assignment = whose
        parts = (_label(shown, student), assignment, f"level {by_name[whose].level}")
        return " · ".join(filter(None, parts))

    chosen = st.selectbox(
        "Change a rating that you gave",
        by_name,
        None,
        described,
        key=_CHANGING,
        placeholder="Choose it",
        width=420,
    )
    return by_name.get(chosen) if chosen else None


def _label(shown: CourseView, code: str) -> str:
    """Once a rating is given, its student may be named."""
    key = shown.without_names.students.key.get(code)
    return next(iter(shown.students.label[shown.students.key == key]), "that student")


def _last_rating(shown: CourseView, sitting: _Sitting, rating: _GivenRating) -> None:
    course = shown.without_names

    def take_back() -> None:
        course.correct.rate(rating.student, rating.assignment, rating.replaced)
        sitting.last_rating = None
        sitting.taken_back = (rating.student, rating.assignment)

    name = _label(shown, rating.student)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        markup.notice(f"You gave {name} level {rating.level}. The estimate was {rating.estimate}.", "done")
        st.button("Take it back", on_click=take_back)
