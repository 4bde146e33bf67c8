"""A student's tasks over time, and the class's needs."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from studytrail.engine.model.formats import SITTING_GAP_SECONDS

from ...ui.chart_style import BLUE, GREY, RED, Options, figure, literal

_MOST_NAMED = 20


def tasks_over_time(searches: pd.DataFrame, local: pd.Series) -> go.Figure:
    """A row for each task and a step for each search, so that a zigzag is switching and a rise is a return."""
    order = np.arange(1, len(searches) + 1)
    row, _ = pd.factorize(searches.task)
    texts = (
        np.array(literal(searches["query"].tolist()), object)
        + "<br>"
        + local.dt.strftime("%d %b, %H:%M").to_numpy(object)
    )
    stuck = searches.stuck.to_numpy(bool)

    def points(chosen: np.ndarray, name: str, marker: Options) -> Options:
        return {
            "x": order[chosen].tolist(),
            "y": row[chosen].tolist(),
            "text": texts[chosen].tolist(),
            "type": "scatter",
            "mode": "markers",
            "name": name,
            "marker": marker,
            "hovertemplate": "%{text}<extra></extra>",
        }

    path = {
        "type": "scatter",
        "mode": "lines",
        "x": order.tolist(),
        "y": row.tolist(),
        "line": {"color": GREY, "width": 1},
        "hoverinfo": "skip",
        "showlegend": False,
    }
    traces = [path, points(~stuck, "Search", {"color": BLUE, "size": 9})]
    if stuck.any():
        traces.append(points(stuck, "Stuck", {"color": RED, "size": 10, "symbol": "x"}))
    titles = searches.drop_duplicates("task").task_title.tolist()
    named = {"tickvals": list(range(len(titles))), "ticktext": literal(titles, 42)}
    y = named if len(titles) <= _MOST_NAMED else {"title": "Tasks, as they began", "showticklabels": False}
    pauses = np.flatnonzero(np.diff(searches.clock) > SITTING_GAP_SECONDS)[:60] + 1.5
    line = {
        "type": "line",
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "line": {"color": GREY, "dash": "dot", "width": 1},
    }
    x = {
        "title": "Searches in order (a dotted line is a break of over 30 minutes)",
        "tickformat": "d",
        "zeroline": False,
    }
    height = 95 + 24 * min(len(titles), _MOST_NAMED)
    return figure(
        traces,
        height,
        x,
        y | {"range": [len(titles) - 0.5, -0.6], "zeroline": False},
        shapes=[line | {"x0": at, "x1": at} for at in pauses.tolist()],
    )


def class_needs(needs: pd.DataFrame) -> go.Figure:
    def bars(values: pd.Series, name: str, colour: str) -> Options:
        hover = f"%{{x}} {name.lower()}<extra></extra>"
        return {
            "type": "bar",
            "orientation": "h",
            "x": values.tolist(),
            "name": name,
            "marker": {"color": colour},
            "hovertemplate": hover,
        }

    traces = [
        bars(needs.stuck, "Got stuck", RED),
        bars(needs.students - needs.stuck, "Looked it up without getting stuck", BLUE),
    ]
    y = {
        "tickvals": list(range(len(needs))),
        "ticktext": literal(needs.title, 48),
        "autorange": "reversed",
        "zeroline": False,
    }
    return figure(
        traces,
        100 + 25 * len(needs),
        {"title": "Students", "tickformat": "d"},
        y,
        barmode="stack",
    )
