"""A course's uploads, and taking one out again."""

import streamlit as st

from studytrail.engine import importing
from studytrail.engine.text.wording import day_in_words
from studytrail.engine.viewing.course import CourseView

from ...ui import markup, stored


def upload_history(course: CourseView) -> None:
    history = course.uploads()[::-1]
    if history.empty:
        return
    st.header("Already in this course")
    rows = (
        (row.file, row.layout, f"{row.kept:,}", f"{row.rejected:,}", day_in_words(row.imported_at))
        for row in history.itertuples()
    )
    with st.container(height=360 if len(history) > 10 else "content", border=False):
        st.html(markup.table(("File", "Read as", "Rows kept", "Rows left out", "Uploaded"), rows))
    labels = {row.upload: f"{row.file} (upload {row.upload})" for row in history.itertuples()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox(
            "Uploaded the wrong file?", labels, None, labels.__getitem__, placeholder="Choose it", width=420
        )
        if st.button("Undo this upload", disabled=chosen is None):
            [name] = importing.undo(course.store, course.record.name, chosen, course.visitor)
            st.session_state["undone"] = name
            stored.forget()
            st.rerun()
