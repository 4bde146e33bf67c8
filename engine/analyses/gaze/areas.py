"""Looks at areas of interest: dwell, the words read, and what happened on a quiz question."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .geometry import best_match

ENGAGED_MS = 300
ENGAGED_WITH_WORD_MS = 80
WAVERING_RETURNS = 2
_OPTION = re.compile(r"(?i)[#\s]*(option|answer|choice|opt\b|[a-f]$)")
_WHOSE = ["student", "recording", "stimulus"]


@dataclass(frozen=True)
class AreaLooks:
    """`dwell` has a row for each view and area, and `questions` one for each view of a quiz question."""

    dwell: pd.DataFrame
    questions: pd.DataFrame


def areas_of(stimulus: str, areas: pd.DataFrame) -> pd.DataFrame:
    return areas[areas.stimulus == best_match(stimulus, areas.stimulus.unique())].reset_index(drop=True)


def look_at_areas(
    views: pd.DataFrame,
    looks: pd.DataFrame,
    recordings: pd.DataFrame,
    areas: pd.DataFrame,
    answers: pd.DataFrame,
) -> AreaLooks:
    """`answers` has each student's score on each `item`, which says whether a question was got right."""
    dwell = []
    questions = []
    rows_of = looks.groupby(_WHOSE).indices if len(looks) else {}
    showings = []
    if len(views):
        showings = views.merge(recordings[["student", "recording", "working_accuracy"]]).groupby("stimulus")
    for stimulus, shown in showings:
        boxes = areas_of(stimulus, areas)
        if boxes.empty:
            continue
        corners = boxes[["x0", "y0", "x1", "y1"]].to_numpy(float)
        is_word = boxes.word.notna().to_numpy()
        spacing = _spacing(corners)
        options = np.flatnonzero(boxes.aoi.map(_OPTION.match).notna() | boxes.correct.notna())
        results = _results(stimulus, boxes, answers)
        for view in shown.itertuples():
            whose = {name: getattr(view, name) for name in _WHOSE}
            own_rows = rows_of.get(tuple(whose.values()), [])
            own = looks.iloc[own_rows].reindex(columns=["x", "y", "start_ms", "end_ms"])
            hits = _hits(own, corners, view.working_accuracy / 2)
            if own.empty:
                too_fine = np.full(len(boxes), True)
                reason = "no gaze was recorded"
            else:
                too_fine = spacing < view.working_accuracy
                reason = f"finer than the recording's accuracy of {view.working_accuracy:.0f} px"
            measures = _dwell(own, hits, is_word).mask(pd.Series(too_fine), axis=0)
            withheld = np.where(too_fine, reason, "")
            dwell.append(boxes[["aoi", "word"]].join(measures).assign(withheld=withheld, **whose))
            if len(options) > 1:
                is_right = results.get(view.student, np.nan)
                question = whose | {"seconds": view.seconds, "is_right": is_right, "withheld": ""}
                if too_fine[options].any():
                    question["withheld"] = f"The options are {reason}."
                else:
                    question |= _on_question(hits[:, options], boxes.correct[options], is_right)
                questions.append(question)
    return AreaLooks(pd.concat(dwell or [pd.DataFrame()]), pd.DataFrame(questions))


def words_read(dwell: pd.DataFrame, resources: pd.DataFrame) -> dict[tuple[str, str], str]:
    """By student and resource, the words that were looked at, in order. The stimulus must bear the resource's name."""
    if dwell.empty:
        return {}
    measured = dwell[dwell.word.notna() & (dwell.withheld == "")].sort_values("first_ms", kind="stable")
    titled = resources.dropna(subset="title")
    by_name = dict(zip(titled.title, titled.resource, strict=True))
    by_name |= {name: name for name in resources.resource}
    resource_of = {
        stimulus: by_name.get(best_match(stimulus, by_name), "") for stimulus in measured.stimulus.unique()
    }
    groups = measured.groupby([measured.student, measured.stimulus.map(resource_of)])
    return {
        (student, resource): " ".join(rows.word[rows.engaged == 1])
        for (student, resource), rows in groups
        if resource
    }


def _spacing(corners: np.ndarray) -> np.ndarray:
    """How far gaze may be off before an area is mistaken: its narrower side, plus the clear space beside it."""
    low = corners[:, :2]
    high = corners[:, 2:]
    side = (high - low).min(axis=1)
    spacing = np.empty(len(corners))
    for at in range(len(corners)):
        apart = np.maximum(low - high[at], low[at] - high)
        # Only neighbours across the narrower side count, and an area that overlaps this one is no neighbour.
        across = apart[:, np.argmin(high[at] - low[at])]
        clear_space = across[across >= 0].min(initial=np.inf)
        spacing[at] = side[at] + min(clear_space, side[at])
    return spacing


def _hits(looks: pd.DataFrame, corners: np.ndarray, margin: float) -> np.ndarray:
    """Looks by areas. One that is in no area goes to the nearest, if that is within the margin."""
    x = looks.x.to_numpy(np.float32)[:, None]
    y = looks.y.to_numpy(np.float32)[:, None]
    left, top, right, bottom = corners.astype(np.float32).T
    outside_across = np.maximum(np.maximum(left - x, x - right), 0)
    outside_down = np.maximum(np.maximum(top - y, y - bottom), 0)
    distance = np.hypot(outside_across, outside_down)
    return distance <= np.minimum(distance.min(axis=1, keepdims=True), margin)


def _dwell(looks: pd.DataFrame, hits: np.ndarray, is_word: np.ndarray) -> pd.DataFrame:
    dwell_ms = (looks.end_ms - looks.start_ms).to_numpy(float) @ hits
    visits = (np.diff(hits.astype(np.int8), axis=0, prepend=0) == 1).sum(axis=0)
    first = np.where(hits, looks.start_ms.to_numpy(float)[:, None], np.inf).min(axis=0, initial=np.inf)
    engaged = dwell_ms >= np.where(is_word, ENGAGED_WITH_WORD_MS, ENGAGED_MS)
    return pd.DataFrame(
        {
            "dwell_ms": dwell_ms,
            "first_ms": np.where(visits, first, np.nan),
            "returns": np.maximum(visits - 1, 0),
            "engaged": engaged,
        },
        dtype=float,
    )


def _on_question(hits: np.ndarray, correct: pd.Series, is_right: float) -> dict[str, object]:
    """Wavering is going back to the option before last, twice or more. Reading down the list is not."""
    path = hits[hits.any(axis=1)].argmax(axis=1)
    path = path[np.diff(path, prepend=-1) != 0]
    right_options = (correct == "yes").to_numpy(bool)
    saw_right = float(hits[:, right_options].any()) if right_options.any() else np.nan
    returns = (path[2:] == path[:-2]).sum()
    return {
        "wavering": float(returns >= WAVERING_RETURNS),
        "saw_right": saw_right,
        "blind": (1 - saw_right) * (1 - is_right),
    }


def _results(stimulus: str, boxes: pd.DataFrame, answers: pd.DataFrame) -> dict[str, float]:
    """Whether each student got full marks on the question that the areas name, or that bears the stimulus's name."""
    marked = answers.dropna(subset="score")
    names = marked.assessment + ": " + marked["item"]
    wanted = next(iter(boxes["item"].dropna()), stimulus)
    rows = marked[names == best_match(wanted, names.unique())]
    full_marks = rows.max_score.fillna(max(rows.score.max(), 1))
    is_right = (rows.score >= full_marks).astype(float)
    return dict(zip(rows.student, is_right, strict=True))
