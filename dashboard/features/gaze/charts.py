"""Where the eyes went."""

import base64
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from studytrail.engine.analyses.gaze.geometry import HEAT_SHAPE, heat_of

from ...ui.chart_style import AMBER, BLUE, GREEN, GREY, Options, figure, literal

# One hue, from clear to solid, reads the same on a light page and a dark one.
_HEAT = [[0, "rgba(230,159,0,0)"], [0.35, "rgba(230,159,0,0.55)"], [1, "rgba(213,94,0,0.85)"]]
_LONGEST_PATH = 150
_MOST_OUTLINED = 40


class Scene(NamedTuple):
    """What was looked at: the screen's size, a picture with its own size, and areas. Any may be unknown."""

    screen: tuple[float, float] | None
    picture: tuple[bytes, int, int] | None
    areas: pd.DataFrame


def gaze_map(looks: pd.DataFrame, scene: Scene, *, as_path: bool = False) -> go.Figure:
    frame = _frame(looks, scene)
    left, top, right, bottom = frame
    plain = {"showgrid": False, "zeroline": False, "constrain": "domain", "showline": True, "mirror": True}
    x = plain | {"title": "Across (pixels)", "range": [left, right], "fixedrange": False}
    y = plain | {"title": "Down (pixels)", "range": [bottom, top], "scaleanchor": "x", "fixedrange": False}
    outlined = scene.areas[scene.areas.word.isna()].head(_MOST_OUTLINED)
    names = literal(outlined.aoi, 20)
    shapes = [_outline(area, name) for area, name in zip(outlined.itertuples(), names, strict=True)]
    # plotly offers to select only where there are points.
    anchor = {
        "type": "scatter",
        "mode": "markers",
        "x": [left],
        "y": [top],
        "marker": {"opacity": 0},
        "hoverinfo": "skip",
    }
    traces = [_path(looks) if as_path else _heat(looks, frame), anchor]
    return figure(traces, 420, x, y, shapes=shapes, images=_backdrop(scene, frame), dragmode="select")


def over_time(view: pd.Series) -> go.Figure:
    def line(values: np.ndarray, name: str, colour: str, dash: str) -> Options:
        return {
            "type": "scatter",
            "mode": "lines",
            "x": view.trace_seconds,
            "y": values,
            "name": name,
            "hovertemplate": "%{y:.0%} at %{x:.1f} s",
            "line": {"color": colour, "dash": dash},
        }

    traces = [line(view.steady_share, "Share of time looking steadily", BLUE, "solid")]
    if len(view.pupil_trace):
        traces.append(line(view.pupil_trace, "Pupil against its first second", AMBER, "dash"))
    y = {"title": "Per cent", "tickformat": ".0%", "zerolinecolor": GREY, "rangemode": "tozero"}
    return figure(traces, 420, {"title": "Seconds on this stimulus"}, y, showlegend=True)


def _outline(area: Any, name: str) -> Options:
    return {
        "type": "rect",
        "x0": area.x0,
        "y0": area.y0,
        "x1": area.x1,
        "y1": area.y1,
        "line": {"color": GREEN, "width": 1.5},
        "label": {"text": name, "textposition": "top right", "font": {"size": 10, "color": GREEN}},
    }


def _frame(looks: pd.DataFrame, scene: Scene) -> tuple[float, float, float, float]:
    if scene.screen:
        return 0, 0, *scene.screen
    if scene.picture:
        _, width, height = scene.picture
        return 0, 0, width, height
    # Where nearly all gaze fell: a blink throws a few looks far off the screen.
    (left, top), (right, bottom) = np.quantile(looks[["x", "y"]], [0.02, 0.98], axis=0)
    margin = max(right - left, bottom - top) * 0.12 or 1
    return left - margin, top - margin, right + margin, bottom + margin


def _backdrop(scene: Scene, frame: tuple[float, float, float, float]) -> list[Options]:
    """A picture smaller than the screen is centred, as stimulus software shows it; a larger one is fitted."""
    if scene.picture is None:
        return []
    content, width, height = scene.picture
    _, _, right, bottom = frame
    scale = min(1, right / width, bottom / height)
    image = {
        "source": f"data:image/jpeg;base64,{base64.b64encode(content).decode()}",
        "x": right / 2,
        "y": bottom / 2,
        "sizex": width * scale,
        "sizey": height * scale,
        "xanchor": "center",
        "yanchor": "middle",
        "xref": "x",
        "yref": "y",
        "layer": "below",
    }
    return [image]


def _heat(looks: pd.DataFrame, frame: tuple[float, float, float, float]) -> Options:
    left, top, right, bottom = frame
    rows, columns = HEAT_SHAPE
    width = (right - left) / columns
    height = (bottom - top) / rows
    return {
        "type": "heatmap",
        "z": (heat_of(looks, frame) * 100).astype(np.float32),
        "zsmooth": "best",
        "hoverinfo": "skip",
        "x0": left + width / 2,
        "dx": width,
        "y0": top + height / 2,
        "dy": height,
        "colorscale": _HEAT,
        "colorbar": {
            "title": {"text": "% of looking time in a cell", "side": "right"},
            "thickness": 10,
            "len": 0.7,
        },
    }


def _path(looks: pd.DataFrame) -> Options:
    shown = looks.head(_LONGEST_PATH)
    lasted = (shown.end_ms - shown.start_ms).to_numpy()
    return {
        "type": "scatter",
        "mode": "lines+markers+text",
        "x": shown.x.to_numpy(),
        "y": shown.y.to_numpy(),
        "customdata": lasted,
        "text": list(map(str, range(1, len(shown) + 1))),
        "textfont": {"size": 9, "color": "white"},
        "line": {"color": BLUE, "width": 1},
        "hovertemplate": "Look %{text}: %{customdata:.0f} ms<extra></extra>",
        "marker": {"color": BLUE, "opacity": 0.8, "size": np.clip(np.sqrt(lasted), 12, 34)},
    }
