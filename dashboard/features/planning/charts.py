"""Planning levels."""

import pandas as pd
import plotly.graph_objects as go

from ...ui.chart_style import AMBER, BLUE, GREY, figure, literal


def level_course(logs: pd.DataFrame, class_median: pd.Series) -> go.Figure:
    """`logs` is indexed by assignment. A diamond is the teacher's own rating, and a bar the likely range."""
    steps = {
        "type": "scatter",
        "mode": "lines+markers",
        "x": list(range(len(logs))),
        "hovertemplate": "Level %{y}<extra></extra>",
    }
    own = {
        "y": logs.level.tolist(),
        "name": "This student (◆ your rating)",
        "line": {"color": BLUE},
        "marker": {
            "size": 12,
            "symbol": ["diamond" if basis == "teacher" else "circle" for basis in logs.basis],
        },
        "error_y": {
            "array": (logs.high - logs.level).tolist(),
            "arrayminus": (logs.level - logs.low).tolist(),
            "thickness": 1,
        },
    }
    typical = {"y": class_median.tolist(), "name": "Class median", "line": {"color": GREY, "dash": "dot"}}
    names = literal([name or "No assignment" for name in logs.index], 22)
    x = {
        "tickvals": steps["x"],
        "ticktext": [name.replace(" ", "<br>", 2) for name in names],
        "tickangle": 0 if len(logs) < 7 else -60,
        "zeroline": False,
    }
    return figure(
        [steps | own, steps | typical], 320, x, {"title": "Planning level", "range": [0.6, 5.4], "dtick": 1}
    )


def level_counts(levels: pd.Series, own: float | None = None) -> go.Figure:
    counts = levels.value_counts().reindex(range(1, 6), fill_value=0)
    others_colour = BLUE if own is None else GREY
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
        "marker": {"color": [AMBER if level == own else others_colour for level in counts.index]},
    }
    y = {"title": "Students", "range": [0, max(counts.max(), 4) * 1.25], "tickformat": "d"}
    return figure([bars], 290, {"title": "Planning level (5 is best)", "dtick": 1}, y)
