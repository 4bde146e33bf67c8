"""Editing the course's concept list."""

import streamlit as st

from studytrail.engine.text.proposal import propose_concepts
from studytrail.engine.text.terms import Language
from studytrail.engine.viewing.course import CourseView

from ...ui import markup
from ...ui.lists import edit_list


def concept_settings(course: CourseView) -> None:
    shown = course.concepts()
    note = "Concepts are looked for in searches, code and essays. Part synonyms with semicolons."
    if shown.empty:
        language = course.settings().language
        shown = course.kept("proposal", lambda: propose_concepts(course.resources(), Language(language)))
        note += (
            " These are proposed from your resources: edit them, then save."
            if len(shown)
            else " Upload the resources' pages or documents, and a list will be proposed."
        )
    markup.quiet(note)
    columns = {name: st.column_config.TextColumn(name.capitalize()) for name in shown}
    edit_list(course, "concepts", shown, columns, "Save concepts")
