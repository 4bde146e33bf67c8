"""How far the planning level can be trusted."""

from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from studytrail.engine.analyses.planning.ratings import FEWEST_RATED_STUDENTS
from studytrail.engine.analyses.planning.tables import PLANNING_AGREEMENT, PLANNING_CHECK, PLANNING_RATERS
from studytrail.engine.viewing.course import CourseView

from ...ui import markup

_METHODS = {
    "tree-lstm": "Model learnt from your ratings",
    "rubric": "Rubric",
    "commonest": "Always your commonest level",
}
_STRENGTHS = (
    (0.8, "very well"),
    (0.6, "well"),
    (0.4, "moderately"),
    (0.2, "only weakly"),
    (-1, "no better than chance"),
)
_METHOD = """
Your rated students are dealt into as many as ten groups. The model learns from all but one group and is tested on
that one, in turn, so it is never tested on a student it has seen. **Agreement** is quadratic weighted kappa: 1 is
perfect, 0 is chance, and being two levels off counts four times as much as being one off. The model takes over only
if it is ahead of both the rubric and chance in 95 of 100 resamples of your students.
"""


def strength(kappa: float) -> str:
    return next(words for least, words in _STRENGTHS if kappa >= least)


def how_checked(course: CourseView) -> str:
    check = course.table(PLANNING_CHECK).set_index("method")
    if check.empty:
        return "Not yet checked against your ratings."
    used = check.loc[_in_use(check)]
    return f"The estimate agrees {strength(used.kappa)} with your ratings of {used.students} students."


def trust(course: CourseView) -> None:
    check = course.table(PLANNING_CHECK).set_index("method")
    if check.empty:
        markup.empty(
            f"Not yet checked. Rate a log of each of {FEWEST_RATED_STUDENTS} students, and this shows how "
            "well the estimate agrees with you."
        )
    else:
        _check(course, check)
    raters = course.table(PLANNING_RATERS)
    if len(raters):
        st.subheader("How far the raters agree")
        rows = map(_raters_row, raters.itertuples())
        st.html(markup.table(("Raters", "Logs in common", "Same level", "Agreement"), rows))
    markup.method_note(_METHOD)


def _raters_row(pair: Any) -> tuple[object, ...]:
    agreement = f"{pair.kappa:.2f}: {strength(pair.kappa)}"
    return f"{pair.rater} and {pair.other}", pair.logs, f"{pair.same:.0%}", agreement


def _in_use(check: pd.DataFrame) -> str:
    return "tree-lstm" if check.took_over.any() else "rubric"


def _check(course: CourseView, check: pd.DataFrame) -> None:
    method = _in_use(check)
    cells = course.table(PLANNING_AGREEMENT)
    apart = (cells.teacher - cells.estimate).abs()
    total = cells.logs.groupby(cells.method).sum()
    same = cells.logs[apart == 0].groupby(cells.method).sum()
    near = cells.logs[apart <= 1].groupby(cells.method).sum()
    why = (
        "The model has taken over from the rubric."
        if method == "tree-lstm"
        else "The model is not clearly better, so the rubric is used."
    )
    markup.notice(
        f"{how_checked(course)} It gave your level for {same[method]} of {total[method]} logs, and was "
        f"within one for {near[method]}. {why}",
        "done" if check.kappa[method] >= 0.6 else "attention",
    )

    def method_row(name: str) -> tuple[str, ...]:
        return (
            f"{_METHODS[name]} (in use)" if name == method else _METHODS[name],
            f"{check.kappa[name]:.2f}",
            f"{check.macro_f1[name]:.2f}",
            f"{same[name] / total[name]:.0%}",
            f"{near[name] / total[name]:.0%}",
        )

    methods, table = st.columns([3, 2], gap="large")
    with methods:
        rows = map(method_row, check.index)
        st.html(markup.table(("Method", "Agreement", "Macro F1", "Same level", "Within one"), rows))
    with table:
        counts = cells[cells.method == method].pivot_table("logs", "teacher", "estimate", "sum")
        grid = (_grid_row(level, row) for level, row in counts.iterrows())
        headings = ("Estimate:", "1", "2", "3", "4", "5")
        markup.show('<div class="trail-grid">{}</div>', markup.table(headings, grid))


def _grid_row(level: int, counts: pd.Series) -> list[object]:
    """How often each level was estimated for the logs that the teacher gave `level`."""
    cells: list[object] = [f"You: {level}"]
    for estimate, count in counts.items():
        if estimate == level:
            cells.append(Markup("<b>{}</b>").format(count))
        else:
            cells.append(count or "·")
    return cells
