"""Tobii Pro Lab and Studio. Mouse moves and events have rows of their own among the samples."""

import re

import numpy as np

from ...model.options import ReadOptions
from ..tables.drafts import Draft
from ..tables.layouts import Layout, Sheet
from .samples import first_number, numbers, one_gaze, one_pupil, sample_drafts, stated, where_valid

# Studio grades an eye from 0 (sure) to 4 (lost); Pro Lab says it in a word.
_VALID = ("Valid", "0", "1")
_UNIT = r"( ?[\[(].*[\])])?"


def _translate(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    grades = {side: sheet.column(f"{side}_valid") for side in ("left", "right")}
    has_grades = bool({"left_valid", "right_valid"} & sheet.found.keys())
    valid = {side: grade.isin(_VALID).to_numpy() | (not has_grades) for side, grade in grades.items()}
    if has_grades:
        is_sample = (grades["left"] != "") | (grades["right"] != "")
    else:
        is_sample = sheet.column("sensor").isin(["", "Eye Tracker"]) & (sheet.column("event") == "")
    eyes = [
        where_valid(seen, numbers(sheet, f"{side}_x"), numbers(sheet, f"{side}_y"))
        for side, seen in valid.items()
    ]
    both = where_valid(valid["left"] | valid["right"], numbers(sheet, "x"), numbers(sheet, "y"))
    gaze = one_gaze(*eyes) if {"left_x", "right_x"} & sheet.found.keys() else one_gaze(both)
    pupil = one_pupil(
        *(np.where(seen, numbers(sheet, f"{side}_pupil"), np.nan) for side, seen in valid.items())
    )
    size = re.findall(
        r"\d+", "".join(stated(sheet.above, "Recording resolution")) or sheet.column("resolution").iloc[0]
    )
    pixels = first_number(sheet, "accuracy_px")
    degrees = first_number(sheet, "accuracy_deg")
    return sample_drafts(
        sheet,
        _clock(sheet, is_sample.to_numpy()),
        gaze,
        pupil,
        is_sample.to_numpy(),
        student="".join(stated(sheet.above, "Participant")),
        screen_width=size[0] if size else first_number(sheet, "width"),
        screen_height=size[-1] if size else first_number(sheet, "height"),
        accuracy=pixels,
        pixels_per_degree=pixels / degrees,
        started=_started(sheet),
    )


def _clock(sheet: Sheet, is_sample: np.ndarray) -> np.ndarray:
    """The tracker's own microseconds where there are any: the recording's whole milliseconds blur the rate."""
    micros = numbers(sheet, "micros")
    if not np.isnan(micros[is_sample]).any():
        return micros / 1000
    stamps = numbers(sheet, "time")
    # Pro Lab writes milliseconds or microseconds, and may not say which. No tracker is slower than 2 Hz.
    return stamps / 1000 if is_sample.sum() > 1 and np.nanmedian(np.diff(stamps[is_sample])) > 500 else stamps


def _started(sheet: Sheet) -> str:
    """Only a date that is certain: its order follows the exporting computer's region."""
    day = sheet.column("day").iloc[0]
    time = sheet.column("start").iloc[0]
    if dotted := re.fullmatch(r"(?P<day>\d\d)\.(?P<month>\d\d)\.(?P<year>\d{4})", day):
        day = "{year}-{month}-{day}".format_map(dotted.groupdict())
    return f"{day} {time[:8]}Z" if re.fullmatch(r"\d{4}-\d\d-\d\d", day) and time else ""


TOBII = Layout(
    "Tobii gaze samples",
    {
        "micros": rf"eyetracker ?timestamp{_UNIT}|microsecondtimestamp",
        "time": rf"(recording ?)?timestamp{_UNIT}",
        **{axis: rf"gaze ?point ?{axis}( ?[\[(](dacs |adcs)?px[\])])?" for axis in "xy"},
        **{
            f"{side}_{axis}": rf"gaze ?point ?({side} ?{axis}|{axis}{side})( ?[\[(](dacs |adcs)?px[\])])?"
            for side in ("left", "right")
            for axis in "xy"
        },
        **{f"{side}_valid": rf"validity ?{side}" for side in ("left", "right")},
        **{f"{side}_pupil": rf"pupil( diameter )?{side}{_UNIT}" for side in ("left", "right")},
        "student": "participant ?name",
        "recording": "recording ?name",
        "sensor": "sensor",
        "event": "event|studioevent",
        "stimulus": ("presented media name", "presented stimulus name|stimuliname|medianame"),
        **{size: rf"recording resolution {size}{_UNIT}" for size in ("width", "height")},
        "resolution": "recordingresolution",
        "day": "recording date utc",
        "start": "recording start time utc",
        "accuracy_px": r"average validation accuracy [\[(](px|pixels)[\])]",
        "accuracy_deg": r"average validation accuracy [\[(](°|degrees)[\])]",
    },
    ("micros|time", "x|left_x|right_x"),
    _translate,
)
