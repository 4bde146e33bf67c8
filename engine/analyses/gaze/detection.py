"""Fixations, saccades and blinks, from the network's labels. There is nothing to set."""

import numpy as np
import pandas as pd
import torch

from .network import CLASSES, TICK_MS, fitted_labeller, network_inputs, noise_of
from .sampling import runs, sample_step, unbroken_stretches

FIXATION = CLASSES.index("fixation")
SACCADE = CLASSES.index("saccade")
BLINK = CLASSES.index("blink")
SLOWEST_RATE_HZ = 25
SHORTEST_FIXATION_MS = 40
# How long the eyes are lost in a blink.
BLINK_MS = (15, 700)
# Added to each class's log odds. Coders differ in how much of a saccade's edges they count.
BIAS = np.array([0.0, 0.5, 0.0, 0.0])
# The lid drags the gaze for this long before and after what the network sees of a blink.
LID_MS = 25
_PIECE = 32_768
_OVERLAP = 128


def detect_events(time_ms: np.ndarray, x: np.ndarray, y: np.ndarray) -> pd.DataFrame:
    """kind, start_ms, end_ms, x, y for each event. `x` and `y` are NaN where a sample is lost."""
    step = sample_step(time_ms)
    position = x + 1j * y
    found = [(np.zeros(0, int), np.zeros(0, int), np.zeros(0, int))]
    if step <= 1000 / SLOWEST_RATE_HZ:
        noise = noise_of(position, step)
        for part in unbroken_stretches(time_ms, step):
            if np.ptp(time_ms[part]) >= SHORTEST_FIXATION_MS - step:
                labels = _labels(time_ms[part], position[part], step, noise)
                kinds, first, last = _events(labels, np.isnan(x[part]), step)
                found.append((kinds, first + part.start, last + part.start))
    kinds, first, last = map(np.concatenate, zip(*found, strict=True))
    sums = [position[start:stop].sum() for start, stop in zip(first.tolist(), last.tolist(), strict=True)]
    place = np.where(kinds == FIXATION, np.array(sums, complex) / (last - first), complex(np.nan, np.nan))
    return pd.DataFrame(
        {
            "kind": np.array(CLASSES)[kinds],
            "start_ms": time_ms[first],
            "end_ms": time_ms[last - 1],
            "x": place.real,
            "y": place.imag,
        }
    )


def _labels(time_ms: np.ndarray, position: np.ndarray, step: float, noise: float) -> np.ndarray:
    """In pieces that overlap by more than the network can see, so that memory stays small."""
    labels = np.empty(len(time_ms), np.int8)
    overlap = round(_OVERLAP * TICK_MS / step)
    size = round(_PIECE * TICK_MS / step)
    for start in range(0, len(time_ms), size):
        seen = slice(max(start - overlap, 0), start + size + overlap)
        kept = slice(start, start + size)
        ticks, inputs = network_inputs(time_ms[seen], position[seen], step, noise)
        padded = torch.from_numpy(np.pad(inputs, ((0, 0), (_OVERLAP, _OVERLAP)), "reflect"))
        with torch.inference_mode():
            odds = fitted_labeller()(padded)[:, _OVERLAP:-_OVERLAP].numpy() + BIAS[:, None]
        labels[kept] = np.argmax([np.interp(time_ms[kept], ticks, row) for row in odds], axis=0)
    return labels


def _events(labels: np.ndarray, lost: np.ndarray, step: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each event's kind, its first sample, and the one after its last."""
    shortest_blink, longest_blink = BLINK_MS
    labels = np.where(lost, BLINK, labels)
    lid = round(LID_MS / step)
    for start, stop in zip(*runs(labels == BLINK), strict=True):
        if lost[start:stop].sum() * step >= shortest_blink:
            labels[max(start - lid, 0) : stop + lid] = BLINK
    first, last = runs(labels)
    kinds = labels[first]
    lost_ms = np.add.reduceat(lost, first, dtype=int) * step
    # A loss that the recording starts or ends in has no known length.
    is_cut = (lost[0] & (first == 0)) | (lost[-1] & (last == len(lost)))
    is_blink = (kinds == BLINK) & (lost_ms >= shortest_blink) & (lost_ms <= longest_blink) & ~is_cut
    is_fixation = (kinds == FIXATION) & ((last - first) * step >= SHORTEST_FIXATION_MS)
    kept = is_blink | (kinds == SACCADE) | is_fixation
    return kinds[kept], first[kept], last[kept]
