"""Activity over time."""

import pandas as pd
import plotly.graph_objects as go

from ...ui.chart_style import AMBER, BLUE, GREEN, GREY, PINK, RED, Options, figure, literal

_WEEK_MS = 7 * 86_400_000
_HOVER = "Week of %{x|%-d %b %Y}: %{y:,}<extra>%{fullData.name}</extra>"
_LANES = {
    "Searches": (BLUE, "circle"),
    "Pages": (GREEN, "square"),
    "Code": (AMBER, "diamond"),
    "Marks": (PINK, "triangle-up"),
    "Gaze": (RED, "x"),
}


def by_week(values: pd.Series, unit: str, class_median: pd.Series | None = None) -> go.Figure:
    """`values` is indexed by each week's Monday."""
    bars = {"type": "bar", "width": _WEEK_MS * 0.8, "marker": {"color": BLUE}}
    traces = [_series(values, "" if class_median is None else "This student", _HOVER) | bars]
    if class_median is not None:
        line = {"type": "scatter", "mode": "lines+markers", "line": {"color": GREY, "dash": "dot"}}
        traces.append(_series(class_median, "Class median", _HOVER) | line)
    return figure(traces, 270, _weeks(values.index), {"title": unit, "rangemode": "tozero"})


def timeline(events: pd.DataFrame, zone: str) -> go.Figure:
    """`events` has lane, time and text. Dragging across it zooms in."""
    traces = []
    for lane, (colour, symbol) in _LANES.items():
        rows = events[events.lane == lane]
        if rows.empty:
            continue
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "x": _days(rows.time),
                "y": [lane] * len(rows),
                "text": literal(rows.text),
                "hovertemplate": "%{text}<extra></extra>",
                "marker": {"color": colour, "symbol": symbol, "size": 10, "opacity": 0.75},
            }
        )
    x = {"type": "date", "fixedrange": False, "title": f"Time ({zone})", "showgrid": True}
    y = {"type": "category", "range": [len(traces) - 0.5, -0.5]}
    return figure(traces, 80 + 34 * len(traces), x, y)


def _series(values: pd.Series, name: str, hover: str) -> Options:
    return {"x": _days(values.index), "y": values.tolist(), "name": name, "hovertemplate": hover}


def _days(times: pd.Index | pd.Series) -> list[str]:
    return times.to_numpy("M8[s]").astype(str).tolist()


def stacked_weeks(table: pd.DataFrame, colours: dict[str, str], unit: str) -> go.Figure:
    bars = [
        _series(table[name].round(1), name.capitalize(), _HOVER)
        | {"type": "bar", "width": _WEEK_MS * 0.8, "marker": {"color": colour}}
        for name, colour in colours.items()
        if name in table
    ]
    return figure(bars, 270, _weeks(table.index), {"title": unit}, barmode="stack")


def _weeks(mondays: pd.Index) -> Options:
    pattern = "%-d %b<br>%Y" if len(mondays) > 26 else "%-d %b"
    return {
        "type": "date",
        "title": "Week starting",
        "tickvals": _days(mondays[:: len(mondays) // 11 + 1]),
        "tickformat": pattern,
    }
