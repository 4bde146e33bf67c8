"""Where the eyes went."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from studytrail.dashboard.charts.style import BLUE, GREY, figure
from studytrail.engine.gaze.grid import HEAT_SHAPE

# One hue, from clear to solid, reads the same on a light page and a dark one.
_HEAT = [[0, "rgba(230,159,0,0)"], [0.35, "rgba(230,159,0,0.65)"], [1, "rgba(213,94,0,1)"]]


def heat_map(view: pd.Series, fixations: pd.DataFrame) -> go.Figure:
    rows, columns = HEAT_SHAPE
    width, height = (view.x_to - view.x_from) / columns, (view.y_to - view.y_from) / rows
    heat = {
        "type": "heatmap",
        "z": np.reshape(view.heat, HEAT_SHAPE) * 100,
        **{"x0": view.x_from + width / 2, "dx": width, "y0": view.y_from + height / 2, "dy": height},
        "zsmooth": "best",
        "colorscale": _HEAT,
        "colorbar": {"title": {"text": "% of gaze in a cell", "side": "right"}, "thickness": 10},
        "hoverinfo": "skip",
    }
    lasted = (fixations.end_ms - fixations.start_ms).to_numpy()
    points = {
        "type": "scatter",
        "mode": "markers",
        "x": fixations.x.to_numpy(),
        "y": fixations.y.to_numpy(),
        "customdata": lasted,
        "hovertemplate": "Fixation of %{customdata:.0f} ms<extra></extra>",
        "marker": {
            "symbol": "circle-open",
            "color": BLUE,
            "line": {"width": 1.2},
            "size": np.clip(np.sqrt(lasted) / 2, 3, 22),
        },
    }
    frame = {"showgrid": False, "zeroline": False, "constrain": "domain", "showline": True, "mirror": True}
    x = frame | {"title": "Across (pixels)", "range": [view.x_from, view.x_to]}
    y = frame | {"title": "Down (pixels)", "range": [view.y_to, view.y_from], "scaleanchor": "x"}
    return figure([heat, points], 380, x, y)


def pupil_course(view: pd.Series) -> go.Figure:
    line = {
        "type": "scatter",
        "mode": "lines",
        "x": view.pupil_seconds,
        "y": view.pupil_change,
        "line": {"color": BLUE},
        "hovertemplate": "%{y:+.1%} at %{x:.1f} s<extra></extra>",
    }
    y = {"title": "Pupil size against the first second", "tickformat": "+.0%", "zerolinecolor": GREY}
    return figure([line], 380, {"title": "Seconds into the recording"}, y)
