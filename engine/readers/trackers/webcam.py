"""WebGazer's plain log, and jsPsych's trials. A webcam gives no pupil, and cannot tell a blink."""

import json
from typing import Any

import numpy as np
import pandas as pd

from ...errors import BadFileError
from ...model.options import ReadOptions
from ..files.records import check_depth
from ..platforms.people import ACTOR
from ..tables.drafts import Draft
from ..tables.layouts import Layout, Sheet
from .samples import numbers, one_gaze, recording_drafts, sample_drafts

_LAYOUT = "a jsPsych recording"


def _plain(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    time_ms = numbers(sheet, "time")
    gaze = one_gaze((numbers(sheet, "x"), numbers(sheet, "y")))
    # No camera gives a sample more often than each half millisecond, so such a clock is in seconds.
    in_seconds = len(time_ms) > 1 and 0 < np.nanmedian(np.diff(time_ms)) < 0.45
    return sample_drafts(
        sheet, time_ms * (1000 if in_seconds else 1), gaze, time_ms * np.nan, tracker="webcam"
    )


def trial_drafts(file: str, trials: list[Any]) -> list[Draft]:
    """Each trial's clock starts again. The latest validation gives the accuracy, and a trial's targets are areas."""
    samples: list[pd.DataFrame] = []
    areas = []
    accuracy = np.nan
    try:
        for trial in (trial for trial in trials if isinstance(trial, dict)):
            points = _parsed(file, trial.get("webgazer_data"))
            targets = _parsed(file, trial.get("webgazer_targets"))
            offsets = _parsed(file, trial.get("average_offset"))
            if offsets:
                accuracy = float(np.abs(pd.DataFrame(offsets)[["x", "y"]].astype(float) @ [1, 1j]).mean())
            stimulus = f"Trial {trial.get('trial_index', len(samples))}"
            student = next(
                (
                    str(trial[key])
                    for key in ("student", "subject", "subject_id", "participant", "participant_id")
                    if trial.get(key)
                ),
                "",
            )
            if points:
                samples.append(
                    pd.DataFrame(points)
                    .reindex(columns=["t", "x", "y"])
                    .astype(float)
                    .dropna(subset="t")
                    .assign(stimulus=stimulus, student=student)
                )
                boxes = (
                    targets.items()
                    if isinstance(targets, dict)
                    else ((box["selector"], box) for box in targets or ())
                )
                areas += [
                    (stimulus, str(name), *(str(box[edge]) for edge in ("left", "top", "right", "bottom")))
                    for name, box in boxes
                ]
        every = pd.concat(samples, ignore_index=True)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise BadFileError(
            f"{file} is from jsPsych, but has no gaze that can be read. Export it again."
        ) from error
    measured = {"time_ms": every.t.to_numpy(), "x": every.x.to_numpy(), "y": every.y.to_numpy()}
    drafts = recording_drafts(
        file,
        _LAYOUT,
        "gaze",
        measured,
        dict(every[["student", "stimulus"]].items()),
        {"tracker": "webcam", "accuracy": accuracy},
    )
    if areas:
        boxes_table = pd.DataFrame(areas, columns=["stimulus", "aoi", "x0", "y0", "x1", "y1"])
        drafts.append(Draft("areas", file, boxes_table.drop_duplicates(["stimulus", "aoi"]), _LAYOUT))
    return drafts


def _parsed(file: str, value: Any) -> Any:
    """In jsPsych's CSV, a list is JSON inside a cell."""
    if not isinstance(value, str):
        return value
    check_depth(file, value)
    return json.loads(value) if value.startswith(("[", "{")) else None


def _trials_table(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    return trial_drafts(
        sheet.name,
        sheet.cells[list(range(len(sheet.headings)))]
        .astype("str")
        .set_axis(sheet.headings, axis=1)
        .to_dict("records"),
    )


PLAIN = Layout(
    "webcam gaze samples",
    {
        **ACTOR,
        "time": "t|time|timestamp|elapsed ?time|clock",
        **{axis: f"(gaze ?)?{axis}( ?coord(inate)?| ?prediction)?" for axis in "xy"},
    },
    ("time", "x", "y"),
    _plain,
    coverage=0.6,
)
JSPSYCH = Layout(_LAYOUT, {"points": "webgazer data", "trial": "trial index"}, ("points",), _trials_table)
