"""What a student could read next, the teacher's say in it, and how well the lists have done."""

import streamlit as st

from studytrail.engine.analyses.recommending.catalogue import FEWEST_STUDENTS_FOR_A_PAGE, pinnable
from studytrail.engine.analyses.recommending.replay import FEWEST_STUDENTS
from studytrail.engine.analyses.recommending.tables import RECOMMENDATIONS, REPLAY
from studytrail.engine.analyses.resources.tables import LIBRARY
from studytrail.engine.text.spelling import link
from studytrail.engine.text.wording import shortened
from studytrail.engine.viewing.course import CourseView

from ...ui import markup

_MOST_OFFERED = 3000
_METHOD = f"""
Your pins come first. Then come up to four resources for what this student needs: concepts on which they scored
half or less, search tasks left unfinished, and pages that ended the same search for others. The rest are what
classmates with similar reading, above all those doing well, opened next. What is not on your list is offered only
once {FEWEST_STUDENTS_FOR_A_PAGE} students have used it, and nothing that names a student ever is.
For a student who needs help, the first three are put in
teaching order. This predicts what a student will open, not what they will learn from it.
"""


def read_next(course: CourseView, student: str) -> None:
    st.subheader("What to read next")
    own = course.table(RECOMMENDATIONS, student)
    if course.students.has_left[student]:
        markup.empty("This student has left the course.")
        return
    if own.empty:
        markup.empty("Nothing to suggest yet. Upload a resource list, or a log of what the class has opened.")
    else:
        if own.step.max() > 1:
            steps = own["rank"][own.step.notna()]
            markup.quiet(f"A short path: take steps {steps.min()} to {steps.max()} in order.")
        items = ((link(shortened(item.title, 80), item.url), item.reason) for item in own.itertuples())
        markup.show('<ol class="trail-reading">{}</ol>', markup.each("<li>{}<small>{}</small></li>", items))
        markup.method_note(_METHOD)
    choosing = st.expander("Pin or block for this student", type="compact", on_change="rerun")
    if choosing.open:
        with choosing:
            _choose(course, student)


def class_reading(course: CourseView) -> None:
    st.subheader("Pin or block for the whole class")
    _choose(course, None)
    st.subheader("How well would the lists have done?")
    replay = course.table(REPLAY)
    if replay.empty:
        markup.empty(
            f"A replay needs over two weeks of activity, with {FEWEST_STUDENTS} students opening "
            "something new to them in the last two."
        )
        return
    markup.quiet(
        "Lists were made from what was known two weeks before the end of the data, and checked against "
        f"what {replay.students[0]:,} students then opened. Order is scored from 0 to 1 (nDCG)."
    )
    rows = ((row.method, f"{row.found:.0%}", f"{row.ndcg:.2f}") for row in replay.itertuples())
    st.html(markup.table(("List", "Students who opened something on it", "Order"), rows))
    markup.quiet(
        "Only what somebody had opened by then counts. The class's use cannot point to new material, so pin that."
    )


def _choose(course: CourseView, student: str | None) -> None:
    titles = pinnable(course.table(LIBRARY)).head(_MOST_OFFERED).set_index("resource").title.to_dict()
    choices = course.resource_choices()
    choices = choices[choices.student.isna() if student is None else choices.student == student]
    student_key = course.students.key[student] if student else None
    for choice, label in (("pin", "Always recommend"), ("block", "Never recommend")):
        stored = [resource for resource in choices.resource[choices.choice == choice] if resource in titles]
        key = f"{choice}-{course.record.key}-{course.record.revision}-{student_key}"
        chosen = st.multiselect(
            label,
            titles,
            stored,
            lambda resource: shortened(titles[resource], 80),
            key=key,
            placeholder="Choose resources",
        )
        for resource in set(chosen) ^ set(stored):
            course.correct.choose_resource(resource, choice if resource in chosen else None, student)
        if set(chosen) != set(stored):
            st.rerun()
