"""A test's gain for the class and for each section, and who is missing from it."""

import math

import pandas as pd
import streamlit as st
from markupsafe import Markup

from studytrail.engine.analyses.marks.tables import GAINS, MARKS, PAIRS
from studytrail.engine.text import spelling
from studytrail.engine.text.wording import listed
from studytrail.engine.viewing.course import CourseView

from ...ui import markup
from ...ui.plot import plot
from ...ui.scope import Scope
from .gain_charts import before_and_after
from .gains import METHOD, gain_of, why_no_gain

_HEADINGS = (
    "",
    "Took both",
    "Before",
    "After",
    "Gain of the means",
    "Mean of the gains",
    "Effect size",
    "Paired t-test",
)


def choose_test(course: CourseView) -> str | None:
    tests = course.table(PAIRS).test.unique().tolist()
    if len(tests) > 1:
        return st.selectbox(
            "Test", tests, key=f"test-{course.record.key}", width=300, persist_state="session"
        )
    return next(iter(tests), None)


def gains_in_full(course: CourseView, scope: Scope) -> None:
    test = choose_test(course)
    every = scope.of(course.table(GAINS))
    gains = every[every.test == test]
    if gains.empty:
        markup.empty(f"{why_no_gain(course)} Any two assessments can be paired in Course settings.")
        return
    sections = dict(iter(gains.groupby(course.students.section[gains.student].to_numpy())))
    groups = {scope.section or "Whole class": gains}
    if len(sections) > 1:
        groups |= sections
    st.html(markup.table(_HEADINGS, (_row(name, rows) for name, rows in groups.items())))
    chart, notes = st.columns(2, gap="large")
    with chart:
        plot(before_and_after(gains, course.students.label), "Each student's score before and after")
    with notes:
        markup.lines([*_against_noise(gains), *_missing(course, scope, str(test))])
    markup.method_note(METHOD)


def _row(name: str, rows: pd.DataFrame) -> tuple[object, ...]:
    gain = gain_of(rows)
    flat = "needs two students" if gain.students < 2 else "the scores do not vary"
    return (
        name,
        gain.students,
        f"{gain.pre:.0%}",
        f"{gain.post:.0%}",
        _with_interval(gain.gain_of_means, gain.gain_of_means_margin, "{:.0%}", "all had full marks before"),
        _with_interval(
            gain.mean_of_gains, gain.mean_of_gains_margin, "{:.0%}", "all had full marks both times"
        ),
        _with_interval(gain.effect_size, gain.effect_size_margin, "{:.2f}", flat),
        _t_test(gain.p, flat if gain.students < 2 else "all changed alike"),
    )


def _t_test(p: float, why_not: str) -> str:
    if math.isnan(p):
        return _with_interval(math.nan, 0, "", why_not)
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def _with_interval(value: float, margin: float, pattern: str, why_not: str) -> Markup:
    if math.isnan(value):
        under = why_not
    elif math.isnan(margin):
        under = ""
    else:
        under = f"{pattern.format(value - margin)} to {pattern.format(value + margin)}"
    return Markup("{}<small>{}</small>").format(spelling.number(value, pattern), under)


def _against_noise(gains: pd.DataFrame) -> list[str]:
    noise = gains.noise.iloc[0]
    change = gains.post - gains.pre
    if pd.isna(noise):
        return ["There are too few students to say how much of one student's change is chance."]
    return [
        f"One student's score can move by {noise * 100:.0f} points by chance. {(change > noise).sum()} "
        "rose by more than that, "
        f"{(change < -noise).sum()} fell by more, and {(change.abs() <= noise).sum()} stayed within it."
    ]


def _missing(course: CourseView, scope: Scope, test: str) -> list[str]:
    pairs = course.table(PAIRS)
    marks = course.table(MARKS)
    lines = []
    for phase in ("pre", "post"):
        halves = pairs.assessment[(pairs.test == test) & (pairs.phase == phase)]
        absent = scope.students.difference(marks.student[marks.assessment.isin(halves) & marks.score.notna()])
        if len(absent):
            lines.append(
                f"No mark in the {phase}-test ({len(absent)}): "
                f"{listed(course.students.label[absent].sort_values(), 15)}."
            )
    return lines
