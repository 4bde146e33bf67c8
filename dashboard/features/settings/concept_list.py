"""Editing the course's concept list."""

import streamlit as st

from studytrail.dashboard.ui import markup
from studytrail.dashboard.ui.stored import StoredCourse
from studytrail.engine.store import facts, overlays
from studytrail.engine.text.proposal import propose_concepts
from studytrail.engine.text.terms import Language


def concept_settings(course: StoredCourse) -> None:
    stored = shown = course.read(facts.concepts)
    note = "Concepts are looked for in searches, code and essays. Part synonyms with semicolons."
    if stored.empty:
        language = course.read(overlays.settings).language
        shown = course.kept(
            "proposal", lambda: propose_concepts(course.read(facts.resources), Language(language))
        )
        note += (
            " These are proposed from your resources: edit them, then save."
            if len(shown)
            else " Upload the resources' pages or documents, and a list will be proposed."
        )
    markup.quiet(note)
    columns = {
        name: st.column_config.TextColumn(name.capitalize(), required=name == "concept") for name in shown
    }
    edited = st.data_editor(shown, column_config=columns, num_rows="dynamic", hide_index=True, placeholder="")
    if st.button("Save concepts", disabled=edited.equals(stored)):
        course.correct.replace_list("concepts", edited.dropna(subset="concept"))
        st.rerun()
