"""Noting that a student was contacted, and what has changed since."""

import pandas as pd
import streamlit as st

from studytrail.dashboard.ui import markup
from studytrail.dashboard.ui.stored import StoredCourse
from studytrail.engine.store import overlays
from studytrail.engine.text.wording import counted, day_in_words


def latest_contacts(course: StoredCourse) -> pd.DataFrame:
    return course.kept(
        "latest contacts",
        lambda: course.read(overlays.contacts).drop_duplicates("student", keep="last").set_index("student"),
    )


def change_since(course: StoredCourse, student: str) -> str:
    """Empty for a student who has not been contacted."""
    contacts, support = latest_contacts(course), course.table("support")
    if student not in contacts.index:
        return ""
    then, changes = contacts.loc[student], []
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


def student_contact(course: StoredCourse, student: str) -> None:
    st.subheader("Getting in touch")
    if change := change_since(course, student):
        latest = latest_contacts(course).loc[student]
        markup.notice(change, "done")
        # A note is for the teacher alone, whoever it names.
        if latest.note and not course.hides_names:
            markup.show('<p class="trail-prose">{}</p>', latest.note)
        st.button(
            "Take this note back",
            type="tertiary",
            on_click=course.correct.note_contact,
            args=(student, None, latest.day.date()),
        )
    with st.form(f"contact-{course.students.key[student]}", clear_on_submit=True, border=False):
        note = st.text_input("A note to yourself (optional)", max_chars=500)
        if st.form_submit_button("Mark as contacted"):
            course.correct.note_contact(student, note)
            st.rerun()
