import logging

import plotly.graph_objects as go
import pytest
import streamlit as st


@pytest.fixture(autouse=True)
def strict_pages(monkeypatch):
    """Fail on Streamlit's deprecation warnings, and check the properties that charts leave unchecked."""
    draw, warnings = st.plotly_chart, []
    monkeypatch.setattr(
        st, "plotly_chart", lambda figure, **options: draw(go.Figure(figure.to_dict()), **options)
    )
    monkeypatch.setattr(
        logging.getLogger("streamlit.deprecation_util"), "warning", lambda *said, **_: warnings.append(said)
    )
    yield
    assert warnings == []


@pytest.fixture(autouse=True)
def no_cookies(monkeypatch):
    """AppTest's stand-in for the browser would claim to have any cookie that it is asked for."""
    monkeypatch.setattr(type(st.context), "cookies", {})
