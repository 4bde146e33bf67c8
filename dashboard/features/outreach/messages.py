"""A message to each student on the help list."""

import streamlit as st

from studytrail.engine.analyses.help.tables import SUPPORT
from studytrail.engine.analyses.recommending.tables import RECOMMENDATIONS
from studytrail.engine.exporting.messages import DEFAULT_TEMPLATE, PLACEHOLDERS, messages
from studytrail.engine.viewing.course import CourseView

from ...ui import markup
from .contact import change_since
from .reports import csv_button


def flagged_messages(course: CourseView) -> None:
    writing, results = st.columns(2, gap="large")
    with writing:
        template = _template(course)
        placeholders = ", ".join("{" + name + "}" for name in PLACEHOLDERS)
        markup.quiet(
            f"Filled in for each student: {placeholders}. Studytrail "
            "sends nothing: copy each message, or use a mail merge."
        )
        csv_button(course, "Download all for a mail merge", "messages")
    support = course.table(SUPPORT)
    flagged = support[support.flagged]
    with results:
        if flagged.empty:
            markup.empty("Nobody is on the help list, so there is nobody to write to.")
            return
        shown = markup.paged(flagged, 3)
        shown = shown.join(course.students[["name", "label", "email"]], on="student")
        suggestions = course.table(RECOMMENDATIONS)
        suggestions = suggestions[suggestions.student.isin(shown.student)]
        for row in messages(template, course.record.name, shown, suggestions).itertuples():
            addressee = f"{row.label} · {row.email}" if isinstance(row.email, str) else row.label
            markup.show('<h2 class="trail-subtitle">{}</h2>', addressee)
            st.code(row.message, language=None, wrap_lines=True)
            if change := change_since(course, row.student):
                markup.quiet(change)
            else:
                st.button(
                    "Mark as contacted",
                    key=f"contacted-{course.students.key[row.student]}",
                    on_click=course.correct.note_contact,
                    args=(row.student,),
                )


def _template(course: CourseView) -> str:
    """Saved as soon as it is left, wherever the click that leaves it goes. Emptied, it is the usual one."""
    stored = course.message_template() or DEFAULT_TEMPLATE
    # A new box whenever the text changes, be it here, elsewhere, or by hiding names.
    key = f"template-{course.record.key}-{hash(stored)}"

    def save() -> None:
        typed = st.session_state[key].strip()
        if (typed or DEFAULT_TEMPLATE) != stored:
            course.correct.set_message(typed)

    st.text_area(
        "Your message",
        stored,
        height=290,
        max_chars=5000,
        key=key,
        on_change=save,
        placeholder=DEFAULT_TEMPLATE,
    )
    return stored
