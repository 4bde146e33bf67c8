"""Fixations, saccades and blinks, by velocity rules that adapt to each recording's noise.

Speeds are measured against the recording's own fixation noise, so no screen geometry is needed.
"""

import numpy as np
import pandas as pd
from numba import njit
from scipy.ndimage import binary_dilation, median_filter, uniform_filter1d

UNKNOWN, FIXATION, SACCADE, BLINK = range(4)
KINDS = {FIXATION: "fixation", SACCADE: "saccade", BLINK: "blink"}

SLOWEST_RATE_HZ = 25
SHORTEST_FIXATION_MS = 40
BLINK_MS = (30, 700)
_GAP_IN_STEPS = 2.5
_SMOOTH_MS, _LID_MS, _SETTLE_MS, _SHORTEST_SACCADE_MS = 6, 40, 30, 8
_PEAK_NOISE, _EDGE_NOISE, _EDGE_OF_PEAK = 6.0, 3.0, 0.1


def sample_step(time_ms: np.ndarray) -> float:
    """The usual time between samples, ignoring gaps; NaN for fewer than two."""
    steps = np.diff(time_ms)
    if not len(steps):
        return np.nan
    # A mean, since a clock in whole milliseconds makes 60 Hz into steps of 16 and 17.
    return float(steps[steps <= np.median(steps) * 1.6].mean())


def unbroken_stretches(time_ms: np.ndarray, step: float) -> list[slice]:
    cuts = (np.flatnonzero(np.diff(time_ms) > max(step * _GAP_IN_STEPS, 20)) + 1).tolist()
    return list(map(slice, [0, *cuts], [*cuts, len(time_ms)]))


def detect_events(time_ms: np.ndarray, x: np.ndarray, y: np.ndarray) -> pd.DataFrame:
    """kind, start_ms, end_ms, x, y for each event. `x` and `y` are NaN where a sample is lost."""
    step = sample_step(time_ms)
    events = []
    if step <= 1000 / SLOWEST_RATE_HZ:
        stretches = unbroken_stretches(time_ms, step)
        speeds = [_speed(x[part], y[part], step) for part in stretches]
        noise = _noise(np.concatenate(speeds))
        for part, speed in zip(stretches, speeds, strict=True):
            labels = _label(speed / noise, np.isnan(x[part]), step)
            for first, last in zip(*runs(labels), strict=True):
                span = slice(part.start + first, part.start + last)
                kind = labels[first]
                if kind in KINDS and (kind != FIXATION or (last - first) * step >= SHORTEST_FIXATION_MS):
                    place = (x[span].mean(), y[span].mean()) if kind == FIXATION else (np.nan, np.nan)
                    events.append((KINDS[kind], time_ms[span][0], time_ms[span][-1], *place))
    return pd.DataFrame(events, columns=["kind", "start_ms", "end_ms", "x", "y"])


def runs(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each run of equal labels starts, and where the next does."""
    starts = np.flatnonzero(np.diff(labels.astype(np.int8), prepend=-1))
    return starts, np.append(starts[1:], len(labels))[: len(starts)]


def _speed(x: np.ndarray, y: np.ndarray, step: float) -> np.ndarray:
    seen = np.flatnonzero(~np.isnan(x))
    if len(seen) < 2:
        return np.full(len(x), np.nan)
    width = round(_SMOOTH_MS / step) | 1
    slopes = []
    for values in (x, y):
        filled = np.interp(np.arange(len(values)), seen, values[seen])
        slopes.append(np.gradient(uniform_filter1d(median_filter(filled, width), width)))
    return np.where(np.isnan(x), np.nan, np.hypot(*slopes))


def _noise(speed: np.ndarray) -> float:
    """The median speed, which is a fixation's; with a floor for trackers that smooth it to nothing."""
    known = speed[~np.isnan(speed)]
    return max(float(np.median(known)), float(known.mean()) / 20, 1e-9) if len(known) else 1.0


def _label(speed: np.ndarray, lost: np.ndarray, step: float) -> np.ndarray:
    labels = _saccades(np.nan_to_num(speed), round(_SHORTEST_SACCADE_MS / step), round(_SETTLE_MS / step))
    labels[np.isnan(speed)] = UNKNOWN
    moving = lost | (labels != FIXATION)
    # The lid drags the gaze position before it hides the pupil, and after.
    disturbed = moving | binary_dilation(lost, iterations=max(round(_LID_MS / step), 1))
    for first, last in zip(*runs(disturbed), strict=True):
        lost_ms = lost[first:last].sum() * step
        if lost_ms >= BLINK_MS[0]:
            is_whole = not lost[first] and not lost[last - 1]
            labels[first:last] = BLINK if is_whole and lost_ms <= BLINK_MS[1] else UNKNOWN
    return labels


@njit(cache=True)
def _saccades(speed: np.ndarray, shortest: int, settle: int) -> np.ndarray:
    """A saccade runs from where the speed leaves the noise to its first trough after the peak."""
    labels = np.full(len(speed), FIXATION, np.int8)
    at = 0
    while at < len(speed):
        if speed[at] < _PEAK_NOISE:
            at += 1
            continue
        end = at
        while end + 1 < len(speed) and speed[end + 1] >= _PEAK_NOISE:
            end += 1
        peak = at + int(np.argmax(speed[at : end + 1]))
        edge = max(_EDGE_NOISE, speed[peak] * _EDGE_OF_PEAK)
        first = last = peak
        while first > 0 and speed[first - 1] > edge and labels[first - 1] == FIXATION:
            first -= 1
        while last + 1 < len(speed) and speed[last + 1] > edge:
            if speed[last + 1] > speed[last] and speed[last] < speed[peak] / 3:
                break
            last += 1
        at = max(last, end) + 1
        if last - first + 1 < shortest:
            continue
        labels[first : last + 1] = SACCADE
        # The eye wobbles as it stops: that is neither a saccade nor yet a fixation.
        for later in range(last + 1, min(last + 1 + settle, len(speed))):
            if speed[later] > _EDGE_NOISE:
                at = max(at, later + 1)
        labels[last + 1 : at] = UNKNOWN
    return labels
