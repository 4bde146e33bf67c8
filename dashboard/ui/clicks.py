"""What holds for every button and download: a double click counts once, and typed text gets there first."""

import streamlit as st

from . import markup


def guard_clicks() -> None:
    with st.sidebar:
        st.components.v2.component("clicks", js=markup.asset("clicks.js"))(key="clicks")
