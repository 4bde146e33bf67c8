"""Pre/post gains and marks."""

import math

import pandas as pd
import streamlit as st

from studytrail.engine.analyses.marks.gains import GroupGain, group_gain
from studytrail.engine.analyses.marks.tables import ASSESSMENTS, GAINS, MARKS
from studytrail.engine.text.spelling import number
from studytrail.engine.text.wording import counted
from studytrail.engine.viewing.course import CourseView

from ...ui import markup
from ...ui.markup import Figure
from ...ui.plot import plot
from .gain_charts import before_and_after

METHOD = """
**Gain** is the share of the room to improve that was made up: (after − before) / (full marks − before).
A loss is the share of the first score that was lost. Only students with both tests count.

Scores move without any teaching, so make little of one student's small change. Each range is a 95%
interval. The **gain of the means** uses the class's mean scores; the **mean of the gains** averages each student's.
**Effect size** is the mean change over the pooled standard deviation.
"""
_STATUS = {"missing": "No mark", "excused": "Excused", "ungraded": "Not marked yet"}


def gain_of(gains: pd.DataFrame) -> GroupGain:
    return group_gain(gains.pre.to_numpy(), gains.post.to_numpy())


def main_test(gains: pd.DataFrame) -> pd.DataFrame:
    """The rows of the test that most students took."""
    return gains[gains.test == gains.test.mode()[0]] if len(gains) else gains


def class_gains(course: CourseView, gains: pd.DataFrame) -> None:
    st.header("Before and after")
    if gains.empty:
        markup.empty(why_no_gain(course))
        return
    gains = _chosen_test(gains)
    gain = gain_of(gains)
    summary = f"{gains.test.iloc[0]}: {counted(gain.students, 'student')} took both tests. "
    summary += f"The mean went from {gain.pre:.0%} to {gain.post:.0%}"
    if not math.isnan(gain.change_low):
        summary += f", a change of {gain.change_low * 100:+.0f} to {gain.change_high * 100:+.0f} points (95% interval)"
    markup.quiet(f"{summary}.")
    plot(before_and_after(gains, course.students.label), "Each student's score before and after")
    markup.method_note(METHOD)


def student_gain(course: CourseView, student: str) -> None:
    st.subheader("Before and after")
    gains = course.table(GAINS)
    own = gains[gains.student == student]
    if own.empty:
        markup.empty("No gain: this student has not taken both tests." if len(gains) else why_no_gain(course))
        return
    row = _chosen_test(own).iloc[0]
    classmates = gains[gains.test == row.test]
    gain = gain_of(classmates)
    markup.figures(
        Figure("Before", f"{row.pre:.0%}", f"class mean {gain.pre:.0%}"),
        Figure("After", f"{row.post:.0%}", f"class mean {gain.post:.0%}"),
        Figure(
            "Gain",
            number(row.gain, "{:.0%}"),
            "full marks both times" if pd.isna(row.gain) else f"class mean {gain.mean_of_gains:.0%}",
        ),
    )
    markup.quiet(_against_noise(row))
    plot(
        before_and_after(classmates, course.students.label, student),
        "This student among the class, before and after",
    )
    markup.method_note(METHOD)


def student_marks(course: CourseView, student: str) -> None:
    st.subheader("Marks")
    assessments = course.table(ASSESSMENTS).set_index("assessment")
    if assessments.empty:
        markup.empty("Upload marks to see them here.")
        return
    marks = course.table(MARKS, student).set_index("assessment").reindex(assessments.index)
    rows = []
    for mark in marks.fillna({"status": "missing"}).itertuples():
        name = mark.Index
        own = _STATUS.get(mark.status) or _out_of(mark.score, mark.max_score)
        typical = _out_of(assessments["median"][name], assessments.max_score[name])
        rows.append((name, own, typical))
    st.html(markup.table(("Assessment", "This student", "Class median"), rows))


def _against_noise(gain: pd.Series) -> str:
    change = f"A change of {(gain.post - gain.pre) * 100:+.0f} points"
    if pd.isna(gain.noise):
        return f"{change}. There are too few students to say how much of that is chance."
    verdict = "more than" if abs(gain.post - gain.pre) > gain.noise else "within"
    return f"{change}, which is {verdict} the {gain.noise * 100:.0f} points that a score can move by chance."


def _out_of(score: float, maximum: float) -> str:
    return number(round(score, 2), "{:g}") + ("" if pd.isna(score) or pd.isna(maximum) else f" / {maximum:g}")


def _chosen_test(gains: pd.DataFrame) -> pd.DataFrame:
    tests = gains.test.value_counts().index.tolist()
    return gains if len(tests) == 1 else gains[gains.test == st.selectbox("Test", tests)]


def why_no_gain(course: CourseView) -> str:
    if course.table(ASSESSMENTS).phase.notna().any():
        return "No student here has a mark in both a pre-test and its post-test yet."
    return "Upload the scores of a pre-test and a post-test to see gains."
