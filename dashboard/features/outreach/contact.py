"""Noting that a student was contacted, and what has changed since."""

import pandas as pd
import streamlit as st

from studytrail.engine.analyses.help.tables import SUPPORT
from studytrail.engine.text.wording import counted, day_in_words
from studytrail.engine.viewing.course import CourseView

from ...ui import markup


def latest_contacts(course: CourseView) -> pd.DataFrame:
    return course.kept(
        "latest contacts",
        lambda: course.contacts().drop_duplicates("student", keep="last").set_index("student"),
    )


def change_since(course: CourseView, student: str) -> str:
    """Empty for a student who has not been contacted."""
    contacts = latest_contacts(course)
    support = course.table(SUPPORT)
    if student not in contacts.index:
        return ""
    then = contacts.loc[student]
    changes = []
    for now in support[support.student == student].itertuples():
        if pd.notna(then.active_days) and now.active_days > then.active_days:
            changes.append(f"active on {counted(now.active_days - then.active_days, 'more day')}")
        if pd.notna(then.missed) and now.missed != then.missed:
            changes.append(f"missed work went from {then.missed:.0f} to {now.missed}")
        if pd.notna(then.average) and abs(now.average - then.average) >= 0.01:
            changes.append(f"marks went from {then.average:.0%} to {now.average:.0%}")
        if pd.notna(then.flagged) and then.flagged and not now.flagged:
            changes.append("no longer on the list")
    since = f"Since then: {'; '.join(changes)}." if changes else "The uploads show no change since."
    return f"Contacted on {day_in_words(then.day)}. {since}"


def student_contact(course: CourseView, student: str) -> None:
    st.subheader("Getting in touch")
    if change := change_since(course, student):
        markup.notice(change, "done")
        _notes(course, student)
    with st.form(f"contact-{course.students.key[student]}", clear_on_submit=True, border=False):
        note = st.text_input("A note to yourself (optional)", max_chars=500)
        if st.form_submit_button("Mark as contacted"):
            course.correct.note_contact(student, note)
            st.rerun()


def _notes(course: CourseView, student: str) -> None:
    contacts = course.contacts()
    for contact in contacts[contacts.student == student][::-1].itertuples():
        # A note is for the teacher alone, whoever it names.
        note = "" if course.hides_names else contact.note
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            markup.show('<p class="trail-prose"><b>{}</b> {}</p>', day_in_words(contact.day), note)
            st.button(
                "Take this note back",
                key=f"note-{contact.change}",
                type="tertiary",
                on_click=course.correct.take_back,
                args=[contact.change],
            )
