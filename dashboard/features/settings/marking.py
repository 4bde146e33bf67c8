"""How marks are counted, and when assignments ran."""

import pandas as pd
import streamlit as st

from studytrail.dashboard.ui import markup
from studytrail.dashboard.ui.stored import StoredCourse
from studytrail.engine.model.options import ATTEMPT_RULES
from studytrail.engine.store import facts
from studytrail.engine.text.spelling import number


def marking_settings(course: StoredCourse) -> None:
    assessments = course.table("assessments").set_index("assessment")
    if assessments.empty:
        markup.empty("Upload marks to choose how they are counted.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Assessment", assessments.index, width=360)
        chosen = assessments.loc[name]
        rule = st.selectbox(
            "The attempt that counts",
            ATTEMPT_RULES,
            ATTEMPT_RULES.index(chosen.rule),
            key=f"rule-{name}",
            width=180,
        )
        stated = None if pd.isna(chosen.max_score) else float(chosen.max_score)
        maximum = st.number_input(
            "Out of", 0.01, value=stated, step=1.0, format="%g", key=f"maximum-{name}", width=150
        )
        if st.button("Save", disabled=(rule, maximum) == (chosen.rule, stated)):
            if rule != chosen.rule:
                course.correct.set_attempt_rule(name, rule)
            if maximum != stated:
                course.correct.set_maximum(name, maximum)
            st.rerun()
    rows = (
        (
            row.Index,
            number(row.max_score, "{:g}"),
            row.rule,
            f"{row.marked:,}",
            number(row.mean, "{:.2f}"),
            number(row.mean_of_attempts, "{:.2f}"),
        )
        for row in assessments.itertuples()
    )
    st.html(markup.table(("Assessment", "Out of", "Attempt", "Marks", "Mean", "Mean of all attempts"), rows))
    _pairs(course, assessments.index.tolist())


def _pairs(course: StoredCourse, names: list[str]) -> None:
    st.subheader("Before and after")
    for test, halves in course.table("pairs").groupby("test"):
        before, after = (
            ", ".join(halves.assessment[halves.phase == phase]) or "nothing yet" for phase in ("pre", "post")
        )
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            markup.show("<b>{}</b>: {} → {}", test, before, after)
            st.button("Unpair", f"unpair-{test}", on_click=course.correct.unpair, args=[test])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pre, post = (st.selectbox(label, names, None, width=280) for label in ("Before", "After"))
        name = st.text_input("Call the pair", width=220).strip() or f"{pre} to {post}"
        st.button(
            "Pair them",
            disabled=not (pre and post) or pre == post,
            on_click=course.correct.pair,
            args=[name, pre, post],
        )


def assignment_settings(course: StoredCourse) -> None:
    markup.quiet("Searches and visits that name no assignment belong to the latest one to have started.")
    stored = course.read(facts.assignments)
    dates = pd.DataFrame(
        {
            "assignment": stored.assignment,
            "start": course.local(stored, "start"),
            "end": course.local(stored, "end"),
        }
    )
    columns = {
        "assignment": st.column_config.TextColumn("Assignment", required=True),
        "start": st.column_config.DateColumn("First day", required=True),
        "end": st.column_config.DateColumn("Last day"),
    }
    edited = st.data_editor(
        dates, column_config=columns, num_rows="dynamic", hide_index=True, placeholder="", width=640
    )
    if st.button("Save dates", disabled=edited.equals(dates)):
        course.correct.replace_list("assignments", edited.dropna(subset=["assignment", "start"]))
        st.rerun()
