"""Gazepoint and Pupil Labs, which mostly give gaze as fractions of a screen or of a scene camera's picture."""

import re

import numpy as np

from ...model.options import ReadOptions
from ..tables.drafts import Draft
from ..tables.layouts import Layout, Sheet
from .samples import numbers, one_gaze, one_pupil, recording_drafts, sample_drafts, where_valid

_SURE = 0.6


def _fixations(
    sheet: Sheet, start_ms: np.ndarray, lasted_ms: np.ndarray, x: np.ndarray, y: np.ndarray, **about: object
) -> list[Draft]:
    measured = {"start_ms": start_ms, "end_ms": start_ms + lasted_ms, "x": x, "y": y}
    named = {"kind": "fixation", "stimulus": sheet.column("stimulus")}
    return recording_drafts(sheet.name, sheet.layout.name, "gaze_events", measured, named, about)


def _gazepoint(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    started = re.search(r"\((?P<time>\d{4}/[^.)]*)", sheet.headings[sheet.found["time"]])
    about = {"unit": "fraction", "started": started["time"] if started else ""}
    # The fixations file has the same columns as the samples', and one row for each fixation.
    if "fixation" in sheet.found and len(sheet.cells) > 1 and sheet.column("fixation").is_unique:
        start_ms = numbers(sheet, "start") * 1000
        lasted_ms = numbers(sheet, "lasted") * 1000
        x = numbers(sheet, "fixation_x")
        y = numbers(sheet, "fixation_y")
        return _fixations(sheet, start_ms, lasted_ms, x, y, **about)
    gaze = one_gaze(where_valid(numbers(sheet, "valid") == 1, numbers(sheet, "x"), numbers(sheet, "y")))
    pupil = one_pupil(
        *(
            np.where(numbers(sheet, f"{side}_valid") == 0, np.nan, numbers(sheet, f"{side}_pupil"))
            for side in "lr"
        )
    )
    return sample_drafts(sheet, numbers(sheet, "time") * 1000, gaze, pupil, True, None, "", **about)


def _pupil_core(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    """Its y runs upwards."""
    time_ms = numbers(sheet, "time") * 1000
    x = numbers(sheet, "x")
    y = 1 - numbers(sheet, "y")
    if "lasted" in sheet.found:
        return _fixations(sheet, time_ms, numbers(sheet, "lasted"), x, y, unit="fraction", tracker="glasses")
    gaze = one_gaze(where_valid(numbers(sheet, "confidence") >= _SURE, x, y))
    return sample_drafts(sheet, time_ms, gaze, time_ms * np.nan, unit="fraction", tracker="glasses")


def _pupil_cloud(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    """Neon and Invisible estimate gaze even through a blink, and mark the blink beside it."""
    time_ms = numbers(sheet, "time") / 1e6
    is_seen = (numbers(sheet, "worn") != 0) & (sheet.column("blink") == "").to_numpy()
    gaze = one_gaze(where_valid(is_seen, numbers(sheet, "x"), numbers(sheet, "y")))
    return sample_drafts(
        sheet, time_ms, gaze, time_ms * np.nan, tracker="glasses", started=f"{np.nanmin(time_ms) / 1000:.0f}"
    )


GAZEPOINT = Layout(
    "a Gazepoint recording",
    {
        "time": r"time(\(.*\))?",
        "x": "bpogx",
        "y": "bpogy",
        "valid": "bpogv",
        "stimulus": "media name",
        "fixation": "fpogid",
        "start": "fpogs",
        "lasted": "fpogd",
        "fixation_x": "fpogx",
        "fixation_y": "fpogy",
        **{f"{side}_pupil": (f"{side}pmm", f"{side}pd") for side in "lr"},
        **{f"{side}_valid": (f"{side}pmmv", f"{side}pv") for side in "lr"},
    },
    ("time", "x", "y", "valid"),
    _gazepoint,
)
PUPIL_CORE = Layout(
    "a Pupil Labs recording",
    {
        "time": "gaze timestamp|start timestamp|timestamp",
        "x": "norm pos x|x norm",
        "y": "norm pos y|y norm",
        "confidence": "confidence",
        "lasted": "duration",
    },
    ("time", "x", "y", "confidence"),
    _pupil_core,
    sign="base data|on surf|dispersion",
)
PUPIL_CLOUD = Layout(
    PUPIL_CORE.name,
    {
        "time": r"timestamp \[ns\]",
        "x": r"gaze x \[px\]",
        "y": r"gaze y \[px\]",
        "worn": "worn",
        "blink": "blink id",
    },
    ("time", "x", "y"),
    _pupil_cloud,
)
