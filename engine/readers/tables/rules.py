"""What each format asks of a row, beyond the types of its cells."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ...model.options import ReadOptions
from ..values.columns import chosen, constant, first_given, per_value, rewritten
from . import scores
from .browsing import kept_of_history
from .drafts import Draft

_RESTART_MS = 100
_YES = r"(?i)y|yes|true|1|x|left|withdrawn|dropped"
_NO = r"(?i)n|no|false|0"


def _prepare_activity(draft: Draft) -> None:
    is_code = per_value(draft.column("action"), lambda values: values.str.lower() == "snapshot")
    # Code keeps its indentation; all other text loses its padding.
    draft.cells["text"] = chosen(is_code, draft.cells.get("text", draft.column("text")), draft.column("text"))
    if "title" in draft.cells:
        only_titled = (draft.column("url") == "") & (draft.column("resource") == "") & ~is_code
        draft.cells["resource"] = chosen(only_titled, draft.column("title"), draft.column("resource"))


def _finish_activity(draft: Draft, rows: pd.DataFrame, _: ReadOptions) -> pd.DataFrame:
    is_query = rows.action == "query"
    draft.reject(is_query & rows.text.isna(), "text", "a query needs its words. Fill them in.")
    if "count" in rows:
        draft.skip(rows["count"] == 0)
        draft.reject(is_query & (rows["count"] > 100), "count", "a query can count 100 at most. Correct it.")
    if (rows.action.isin(["query", "snapshot"]) & draft.kept).any():
        rows["turn"] = _turns(rows[draft.kept & rows.action.isin(["query", "result", "click", "snapshot"])])
    return rows


def _finish_history(draft: Draft, rows: pd.DataFrame, options: ReadOptions) -> pd.DataFrame:
    activity = kept_of_history(draft, rows, options)
    return activity.assign(turn=_turns(activity))


def _turns(rows: pd.DataFrame) -> pd.Series:
    """Where a student has several queries at one time, which of them (from 0) each row is or follows.

    A file of code alone counts its snapshots so. Only the file's order can tell. It is 0 everywhere else,
    so that rows from different uploads compare.
    """
    steps = rows.time.groupby(rows.who, observed=True).diff().dt.total_seconds()
    if (steps < 0).sum() > (steps > 0).sum():
        rows = rows[::-1]
    leading = "query" if (rows.action == "query").any() else "snapshot"
    fresh = (rows.action == leading) & ~rows.duplicated(["who", "time", "action", "text"])
    return (fresh.groupby([rows.who, rows.time], observed=True).cumsum() - 1).clip(lower=0)


def _prepare_roster(draft: Draft) -> None:
    left = draft.column("left")
    said_yes = per_value(left, lambda values: values.str.fullmatch(_YES))
    draft.cells["said_left"] = chosen(said_yes, left, constant("", left.index))
    draft.cells["left"] = rewritten(
        left, lambda values: values.mask(values.str.fullmatch(f"{_YES}|{_NO[4:]}"))
    )


def _finish_roster(draft: Draft, rows: pd.DataFrame, _: ReadOptions) -> pd.DataFrame:
    has_left = (rows.left.notna() | (draft.cells.said_left != "")).astype("boolean")
    # A roster without the column says nothing of who has left.
    return rows.assign(left_on=rows.left, has_left=has_left if "left" in draft.headings else pd.NA)


def _finish_gaze(draft: Draft, rows: pd.DataFrame, _: ReadOptions) -> pd.DataFrame:
    """Where a clock falls back, a new trial has begun. A file whose clock falls all the time is only out of order."""
    lost = rows.x.isna() | rows.y.isna()
    rows = rows.assign(x=rows.x.mask(lost), y=rows.y.mask(lost), trial=np.int32(0))
    if not rows.time_ms.is_monotonic_increasing:
        key = [rows[name] for name in ("who", "recording", "stimulus") if name in rows]
        falls = rows.time_ms.groupby(key, observed=True, dropna=False).diff() < -_RESTART_MS
        if falls.mean() < 0.1 and (rows.time_ms.diff() > 0).mean() > 0.5 * (rows.time_ms.diff() != 0).mean():
            rows["trial"] = falls.groupby(key, observed=True, dropna=False).cumsum()
    return rows.assign(pupil=rows.pupil.where(rows.pupil > 0)) if "pupil" in rows else rows


def _finish_events(draft: Draft, rows: pd.DataFrame, options: ReadOptions) -> pd.DataFrame:
    draft.reject(~(rows.start_ms <= rows.end_ms), "end_ms", "an event needs a start, and an end after it.")
    return _numbered(draft, rows, options)


def _finish_areas(draft: Draft, rows: pd.DataFrame, options: ReadOptions) -> pd.DataFrame:
    edges = {
        f"{axis}{end}": pick(rows[f"{axis}0"], rows[f"{axis}1"])
        for axis in "xy"
        for end, pick in enumerate((np.minimum, np.maximum))
    }
    return _numbered(draft, rows.assign(**edges), options)


def _prepare_resources(draft: Draft) -> None:
    draft.cells["resource"] = first_given(draft.column("resource"), draft.column("url"))


def _numbered(_: Draft, rows: pd.DataFrame, __: ReadOptions) -> pd.DataFrame:
    return rows.assign(position=np.arange(len(rows)))


BEFORE_CONVERTING: dict[str, Callable[[Draft], None]] = {
    "activity": _prepare_activity,
    "scores": scores.prepare,
    "roster": _prepare_roster,
    "resources": _prepare_resources,
}
AFTER_CONVERTING: dict[str, Callable[[Draft, pd.DataFrame, ReadOptions], pd.DataFrame]] = {
    "activity": _finish_activity,
    "history": _finish_history,
    "scores": scores.finish,
    "roster": _finish_roster,
    "gaze": _finish_gaze,
    "gaze_events": _finish_events,
    "areas": _finish_areas,
    **dict.fromkeys(("resources", "concepts", "assignments", "essays", "ratings"), _numbered),
}
