"""Gains and planning levels."""

import pandas as pd
import plotly.graph_objects as go

from studytrail.dashboard.charts.style import AMBER, BLUE, GREY, Options, figure, literal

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


def level_counts(levels: pd.Series, own: float | None = None) -> go.Figure:
    counts = levels.value_counts().reindex(range(1, 6), fill_value=0)
    bars = {
        "type": "bar",
        "x": counts.index.tolist(),
        "y": counts.tolist(),
        "text": [
            f"{count}<br>this student" if level == own else str(count) for level, count in counts.items()
        ],
        "textposition": "outside",
        "cliponaxis": False,
        "hovertemplate": "Level %{x}: %{y} students<extra></extra>",
        "marker": {
            "color": [BLUE if own is None else AMBER if level == own else GREY for level in counts.index]
        },
    }
    y = {"title": "Students", "range": [0, max(counts.max(), 4) * 1.25], "tickformat": "d"}
    return figure([bars], 290, {"title": "Planning level (5 is best)", "dtick": 1}, y)
