"""Every change that the course's teachers have made, and taking one back."""

import pandas as pd
import streamlit as st

from studytrail.engine.text.spelling import moment
from studytrail.engine.text.wording import shortened
from studytrail.engine.viewing.course import CourseView

from ...ui import confirmations, markup, navigation

_PER_PAGE = 12
_LONGEST = 400


def change_list(course: CourseView) -> None:
    # Notes are for the teacher alone, whoever they name.
    if navigation.names_are_needed(course):
        return
    changes = course.changes()
    if changes.empty:
        markup.empty("Your corrections, notes and settings will be listed here, and any can be taken back.")
        return
    words = st.text_input("Find a change", placeholder="A student, or any word", width=360).strip()
    is_wanted = (
        (changes.about + " " + changes.what).str.casefold().str.contains(words.casefold(), regex=False)
    )
    if not is_wanted.any():
        markup.empty("No change has those words.")
        return
    rows = st.container(gap="xsmall")
    shown = markup.paged(changes[is_wanted], _PER_PAGE)
    with rows:
        for change in shown.itertuples():
            _row(course, change)


def _row(course: CourseView, change: pd.Series) -> None:
    def take_back() -> None:
        course.correct.take_back(change.change)
        confirmations.confirm(course, f"Taken back: {shortened(change.what, _LONGEST)}")

    # A command has no sign-in, and format 1 did not keep who decided.
    unsigned = "You" if course.visitor is None else "By command, or not recorded"
    who = change.made_by if isinstance(change.made_by, str) else unsigned
    with st.container(border=True, horizontal=True, vertical_alignment="center", wrap=False):
        markup.show(
            '<b>{}</b> {}<p class="trail-quiet">{} · {}</p>',
            shortened(change.about, _LONGEST),
            shortened(change.what, _LONGEST),
            moment(change.made_at),
            who,
        )
        st.button("Take back", key=f"take-back-{change.change}", on_click=take_back)
