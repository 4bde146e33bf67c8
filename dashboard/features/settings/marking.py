"""How marks are counted, and when assignments ran."""

from typing import Any

import pandas as pd
import streamlit as st

from studytrail.engine.analyses.marks.tables import ASSESSMENTS, PAIRS
from studytrail.engine.model.options import ATTEMPT_RULES
from studytrail.engine.text.spelling import number
from studytrail.engine.viewing.course import CourseView

from ...ui import markup
from ...ui.lists import edit_list


def marking_settings(course: CourseView) -> None:
    assessments = course.table(ASSESSMENTS).set_index("assessment")
    if assessments.empty:
        markup.empty("Upload marks to choose how they are counted.")
        return
    name = st.selectbox("Assessment", assessments.index, width=360)
    _rule_and_maximum(course, name, assessments.loc[name])
    rows = map(_assessment_row, assessments.itertuples())
    st.html(markup.table(("Assessment", "Out of", "Attempt", "Marks", "Mean", "Mean of all attempts"), rows))
    _pairs(course, assessments.index.tolist())


def _assessment_row(assessment: Any) -> tuple[str, ...]:
    return (
        assessment.Index,
        number(assessment.max_score, "{:g}"),
        assessment.rule,
        f"{assessment.marked:,}",
        number(assessment.mean, "{:.2f}"),
        number(assessment.mean_of_attempts, "{:.2f}"),
    )


def _rule_and_maximum(course: CourseView, name: str, assessment: pd.Series) -> None:
    """Results may lag behind the last change, so the teacher's own word comes first."""
    marking = course.own_marking().reindex([name]).iloc[0]
    rule_now = marking.rule if pd.notna(marking.rule) else assessment.rule
    stated = marking.maximum if pd.notna(marking.maximum) else assessment.max_score
    maximum_now = None if pd.isna(stated) else float(stated)
    form = st.form(f"marking-{name}-{rule_now}-{maximum_now}", border=False)
    with form, st.container(horizontal=True, vertical_alignment="bottom"):
        rule = st.selectbox(
            "The attempt that counts", ATTEMPT_RULES, ATTEMPT_RULES.index(rule_now), width=180
        )
        maximum = st.number_input("Out of", 0.01, value=maximum_now, step=1.0, format="%g", width=150)
        if st.form_submit_button("Save"):
            if rule != rule_now:
                course.correct.set_attempt_rule(name, rule)
            if maximum != maximum_now:
                course.correct.set_maximum(name, maximum)
            st.rerun()


def _pairs(course: CourseView, names: list[str]) -> None:
    st.subheader("Before and after")
    for test, halves in course.table(PAIRS).groupby("test"):
        before = ", ".join(halves.assessment[halves.phase == "pre"]) or "nothing yet"
        after = ", ".join(halves.assessment[halves.phase == "post"]) or "nothing yet"
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            markup.show("<b>{}</b>: {} → {}", test, before, after)
            st.button("Unpair", f"unpair-{test}", on_click=course.correct.unpair, args=[test])
    form = st.form("pair", clear_on_submit=True, border=False)
    with form, st.container(horizontal=True, vertical_alignment="bottom"):
        pre = st.selectbox("Before", names, None, width=280)
        post = st.selectbox("After", names, None, width=280)
        name = st.text_input("Call the pair", width=220).strip()
        is_sent = st.form_submit_button("Pair them")
    if is_sent and pre and post and pre != post:
        course.correct.pair(name or f"{pre} to {post}", pre, post)
        st.rerun()
    elif is_sent:
        markup.notice("Choose two different assessments.", "attention")


def assignment_settings(course: CourseView) -> None:
    markup.quiet("Searches and visits that name no assignment belong to the latest one to have started.")
    stored = course.assignments()
    dates = pd.DataFrame(
        {
            "assignment": stored.assignment,
            "start": course.local(stored, "start"),
            "end": course.local(stored, "end"),
        }
    )
    columns = {
        "assignment": st.column_config.TextColumn("Assignment"),
        "start": st.column_config.DateColumn("First day"),
        "end": st.column_config.DateColumn("Last day"),
    }
    edit_list(course, "assignments", dates, columns, "Save dates", width=640)
