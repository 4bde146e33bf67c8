"""A recording's clock: its rate, and where it has gaps."""

from itertools import pairwise

import numpy as np

_GAP_IN_STEPS = 2.5
_SHORTEST_GAP_MS = 20


def sample_step(time_ms: np.ndarray) -> float:
    """The usual time between samples, ignoring gaps; NaN for fewer than two."""
    steps = np.diff(time_ms)
    if not (steps > 0).any():
        return np.nan
    usual = np.median(steps[steps > 0])
    # A mean of the steps close to it, since a clock in whole milliseconds makes 60 Hz into steps of 16 and 17.
    return float(np.append(steps[np.abs(steps - usual) <= 1], usual).mean())


def unbroken_stretches(time_ms: np.ndarray, step: float) -> list[slice]:
    is_gap = np.diff(time_ms) > max(step * _GAP_IN_STEPS, _SHORTEST_GAP_MS)
    cuts = (np.flatnonzero(is_gap) + 1).tolist()
    return [slice(start, stop) for start, stop in pairwise([0, *cuts, len(time_ms)])]


def runs(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where each run of equal labels starts, and where the next does."""
    starts = np.flatnonzero(np.diff(labels.astype(np.int8), prepend=-1))
    return starts, np.append(starts[1:], len(labels))[: len(starts)]
