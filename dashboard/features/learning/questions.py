"""What moved, which questions look faulty, and what to reteach to whom."""

from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from studytrail.engine.analyses.marks.questions import FEWEST_STUDENTS, WEAK
from studytrail.engine.analyses.marks.tables import ASSESSMENTS, MASTERY, MOVES, QUESTIONS
from studytrail.engine.text.spelling import number
from studytrail.engine.text.wording import listed
from studytrail.engine.viewing.course import CourseView

from ...ui import markup, navigation
from ...ui.plot import plot
from ...ui.scope import Scope
from .class_gains import choose_test
from .concept_charts import before_to_after, mastery_map

_MOST_ROWS = 40
_MOST_NAMED = 8
_METHOD = f"""
**Right** is the mean share of a question's marks. **Discrimination** is its correlation with the rest of the test:
a good question is got right by those who do well overall. **Reliability** is Cronbach's alpha; under 0.7, make
little of one student's score. These need {FEWEST_STUDENTS} students, and are for the whole class.
"""


def questions(course: CourseView, _: Scope) -> None:
    every = course.table(QUESTIONS)
    if every.empty:
        markup.empty("Upload a quiz export with a mark for each question to see this.")
        return
    assessments = course.table(ASSESSMENTS).set_index("assessment")
    names = sorted(every.assessment.unique(), key=lambda name: assessments.phase[name] != "post")
    name = st.selectbox("Assessment", names, width=360)
    own = every[every.assessment == name]
    reliability = _reliability(assessments.alpha[name])
    markup.quiet(f"{(own.fault != '').sum()} of {len(own)} questions are worth a second look. {reliability}")
    moves = course.table(MOVES)
    moves = moves[(moves.kind == "question") & (moves.test == assessments.test[name])].set_index("subject")
    faulty_first = own.sort_values("fault", key=lambda faults: faults == "", kind="stable")
    rows = (_question_row(question, moves) for question in faulty_first.itertuples())
    st.html(
        markup.table(("Question", "Right", "Discrimination", "From before to after", "Worth a look"), rows)
    )
    _choose_concept(course, name, own["item"])
    markup.method_note(_METHOD)


def _reliability(alpha: float) -> str:
    if pd.isna(alpha):
        return "There are too few students or questions to tell its reliability."
    if alpha >= 0.8:
        verdict = "good"
    elif alpha >= 0.7:
        verdict = "fair"
    else:
        verdict = "too low to judge one student by"
    return f"Its reliability is {alpha:.2f}, which is {verdict}."


def _question_row(question: Any, moves: pd.DataFrame) -> tuple[str, ...]:
    return (
        Markup("{}<small>{}</small>").format(question.item, question.concept),
        f"{question.difficulty:.0%}",
        number(question.discrimination, "{:.2f}"),
        _moved(moves, question.item),
        question.fault,
    )


def _choose_concept(course: CourseView, assessment: str, items: pd.Series) -> None:
    form = st.form(f"concept-{assessment}", clear_on_submit=True, border=False)
    with form, st.container(horizontal=True, vertical_alignment="bottom"):
        item = st.selectbox("Say which concept a question tests", items, None, width=360)
        concept = st.text_input("Concept", width=240)
        is_sent = st.form_submit_button("Save")
    if is_sent and item:
        course.correct.set_question_concept(assessment, item, concept)
        st.rerun()
    elif is_sent:
        markup.notice("Choose the question first.", "attention")


def _moved(moves: pd.DataFrame, subject: str) -> str:
    if subject not in moves.index:
        return "–"
    move = moves.loc[subject]
    change = move.post - move.pre
    if pd.isna(move.margin):
        verdict = ""
    elif abs(change) <= move.margin:
        verdict = ": no clear change"
    elif change > 0:
        verdict = ": rose"
    else:
        verdict = ": fell"
    return f"{move.pre:.0%} → {move.post:.0%}{verdict}"


def concepts(course: CourseView, scope: Scope) -> None:
    mastery = scope.of(course.table(MASTERY))
    if mastery.empty:
        markup.empty(
            "Upload question marks with a concept column, or give questions their concepts in the Questions tab."
        )
        return
    shares = mastery.pivot_table("share", "student", "concept")
    weakest_students = shares.mean(axis=1).sort_values().index
    weakest_concepts = shares.mean().sort_values().index[:_MOST_ROWS]
    shares = shares.loc[weakest_students, weakest_concepts]
    st.subheader("What to reteach, and to whom")
    test = choose_test(course)
    moves = course.table(MOVES)
    moves = moves[(moves.kind == "concept") & (moves.test == test)].set_index("subject")
    rows = []
    for concept in shares.columns[:6]:
        weak = shares.index[shares[concept] < WEAK]
        whom = Markup("{}<small>{}</small>").format(
            len(weak), navigation.student_links(course, weak, _MOST_NAMED)
        )
        rows.append((concept, f"{shares[concept].mean():.0%}", _moved(moves, concept), whom))
    navigation.show_with_links(
        course,
        markup.table(("Weakest concepts", "Right", "Whole class, before to after", "Under half marks"), rows),
        "reteach",
    )
    if mastery.questions.median() < 3:
        markup.quiet(
            "Most cells rest on one or two questions, so read the columns and rows, not single cells."
        )
    place = st.container()
    shown = markup.paged(shares, _MOST_ROWS)
    with place:
        plot(
            mastery_map(shown.set_axis(course.students.label[shown.index])),
            "Each student's share of the marks in each concept",
        )
    if len(moves):
        st.subheader("What moved")
        change = moves.post - moves.pre
        unmoved = moves.index[change <= moves.margin]
        markup.quiet(
            f"No clear rise in: {listed(unmoved, 10)}." if len(unmoved) else "No concept stood still."
        )
        least_moved = moves.loc[change.sort_values().index[:_MOST_ROWS]]
        plot(before_to_after(least_moved, "Share of marks, whole class"), "Each concept before and after")
