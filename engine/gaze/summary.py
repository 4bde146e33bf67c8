"""What each recording shows, and what it cannot."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.ndimage import gaussian_filter

from studytrail.engine.gaze.detection import SLOWEST_RATE_HZ, detect_events, sample_step, unbroken_stretches
from studytrail.engine.gaze.grid import HEAT_SHAPE

MOST_LOST = 0.5
_TRACE_POINTS = 120
_BASELINE_MS = 1000


@dataclass(frozen=True)
class Gaze:
    """`recordings` has a row for each recording, and `views` one for each stimulus in it."""

    recordings: pd.DataFrame
    events: pd.DataFrame
    views: pd.DataFrame


def summarise_gaze(samples: pd.DataFrame) -> Gaze:
    """`samples` are by student, recording and stimulus, and then in time order."""
    recordings, events, views = [], [], []
    for (student, recording), rows in samples.groupby(["student", "recording"]):
        whose = {"student": student, "recording": recording}
        parts = dict(iter(rows.groupby(rows.stimulus.fillna(""))))
        found = [
            detect_events(part.time_ms.to_numpy(), part.x.to_numpy(), part.y.to_numpy()).assign(stimulus=name)
            for name, part in parts.items()
        ]
        events.append(pd.concat([some for some in found if len(some)] or found).assign(**whose))
        recordings.append(whose | _measures(rows, list(parts.values()), events[-1]))
        views += [
            whose | {"stimulus": name} | _view(part) for name, part in parts.items() if part.x.notna().any()
        ]
    found_any = [some for some in events if len(some)]
    return Gaze(pd.DataFrame(recordings), pd.concat(found_any or [pd.DataFrame()]), pd.DataFrame(views))


def _measures(rows: pd.DataFrame, parts: list[pd.DataFrame], events: pd.DataFrame) -> dict[str, object]:
    clocks = [part.time_ms.to_numpy() for part in parts]
    step = sample_step(max(clocks, key=len))
    seconds = sum(np.ptp(clock[part]) for clock in clocks for part in unbroken_stretches(clock, step)) / 1000
    lost_share = float(rows.x.isna().mean())
    measures: dict[str, object] = {
        "started": rows.started.min(),
        "started_is_date": bool(rows.started_is_date.any()),
        "samples": len(rows),
        "rate_hz": 1000 / step,
        "seconds": seconds,
        "lost_share": lost_share,
        "pupil": rows.pupil.median(),
        "withheld": None,
    }
    if not 1000 / step >= SLOWEST_RATE_HZ:
        return measures | {"withheld": f"Eye movements need at least {SLOWEST_RATE_HZ} samples a second."}
    if lost_share > MOST_LOST:
        return measures | {"withheld": "The tracker lost the eyes for most of this recording."}
    fixations = events[events.kind == "fixation"]
    return measures | {
        "fixations": len(fixations),
        "fixation_ms": (fixations.end_ms - fixations.start_ms + step).median() if len(fixations) else np.nan,
        "saccades": int((events.kind == "saccade").sum()),
        "blinks": int((events.kind == "blink").sum()),
    }


def _view(part: pd.DataFrame) -> dict[str, object]:
    """The share of gaze in each cell of a grid, and the pupil's course against its first second."""
    seen = part.dropna(subset="x")
    (left, right), (top, bottom) = (_extent(seen[axis].to_numpy()) for axis in ("x", "y"))
    counts, _, _ = np.histogram2d(seen.y, seen.x, HEAT_SHAPE, [(top, bottom), (left, right)])
    heat = gaussian_filter(counts / len(seen), sigma=1.3)
    view = {"x_from": left, "x_to": right, "y_from": top, "y_to": bottom, "heat": heat.ravel().tolist()}
    pupil = seen.dropna(subset="pupil")
    elapsed = pupil.time_ms - pupil.time_ms.min()
    change = pupil.pupil / pupil.pupil[elapsed <= _BASELINE_MS].median() - 1
    width = max(elapsed.max() / _TRACE_POINTS, 1)
    trace = change.groupby(elapsed // width * width / 1000).median()
    return view | {"pupil_seconds": trace.index.tolist(), "pupil_change": trace.tolist()}


def _extent(values: np.ndarray) -> tuple[float, float]:
    """Where nearly all gaze fell: a blink throws a few samples far off the screen."""
    low, high = np.quantile(values, [0.02, 0.98])
    margin = (high - low) * 0.12 or 1
    return low - margin, high + margin
