"""SMI: the IDF converter's text, and BeGaze's raw data and events."""

import re

import numpy as np
import pandas as pd

from ...model.options import ReadOptions
from ...model.screens import pixels_per_degree
from ..files.decoding import whole_text
from ..files.sources import Source
from ..tables.drafts import Draft
from ..tables.layouts import Layout, Sheet
from ..values.numbers import parse_numbers
from .samples import Eye, numbers, one_gaze, one_pupil, recording_drafts, sample_drafts, stated, where_valid

_SHOWN = r"(?i)^(?:# Message: )?(.+\.(?:jpe?g|png|bmp|gif|avi|mp4|wmv|pdf|html?|rtf))$"
_EVENT = re.compile(r"^(Fixation|Saccade|Blink) ([LRB])([,;\t])(.*)", re.MULTILINE)
_MESSAGE_COLUMN = 3
_EVENT_CELLS = ("trial", "number", "start", "end", "lasted", "x", "y")


def _eye(sheet: Sheet, side: str) -> Eye:
    """A lost eye is written as 0, 0."""
    x = numbers(sheet, f"{side}x")
    y = numbers(sheet, f"{side}y")
    return where_valid((x != 0) | (y != 0), x, y)


def _gaze(sheet: Sheet) -> np.ndarray:
    return one_gaze(_eye(sheet, "b")) if "bx" in sheet.found else one_gaze(_eye(sheet, "l"), _eye(sheet, "r"))


def _header(lines: list[list[str]]) -> dict[str, object]:
    def pair(label: str) -> list[float]:
        """The first two numbers after a label, with NaN for those that are missing."""
        values = parse_numbers(pd.Series(stated(lines, label), dtype="str"))
        return values.reindex(range(2)).tolist()

    width, height = pair("Calibration Area")
    width_mm, _ = pair(r"Stimulus Dimension \[mm\]")
    distance_mm, _ = pair(r"Head Distance \[mm\]")
    return {
        "screen_width": width,
        "screen_height": height,
        "pixels_per_degree": pixels_per_degree(width, width_mm, distance_mm),
        "started": _iso("".join(stated(lines, "Date"))),
    }


def _iso(day_first: str) -> str:
    found = re.match(r"(\d\d)\.(\d\d)\.(\d{4})(.*)", day_first)
    if not found:
        return ""
    day, month, year, clock = found.groups()
    return f"{year}-{month}-{day}{clock}"


def _idf(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    is_sample = (sheet.column("type") == "SMP").to_numpy()
    messages = sheet.only(~is_sample).text(_MESSAGE_COLUMN).str.extract(_SHOWN)[0].dropna().astype("category")
    return sample_drafts(
        sheet,
        numbers(sheet, "time") / 1000,
        _gaze(sheet),
        one_pupil(numbers(sheet, "lp"), numbers(sheet, "rp")),
        is_sample,
        messages.reindex(sheet.cells.index).ffill(),
        "".join(stated(sheet.above, "Subject")),
        **_header(sheet.above),
    )


def _raw(sheet: Sheet, _: ReadOptions) -> list[Draft]:
    gaze = np.where(sheet.column("category") == "Blink", complex(np.nan, np.nan), _gaze(sheet))
    is_sample = (
        sheet.column("group").isin(["Eye", ""]).to_numpy()
        & (sheet.column("category") != "Separator").to_numpy()
    )
    # The glasses give a point of regard for both eyes together, in a scene camera's picture.
    return sample_drafts(
        sheet,
        numbers(sheet, "time"),
        gaze,
        one_pupil(numbers(sheet, "lp"), numbers(sheet, "rp")),
        is_sample,
        tracker="glasses" if "bx" in sheet.found else "screen",
    )


def is_events(opening: str) -> bool:
    return "Table Header for " in opening


def event_drafts(source: Source) -> list[Draft]:
    """Each event is written once for each eye. The eye with more of them is used."""
    text = whole_text(source).replace("\r", "")
    header = [line.split("\t") for line in text.partition("Table Header")[0].split("\n")]
    rows = []
    for kind, eye, separator, rest in _EVENT.findall(text):
        cells = dict(zip(_EVENT_CELLS, rest.split(separator), strict=False))
        rows.append({"kind": kind.lower(), "eye": eye, **cells})
    events = pd.DataFrame(rows, columns=["kind", "eye", *_EVENT_CELLS], dtype="str").fillna("")
    events = events[events.eye == events.eye.mode().max()]
    measured = {f"{name}_ms": parse_numbers(events[name]).to_numpy() / 1000 for name in ("start", "end")}
    measured |= {
        axis: parse_numbers(events[axis]).where(events.kind == "fixation").to_numpy() for axis in "xy"
    }
    named = {
        "kind": events.kind,
        "student": "".join(stated(header, "Subject")),
        "stimulus": "".join(stated(header, "Stimulus")),
    }
    about = _header(header) | {"rate_hz": "".join(stated(header, "Sample Rate"))}
    return recording_drafts(source.name, "SMI BeGaze events", "gaze_events", measured, named, about)


IDF = Layout(
    "SMI gaze samples",
    {
        "time": "time",
        "type": "type",
        **{f"{side}{axis}": rf"{side} por {axis} \[px\]" for side in "lrb" for axis in "xy"},
        **{
            f"{side}p": (rf"{side} (mapped|pupil) diameter \[mm\]", rf"{side} dia( x)? \[px\]")
            for side in "lr"
        },
    },
    ("time", "type", "lx|rx|bx"),
    _idf,
)
RAW = Layout(
    "SMI BeGaze gaze samples",
    {
        "time": r"recordingtime \[ms\]",
        "student": "participant",
        "stimulus": "stimulus",
        "group": "category group",
        "category": "category (binocular|left|right)",
        **{
            f"{side[0]}{axis}": rf"point of regard {side} {axis} \[px\]"
            for side in ("left", "right", "binocular")
            for axis in "xy"
        },
        **{f"{side[0]}p": rf"pupil diameter {side} \[mm\]" for side in ("left", "right")},
    },
    ("time", "lx|rx|bx"),
    _raw,
)
