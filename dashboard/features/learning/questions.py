"""What moved, which questions look faulty, and what to reteach to whom."""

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

_MOST_ROWS, _MOST_NAMED = 40, 8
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
    own, alpha = every[every.assessment == name], assessments.alpha[name]
    reliability = (
        "There are too few students or questions to tell its reliability."
        if pd.isna(alpha)
        else (
            f"Its reliability is {alpha:.2f}, which is "
            f"{'good' if alpha >= 0.8 else 'fair' if alpha >= 0.7 else 'too low to judge one student by'}."
        )
    )
    markup.quiet(f"{(own.fault != '').sum()} of {len(own)} questions are worth a second look. {reliability}")
    moves = course.table(MOVES)
    moves = moves[(moves.kind == "question") & (moves.test == assessments.test[name])].set_index("subject")
    rows = (
        (
            Markup("{}<small>{}</small>").format(row.item, row.concept),
            *(
                f"{row.difficulty:.0%}",
                number(row.discrimination, "{:.2f}"),
                _moved(moves.loc[row.item]) if row.item in moves.index else "–",
                row.fault,
            ),
        )
        for row in own.sort_values("fault", key=lambda faults: faults == "", kind="stable").itertuples()
    )
    st.html(
        markup.table(("Question", "Right", "Discrimination", "From before to after", "Worth a look"), rows)
    )
    _choose_concept(course, name, own["item"])
    markup.method_note(_METHOD)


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


def _moved(move: pd.Series) -> str:
    change = move.post - move.pre
    verdict = (
        ""
        if pd.isna(move.margin)
        else ": no clear change"
        if abs(change) <= move.margin
        else ": rose"
        if change > 0
        else ": fell"
    )
    return f"{move.pre:.0%} → {move.post:.0%}{verdict}"


def concepts(course: CourseView, scope: Scope) -> None:
    mastery = scope.of(course.table(MASTERY))
    if mastery.empty:
        markup.empty(
            "Upload question marks with a concept column, or give questions their concepts in the Questions tab."
        )
        return
    shares = mastery.pivot_table("share", "student", "concept")
    shares = shares.loc[
        shares.mean(axis=1).sort_values().index, shares.mean().sort_values().index[:_MOST_ROWS]
    ]
    st.subheader("What to reteach, and to whom")
    test, moves = choose_test(course), course.table(MOVES)
    moves = moves[(moves.kind == "concept") & (moves.test == test)].set_index("subject")
    rows = []
    for concept in shares.columns[:6]:
        weak = shares.index[shares[concept] < WEAK]
        whom = Markup("{}<small>{}</small>").format(
            len(weak), navigation.student_links(course, weak, _MOST_NAMED)
        )
        rows.append(
            (
                concept,
                f"{shares[concept].mean():.0%}",
                _moved(moves.loc[concept]) if concept in moves.index else "–",
                whom,
            )
        )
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
        unmoved = moves.index[(moves.post - moves.pre) <= moves.margin]
        markup.quiet(
            f"No clear rise in: {listed(unmoved, 10)}." if len(unmoved) else "No concept stood still."
        )
        plot(
            before_to_after(
                moves.loc[(moves.post - moves.pre).sort_values().index[:_MOST_ROWS]],
                "Share of marks, whole class",
            ),
            "Each concept before and after",
        )
