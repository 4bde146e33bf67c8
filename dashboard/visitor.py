"""Who is looking, and which courses they may open."""

import streamlit as st

from studytrail.dashboard import markup
from studytrail.dashboard.sign_in import sign_in
from studytrail.engine.errors import StudytrailError


def teacher() -> str | None:
    """The visitor's email address; None where there is no sign-in."""
    if sign_in() is None:
        return None
    email = st.user.get("email") if st.user.get("is_logged_in") else None
    if not isinstance(email, str) or str(st.user.get("email_verified")).lower() == "false":
        raise StudytrailError("Your sign-in gave no confirmed email address, so no course can be opened.")
    return email.lower()


def require_sign_in() -> None:
    """Draw nothing else for a visitor who has yet to sign in."""
    if sign_in() is None:
        return
    if not st.user.get("is_logged_in"):
        st.navigation([st.Page(lambda: None, title="Sign in")], position="hidden")
        markup.title("Studytrail", "Sign in to see your courses.")
        st.button("Sign in", type="primary", on_click=st.login)
        st.stop()
    st.sidebar.button("Sign out", type="tertiary", on_click=st.logout)


def may_start_courses() -> bool:
    settings = sign_in()
    return settings is None or teacher() in settings.may_start_courses
