"""Planning levels, and what each rests on."""

import pandas as pd
import streamlit as st
from markupsafe import Markup

from studytrail.dashboard import markup
from studytrail.dashboard.charts.learning import level_counts
from studytrail.dashboard.panels.plot import plot
from studytrail.dashboard.panels.scope import Scope
from studytrail.dashboard.stored import StoredCourse
from studytrail.engine.planning.rubric import FEWEST_CHANCES, FEWEST_SEARCHES, LEVELS, PARTS
from studytrail.engine.wording import counted

NO_SEARCHES = "Upload a log of web searches to see this."
BASES = {"rubric": "rubric estimate", "model": "learnt from your ratings", "teacher": "your rating"}
_METHOD = f"""
The **rubric estimate** is the mean of up to four shares, each counted from the student's searches. A share
with fewer than {FEWEST_CHANCES} chances is left out, so a course with no code is not marked down. With fewer than
{FEWEST_SEARCHES} searches there is no level.

If you rate some logs, a model (a Tree-LSTM over each log's density-peak tree) learns from them. It replaces the
rubric only if it agrees with you better on students it has not seen. Your own rating always stands.
"""


def levels_in(course: StoredCourse, scope: Scope) -> pd.DataFrame:
    planning = course.table("planning")
    return scope.of(planning[planning.overall]) if scope.assignment is None else scope.of_assignment(planning)


def class_planning(course: StoredCourse, levels: pd.DataFrame) -> None:
    st.header("Planning")
    if levels.level.isna().all():
        markup.empty(
            f"Nobody here has the {FEWEST_SEARCHES} searches that a level needs."
            if len(levels)
            else NO_SEARCHES
        )
        return
    bases = [f"{BASES[basis]} for {count}" for basis, count in levels.basis.value_counts().items()]
    too_few = [f"too few searches for {count}"] if (count := levels.level.isna().sum()) else []
    markup.quiet(f"{'; '.join(bases + too_few).capitalize()}. {_how_checked(course)}")
    plot(level_counts(levels.level), "How many students are at each planning level")
    markup.method_note(_METHOD)


def student_planning(course: StoredCourse, student: str) -> None:
    planning = course.table("planning")
    everyone, own = planning[planning.overall], planning[planning.student == student]
    if own.empty:
        markup.empty("This student has no searches." if len(planning) else NO_SEARCHES)
        return
    overall = own[own.overall].iloc[0]
    if pd.isna(overall.level):
        markup.empty(
            f"No level: it needs {FEWEST_SEARCHES} searches, and this student has {overall.searches}."
        )
        return
    name, description = LEVELS[int(overall.level)]
    st.subheader(f"Level {overall.level:.0f} of 5: {name.lower()}")
    checked = "" if overall.basis == "teacher" else _how_checked(course)
    markup.quiet(
        f"{description} Rests on: {BASES[overall.basis]}, "
        f"from {counted(overall.searches, 'search', 'searches')}. {checked}"
    )
    parts, chart = st.columns([3, 2], gap="large")
    with parts:
        st.html(_parts(overall, everyone))
    with chart:
        plot(level_counts(everyone.level, overall.level), "This student's level among the class's")
    logs = own[~own.overall]
    if len(logs) > 1:
        rows = [
            (
                log.assignment or "No assignment",
                log.searches,
                markup.number(log.level),
                BASES.get(log.basis, "too few searches"),
            )
            for log in logs.itertuples()
        ]
        st.html(markup.table(("Assignment", "Searches", "Level", "Rests on"), rows))
    markup.method_note(_METHOD)


def _parts(own: pd.Series, everyone: pd.DataFrame) -> Markup:
    rows = []
    for name, part in PARTS.items():
        met, chances = own[f"{name}_met"], own[f"{name}_chances"]
        enough = everyone[everyone[f"{name}_chances"] >= FEWEST_CHANCES]
        typical = markup.number((enough[f"{name}_met"] / enough[f"{name}_chances"]).median(), "{:.0%}")
        counts, share = "Too little in the log to tell", Markup("–")
        if chances >= FEWEST_CHANCES:
            counts = f"{met} of {chances} {part.counts}"
            share = Markup('{0:.0%}<span class="trail-meter"><i style="width:{0:.0%}"></i></span>').format(
                met / chances
            )
        rows.append((Markup("{}<small>{}</small>").format(part.question, counts), share, typical))
    return markup.table(("Question", "This student", "Class median"), rows)


def _how_checked(course: StoredCourse) -> str:
    check = course.table("planning_check").set_index("method")
    if check.empty:
        return "Not yet checked against your ratings."
    used = check.loc["tree-lstm" if check.took_over.any() else "rubric"]
    return f"Agreement with your ratings of {used.students} students is {used.kappa:.2f} (1 is perfect, 0 is chance)."
