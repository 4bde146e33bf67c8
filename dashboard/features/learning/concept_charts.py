"""Questions, concepts and words."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ...ui.chart_style import AMBER, BLUE, GREEN, GREY, PINK, RED, Options, figure, literal

ORIGIN_COLOURS = {"text": BLUE, "video": AMBER, "both": GREEN, "unknown": GREY}
FORMAT_COLOURS = {"text": BLUE, "video": AMBER, "image": PINK}


def _rows(labels: pd.Index | pd.Series) -> dict[str, object]:
    return {
        "tickvals": list(range(len(labels))),
        "ticktext": literal(labels, 40),
        "range": [len(labels) - 0.5, -0.5],
        "zeroline": False,
    }


def before_to_after(shares: pd.DataFrame, unit: str) -> go.Figure:
    """A line from `pre` to `post` for each row."""
    rows = list(range(len(shares)))
    path = {
        "type": "scatter",
        "mode": "lines",
        "line": {"color": GREY, "width": 2},
        "hoverinfo": "skip",
        "showlegend": False,
        "x": [value for pair in zip(shares.pre, shares.post, strict=True) for value in (*pair, None)],
        "y": [value for row in rows for value in (row, row, None)],
    }

    def ends(values: pd.Series, name: str, marker: Options) -> Options:
        return {
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "x": values.tolist(),
            "y": rows,
            "marker": marker,
            "hovertemplate": "%{x:.0%}",
        }

    before = ends(shares.pre, "Before", {"color": GREY, "size": 10, "symbol": "square"})
    after = ends(shares.post, "After", {"color": BLUE, "size": 12})
    return figure(
        [path, before, after],
        100 + 23 * len(rows),
        {"title": unit, "range": [-0.03, 1.03], "tickformat": ".0%"},
        _rows(shares.index),
    )


def mastery_map(shares: pd.DataFrame) -> go.Figure:
    """Students down the side, concepts along the top."""
    students = np.array(literal(shares.index, 40), object)
    concepts = np.array(literal(shares.columns, 40), object)
    cells = {
        "type": "heatmap",
        "z": shares.to_numpy(float),
        "text": np.add.outer(students + ", ", concepts).tolist(),
        "hovertemplate": "%{text}: %{z:.0%}<extra></extra>",
        "zmin": 0,
        "zmax": 1,
        "xgap": 2,
        "ygap": 2,
        "colorscale": [[0, RED], [0.5, "#e8e2d6"], [1, BLUE]],
        "colorbar": {
            "title": {"text": "Share of marks", "side": "right"},
            "tickformat": ".0%",
            "thickness": 10,
            "len": 200,
            "lenmode": "pixels",
        },
    }
    x = {
        "tickvals": list(range(len(shares.columns))),
        "ticktext": literal(shares.columns, 22),
        "side": "top",
        "tickangle": -40,
        "showgrid": False,
        "zeroline": False,
    }
    y = _rows(shares.index) | {"showgrid": False}
    return figure([cells], 140 + 19 * len(shares), x, y)


def stacked_rows(table: pd.DataFrame, colours: dict[str, str], unit: str) -> go.Figure:
    def bar(name: str, colour: str) -> Options:
        return {
            "type": "bar",
            "orientation": "h",
            "name": name.capitalize(),
            "x": table[name].tolist(),
            "marker": {"color": colour},
            "hovertemplate": "%{x:,.1~f}",
        }

    bars = [bar(name, colour) for name, colour in colours.items() if name in table]
    return figure(bars, 100 + 26 * len(table), {"title": unit}, _rows(table.index), barmode="stack")
