"""What each recording shows, and what it cannot."""

from collections.abc import Callable, Iterator
from dataclasses import astuple, dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...model.screens import pixels_per_degree
from ...model.settings import Settings
from .detection import SLOWEST_RATE_HZ, detect_events
from .geometry import USUAL_SCREEN
from .sampling import sample_step, unbroken_stretches

MOST_LOST = 0.5
# In pixels, where the size of a degree is not known.
_USUAL_DEGREE = 40
_TRACE_POINTS = 100
_BASELINE_MS = 1000
_LOOK_MS = 100
# A longer gap is time away from the stimulus.
_AWAY_MS = 2000


@dataclass(frozen=True)
class Gaze:
    """`views` has a row for each stimulus of a recording. `looks` are its fixations, or else its gaze each 100 ms."""

    recordings: pd.DataFrame
    events: pd.DataFrame
    views: pd.DataFrame
    looks: pd.DataFrame


def summarise_gaze(
    parts: pd.DataFrame,
    samples_of: Callable[[pd.Series], pd.DataFrame],
    given_events: pd.DataFrame,
    settings: Settings,
) -> Gaze:
    """`parts` has a row for each stretch of one stimulus on one clock, with what is known of its recording."""
    recordings = []
    events = []
    views = []
    looks = []
    for (student, recording), own in parts.groupby(["student", "recording"]):
        whose = {"student": student, "recording": recording}
        about = _geometry(own.iloc[0], settings)
        if own.samples.any():
            sampled = [
                (part.stimulus, _in_pixels(samples_of(part), about))
                for _, part in own[own.samples > 0].iterrows()
            ]
            quality = _quality([rows for _, rows in sampled], about)
            found = [_events(rows, quality).assign(stimulus=stimulus) for stimulus, rows in sampled]
        else:
            is_theirs = (given_events.student == student) & (given_events.recording == recording)
            theirs = _in_pixels(given_events[is_theirs], about)
            found = [rows for _, rows in theirs.groupby("stimulus")]
            sampled = [(rows.stimulus.iloc[0], pd.DataFrame()) for rows in found]
            seconds = sum(rows.end_ms.max() - rows.start_ms.min() for rows in found) / 1000
            quality = {
                "samples": 0,
                "seconds": seconds,
                "withheld": "",
                "has_blinks": (theirs.kind == "blink").any(),
            }
        all_events = pd.concat([rows for rows in found if len(rows)] or found).assign(**whose)
        events.append(all_events)
        recordings.append(whose | about | quality | _counts(all_events, quality))
        for stimulus, view, seen in _views(sampled, found, has_events=not quality["withheld"]):
            views.append(whose | {"stimulus": stimulus} | view)
            looks.append(seen.assign(stimulus=stimulus, **whose))
    return Gaze(pd.DataFrame(recordings), _stacked(events), pd.DataFrame(views), _stacked(looks))


