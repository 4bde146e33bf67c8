"""What every tracker's reader shares."""

import re
import zlib
from collections.abc import Mapping
from functools import partial
from pathlib import PurePosixPath
from typing import Any

import numpy as np
import pandas as pd

from ...errors import UnusableFileError
from ..tables.drafts import Draft
from ..tables.layouts import Sheet
from ..values.columns import as_column, constant, per_value, rewritten
from ..values.numbers import parse_numbers

Eye = tuple[np.ndarray, np.ndarray]


def numbers(sheet: Sheet, name: str) -> np.ndarray:
    """NaN wherever the column, or the file, has no number."""
    return per_value(sheet.column(name), lambda values: parse_numbers(values, separator=";")).to_numpy(float)


def first_number(sheet: Sheet, name: str) -> float:
    values = numbers(sheet, name)
    return float(values[~np.isnan(values)][:1].sum() or np.nan)


def one_gaze(*eyes: Eye) -> np.ndarray:
    """The mean of the eyes that are seen, as x + iy. Where one is lost the other is shifted, or the gaze would jump."""
    positions = [x + 1j * y for x, y in eyes]
    seen = [position for position in positions if not np.isnan(position).all()]
    if not seen:
        return positions[0]
    if len(seen) == 1:
        return seen[0]
    left, right = seen
    apart = (right - left)[~np.isnan(right - left)]
    half = complex(np.median(apart.real), np.median(apart.imag)) / 2 if len(apart) else 0
    return np.where(np.isnan(left), right - half, np.where(np.isnan(right), left + half, (left + right) / 2))


def one_pupil(*sizes: np.ndarray) -> np.ndarray:
    return one_gaze(*((np.where(size > 0, size, np.nan), np.zeros(len(size))) for size in sizes)).real


def where_valid(valid: np.ndarray, x: np.ndarray, y: np.ndarray) -> Eye:
    return np.where(valid, x, np.nan), np.where(valid, y, np.nan)


def stated(lines: list[list[str]], label: str) -> list[str]:
    """The values after a label, in the lines above a table."""
    for cells in lines:
        if found := re.match(rf"(?i)[#\s]*(?:{label})\s*:(?P<values>.*)", "\t".join(cells), re.DOTALL):
            return [value for value in map(str.strip, found["values"].split("\t")) if value.strip("#")]
    return []


def file_stem(name: str) -> str:
    return PurePosixPath(name.removesuffix(".gz")).stem


def recording_drafts(
    file: str,
    layout: str,
    kind: str,
    measured: Mapping[str, np.ndarray],
    named: Mapping[str, pd.Series | str],
    about: Mapping[str, object],
) -> list[Draft]:
    """The samples or events, and what is known `about` their recording.

    `named` may give student, recording and stimulus.
    """
    clock = measured["time_ms" if kind == "gaze" else "start_ms"]
    if not len(clock):
        raise UnusableFileError(f"{file} is {layout} with no samples or events. Export it again, with them.")
    rows = pd.RangeIndex(len(clock))
    columns = {
        name: constant(text, rows) if isinstance(text, str) else as_column(text).set_axis(rows)
        for name, text in named.items()
    }
    # Trackers give many files one name, and two recordings must never be taken for one.
    opening = np.nan_to_num(measured["x"][:50]).round(1).tobytes()
    tag = about.get("started") or f"{zlib.crc32(opening) % 10_000:04}"
    for name, default in (("recording", f"{file_stem(file)} ({tag})"), ("stimulus", file_stem(file))):
        columns[name] = rewritten(columns.get(name, constant("", rows)), partial(_or_else, default))
    cells = pd.DataFrame(columns, copy=False)
    changes = np.flatnonzero(
        np.any(
            [
                np.diff(cells[name].array.codes, prepend=-1) != 0
                for name in ("student", "recording")
                if name in cells
            ],
            axis=0,
        )
    )
    recordings = cells.iloc[changes].filter(["student", "recording"]).drop_duplicates()
    facts = {name: "" if pd.isna(value) else str(value) for name, value in about.items()}
    return [
        Draft(kind, file, cells, layout, extra=dict(measured)),
        Draft("recordings", file, recordings.assign(**facts), layout),
    ]


def sample_drafts(
    sheet: Sheet,
    time_ms: np.ndarray,
    gaze: np.ndarray,
    pupil: np.ndarray,
    is_sample: np.ndarray | bool = True,
    stimulus: pd.Series | None = None,
    student: str = "",
    **about: Any,
) -> list[Draft]:
    """Rows that are not samples, such as messages and mouse moves, are left out."""
    kept = ~np.isnan(time_ms) & is_sample
    named: dict[str, pd.Series | str] = {
        name: sheet.column(name)[kept] for name in ("student", "recording", "stimulus") if name in sheet.found
    }
    if stimulus is not None:
        named["stimulus"] = stimulus[kept]
    if student:
        named["student"] = student
    measured = {"time_ms": time_ms[kept], "x": gaze.real[kept], "y": gaze.imag[kept], "pupil": pupil[kept]}
    return recording_drafts(sheet.name, sheet.layout.name, "gaze", measured, named, about)


def _or_else(default: str, texts: pd.Series) -> pd.Series:
    return texts.mask(texts == "", default)
