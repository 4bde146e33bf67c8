"""Putting a chart on a page."""

import plotly.graph_objects as go
import streamlit as st

PLOT_CONFIG = {"displayModeBar": False}


def plot(figure: go.Figure, description: str) -> None:
    """`description` is for those who cannot see it."""
    st.plotly_chart(figure, config=PLOT_CONFIG, alt=description)
