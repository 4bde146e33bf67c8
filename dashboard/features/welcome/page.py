"""What an empty store opens on."""

import streamlit as st

from ...ui import markup, navigation


def draw() -> None:
    markup.title("Welcome to Studytrail", "See who is struggling, why, and what to give them next.")
    own, demo = st.columns(2, border=True)
    with own:
        st.subheader("Start with your own class")
        st.markdown(
            "One mark sheet or one activity log is enough for a first overview. Add the rest when you like."
        )
        if st.button("Upload files", type="primary"):
            navigation.go("upload")
    with demo:
        st.subheader("Or look round first")
        st.markdown(
            "A simulated programming course, with searches, code, quizzes and eye tracking for 40 students."
        )
        st.button("Open the demo", on_click=navigation.switch_course, args=[navigation.DEMO])
    markup.quiet(
        "Everything stays on the computer that runs Studytrail. It sends nothing, and fetches nothing."
    )
