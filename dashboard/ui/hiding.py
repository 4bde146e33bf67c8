"""The Hide names switch. It belongs to the browser, so that no link, tab, reload or sign-in turns it off."""

import streamlit as st

from . import markup

_COOKIE = "studytrail_hidden"
_PARAMETER = "hidden"
# Apart from the widget's own state, which Streamlit drops on any run that does not draw it.
_STATE = "names_are_hidden"
_WIDGET = "hide_names"


def is_on() -> bool:
    if _STATE not in st.session_state:
        st.session_state[_STATE] = _PARAMETER in st.query_params or _COOKIE in st.context.cookies
    return st.session_state[_STATE]


def in_address() -> dict[str, str]:
    """What an address needs to open with the switch as it is, in any browser."""
    return {_PARAMETER: "1"} if is_on() else {}


def draw_switch() -> None:
    st.session_state[_WIDGET] = is_on()
    st.sidebar.toggle(
        "Hide names",
        key=_WIDGET,
        help="For projecting. It holds for every tab of this browser.",
        on_change=lambda: _turn(st.session_state[_WIDGET]),
    )
    if is_on() and _PARAMETER not in st.query_params:
        st.query_params.update(in_address())
    elif not is_on() and _PARAMETER in st.query_params:
        del st.query_params[_PARAMETER]
    keeper = st.components.v2.component("hiding", js=markup.asset("hiding.js"))
    with st.sidebar:
        keeper(data={"hidden": is_on(), "cookie": _COOKIE}, key="hiding", on_hide_change=lambda: _turn(True))


def _turn(on: bool) -> None:
    st.session_state[_STATE] = on
