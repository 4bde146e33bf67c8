"""Gains."""

import pandas as pd
import plotly.graph_objects as go

from ...ui.chart_style import AMBER, BLUE, GREY, Options, figure, literal

_PERCENT = {"range": [-0.04, 1.04], "tickformat": ".0%", "dtick": 0.25, "zeroline": False, "showgrid": True}


def before_and_after(gains: pd.DataFrame, labels: pd.Series, student: str | None = None) -> go.Figure:
    """A point for each student; one above the diagonal has gained."""

    def points(rows: pd.DataFrame, name: str, marker: Options) -> Options:
        return {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "x": rows.pre.tolist(),
            "y": rows.post.tolist(),
            "text": literal(labels[rows.student].tolist()),
            "hovertemplate": "%{text}: %{x:.0%} before, %{y:.0%} after<extra></extra>",
            "marker": marker,
        }

    traces = [points(gains, "Class", {"color": GREY if student else BLUE, "size": 9, "opacity": 0.55})]
    if student:
        own = gains[gains.student == student]
        traces.append(points(own, "This student", {"color": AMBER, "size": 15, "symbol": "diamond"}))
    diagonal = {
        "type": "line",
        "x0": 0,
        "y0": 0,
        "x1": 1,
        "y1": 1,
        "line": {"color": GREY, "dash": "dot", "width": 1},
    }
    return figure(
        traces,
        290,
        _PERCENT | {"title": "Before (share of full marks)"},
        _PERCENT | {"title": "After (share of full marks)"},
        shapes=[diagonal],
        annotations=[{"x": 0.9, "y": 0.78, "text": "no change", "showarrow": False}],
    )
