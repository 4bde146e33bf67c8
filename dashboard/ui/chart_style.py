"""One look for every chart. The colours are Okabe and Ito's, which colour-blind readers can tell apart."""

import html
from collections.abc import Iterable
from typing import Any

import plotly.graph_objects as go

from studytrail.engine.text.wording import shortened

BLUE = "#2f8ac6"
AMBER = "#e69f00"
GREEN = "#009e73"
PINK = "#cc79a7"
RED = "#d55e00"
GREY = "#8a94a0"

Options = dict[str, Any]


def figure(traces: list[Options], height: int, x: Options, y: Options, **layout: Any) -> go.Figure:
    """`x` and `y` describe the axes; a `title` there should give the unit."""
    axes = {"xaxis": _axis(x), "yaxis": _axis(y)}
    frame = {
        "height": height,
        "margin": {"l": 4, "r": 12, "t": 8, "b": 4},
        "showlegend": sum(bool(trace.get("name")) for trace in traces) > 1,
        "legend": {"orientation": "h", "y": 1.0, "yanchor": "bottom", "x": 0, "traceorder": "normal"},
        "hoverlabel": {"align": "left"},
    }
    # Checking every property costs more than drawing; the tests check them instead.
    return go.Figure({"data": traces, "layout": frame | axes | layout}, _validate=False)


def _axis(options: Options) -> Options:
    title = {"text": options.get("title"), "standoff": 14}
    return {"fixedrange": True, "automargin": True, **options, "title": title}


def literal(texts: Iterable[object], most: int = 80) -> list[str]:
    """plotly reads tick and hover text as HTML."""
    return [html.escape(shortened(str(text), most), quote=False) for text in texts]
