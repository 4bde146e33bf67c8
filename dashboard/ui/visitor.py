"""Who is looking, and which courses they may open."""

import json
import logging
from functools import lru_cache

import streamlit as st

from studytrail.engine.errors import StudytrailError

from ..server import passes, watching
from ..server.sign_in import sign_in
from . import markup


def teacher() -> str | None:
    """The visitor's email address; None where there is no sign-in."""
    settings = sign_in()
    if settings is None:
        return None
    if not _is_signed_in():
        raise StudytrailError("You are signed out. Reload the page to sign in.")
    claims = st.user.to_dict()
    email = claims.get("email")
    if not isinstance(email, str) or "@" not in email:
        raise StudytrailError(
            "Your sign-in gave no email address, so no course can be opened. Ask whoever runs this "
            "server to have the sign-in provider send the email claim."
        )
    if not settings.trusts(claims):
        _, _, domain = email.rpartition("@")
        remedy = _remedy(str(claims.get("iss")), domain.lower())
        raise StudytrailError(
            f"Your sign-in does not confirm that {email} is yours, so no course can be opened. Verify "
            f"the address with your sign-in provider, or send this to whoever runs this server: {remedy}"
        )
    return email.lower()


def own_pass() -> str | None:
    """None where there is no sign-in, or no sign-in cookie."""
    return passes.pass_of(st.context.cookies) if sign_in() else None


def require_sign_in() -> None:
    """Draw nothing else for a visitor who has signed out since the page opened."""
    if sign_in() is None:
        return
    if not _is_signed_in():
        watching.stop_watching()
        markup.title("Studytrail", "You are signed out.")
        markup.show('<a href="/sign-in">Sign in</a>')
        st.stop()
    st.sidebar.button("Sign out", type="tertiary", on_click=_sign_out)


def watch_access(course_keys: set[str]) -> None:
    """Close this tab's page, without a click, when the visitor signs out or loses one of these courses."""
    email = teacher()
    pass_ = own_pass()
    if email and pass_:
        watching.watch(pass_, email, course_keys)


def may_start_courses() -> bool:
    settings = sign_in()
    return settings is None or teacher() in settings.may_start_courses


def _is_signed_in() -> bool:
    return bool(st.user.get("is_logged_in")) and passes.holds(own_pass())


def _sign_out() -> None:
    # Now, since the browser may never get to the address that deletes the cookie.
    passes.end(own_pass())
    st.logout()


@lru_cache(maxsize=100)
def _remedy(issuer: str, domain: str) -> str:
    """What the administrator can do. The cache keeps the log to one line for each issuer and domain."""
    remedy = (
        f"If only your institution can set addresses at this provider, add {json.dumps(issuer)} = "
        f"[{json.dumps(domain)}] under [trusted_issuers] in the sign-in file, and restart Studytrail."
    )
    logging.getLogger(__name__).warning("A sign-in was refused, as its address is not verified. %s", remedy)
    return remedy