def _stacked(tables: list[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat([table for table in tables if len(table)] or [pd.DataFrame()])


def _geometry(part: pd.Series, settings: Settings) -> dict[str, Any]:
    """The file's own geometry comes first. Glasses look at no screen, so the teacher's does not apply."""
    about = part[
        [
            "started",
            "started_is_date",
            "tracker",
            "unit",
            "rate_hz",
            "accuracy",
            "pixels_per_degree",
            "screen_width",
            "screen_height",
        ]
    ].to_dict()
    if settings.screen and part.tracker != "glasses":
        width, height, width_mm, distance_mm = astuple(settings.screen)
        own = {
            "screen_width": width,
            "screen_height": height,
            "pixels_per_degree": pixels_per_degree(width, width_mm, distance_mm),
        }
        about |= {name: value for name, value in own.items() if pd.isna(about[name])}
    if part.unit == "fraction" and pd.isna(about["screen_width"]):
        about["screen_width"], about["screen_height"] = USUAL_SCREEN
    degree = _USUAL_DEGREE if pd.isna(about["pixels_per_degree"]) else about["pixels_per_degree"]
    # With no validation, a tracker is taken at its makers' best, and a webcam at what studies find.
    assumed = degree * (3 if part.tracker == "webcam" else 0.5)
    return about | {
        "degree": degree,
        "working_accuracy": assumed if pd.isna(about["accuracy"]) else about["accuracy"],
    }


def _in_pixels(rows: pd.DataFrame, about: dict[str, Any]) -> pd.DataFrame:
    if about["unit"] != "fraction":
        return rows
    return rows.assign(x=rows.x * about["screen_width"], y=rows.y * about["screen_height"])


def _quality(parts: list[pd.DataFrame], about: dict[str, Any]) -> dict[str, Any]:
    clocks = [rows.time_ms.to_numpy() for rows in parts]
    step = sample_step(np.concatenate(clocks))
    # A webcam's clock stumbles, but the student is still looking.
    longest_step = max(step, 400) if about["tracker"] == "webcam" else step
    recorded_ms = sum(
        np.ptp(clock[part]) for clock in clocks for part in unbroken_stretches(clock, longest_step)
    )
    moves = np.concatenate([np.hypot(rows.x.diff(), rows.y.diff()).dropna() for rows in parts])
    # The RMS of steps in noise alone is 1.2 times their median, which saccades leave be.
    precision = 1.2 * np.median(moves) if len(moves) else np.nan
    count = sum(map(len, parts))
    lost = sum(rows.x.isna().sum() for rows in parts) / count
    rate_hz = 1000 / step
    pupil = np.concatenate([rows.pupil.dropna() for rows in parts])
    return {
        "samples": count,
        "rate_hz": rate_hz,
        "seconds": recorded_ms / 1000,
        "lost_share": lost,
        "precision": precision,
        "pupil": np.median(pupil) if len(pupil) else np.nan,
        "withheld": _reason_to_withhold(rate_hz, lost, precision, about["degree"]),
        "has_blinks": about["tracker"] != "webcam",
    }


def _reason_to_withhold(rate_hz: float, lost_share: float, precision: float, degree: float) -> str:
    if np.isnan(rate_hz) or rate_hz < SLOWEST_RATE_HZ:
        return f"Eye movements need at least {SLOWEST_RATE_HZ} samples a second."
    if lost_share > MOST_LOST:
        return "The tracker lost the eyes for most of this recording."
    if precision > degree:
        return "The gaze jitters by more than a degree, so a rest cannot be told from a jump."
    return ""


def _events(samples: pd.DataFrame, quality: dict[str, Any]) -> pd.DataFrame:
    rows = samples[:0] if quality["withheld"] else samples
    events = detect_events(rows.time_ms.to_numpy(float), rows.x.to_numpy(float), rows.y.to_numpy(float))
    return events if quality["has_blinks"] else events[events.kind != "blink"]


def _counts(events: pd.DataFrame, quality: dict[str, Any]) -> dict[str, object]:
    if quality["withheld"]:
        return {}
    lasted = (events.end_ms - events.start_ms)[events.kind == "fixation"]
    step_ms = 1000 / quality.get("rate_hz", np.inf)
    saccades = (events.kind == "saccade").sum()
    # A tracker's own list of events may leave saccades out, so none there means not known.
    knows_saccades = quality["samples"] or saccades
    return {
        "fixations": len(lasted),
        "fixation_ms": lasted.median() + step_ms if len(lasted) else np.nan,
        "saccades": saccades if knows_saccades else np.nan,
        "blinks": (events.kind == "blink").sum() if quality["has_blinks"] else np.nan,
    }


def _views(
    sampled: list[tuple[str, pd.DataFrame]], found: list[pd.DataFrame], *, has_events: bool
) -> Iterator[tuple[str, dict[str, object], pd.DataFrame]]:
    """Each stimulus with its traces and looks, on a clock that runs only while it is shown."""
    shown: dict[str, list[tuple[pd.DataFrame, pd.DataFrame]]] = {}
    for (stimulus, samples), events in zip(sampled, found, strict=True):
        shown.setdefault(stimulus, []).append((samples, events))
    for stimulus, showings in shown.items():
        elapsed = 0.0
        looks = []
        traces = []
        for samples, events in showings:
            if len(samples):
                clock = samples.time_ms.to_numpy()
                longest_step: float = _AWAY_MS
            else:
                # Between events alone, a long step may be one long fixation.
                clock = np.sort(np.append(events.start_ms, events.end_ms))
                longest_step = np.inf
            steps = np.diff(clock, prepend=clock[0])
            steps[steps > longest_step] = 0
            steps[0] = elapsed
            own_clock = np.cumsum(steps, out=steps)
            seen = events[events.kind == "fixation"].dropna(subset="x") if has_events else _glimpses(samples)
            start_ms = np.interp(seen.start_ms, clock, own_clock)
            end_ms = np.interp(seen.end_ms, clock, own_clock)
            looks.append(seen[["x", "y"]].assign(start_ms=start_ms, end_ms=end_ms))
            # The pupil is slow, so a long recording's medians need only some of its samples.
            trace = pd.DataFrame({"at": own_clock, "pupil": samples.get("pupil", np.nan)}, copy=False)
            traces.append(trace[:: len(trace) // 200_000 + 1])
            elapsed = own_clock[-1]
        all_looks = pd.concat(looks)
        view = {"seconds": elapsed / 1000} | _traces(pd.concat(traces), all_looks, elapsed)
        yield stimulus, view, all_looks


def _glimpses(samples: pd.DataFrame) -> pd.DataFrame:
    seen = samples.dropna(subset="x")
    places = seen.groupby(seen.time_ms // _LOOK_MS * _LOOK_MS)[["x", "y"]].median()
    return places.assign(start_ms=places.index, end_ms=places.index + _LOOK_MS)


def _traces(samples: pd.DataFrame, looks: pd.DataFrame, elapsed: float) -> dict[str, object]:
    """Over time: the share spent looking steadily, and the pupil against its first second."""
    width = max(elapsed / _TRACE_POINTS, min(1000, elapsed / 10), 1)
    edges = np.arange(0, elapsed + 1, width)
    lasted = (looks.end_ms - looks.start_ms).cumsum().to_numpy()
    # The time spent looking so far, at each look's start and end.
    moments = np.column_stack([looks.start_ms, looks.end_ms]).ravel()
    looked = np.column_stack([np.append(0, lasted)[:-1], lasted]).ravel()
    steady = np.diff(np.interp(edges, moments, looked)) / width if len(looks) else np.zeros(len(edges) - 1)
    sized = samples.dropna()
    baseline = sized.pupil[sized["at"] <= sized["at"].min() + _BASELINE_MS].median()
    change = sized.pupil / baseline - 1
    by_time = (
        change.groupby(sized["at"].to_numpy() // width).median().reindex(np.arange(len(steady), dtype=float))
    )
    return {
        "trace_seconds": ((edges[:-1] + width / 2) / 1000).tolist(),
        "steady_share": steady.tolist(),
        "pupil_trace": by_time.tolist() if len(sized) else [],
        "pupil_change": change.median() if len(sized) else np.nan,
    }
