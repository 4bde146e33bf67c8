"""The small convolutional network that labels gaze samples, and what it is shown of them.

Every recording is put on one clock, and its steps are scaled by its own noise. So one set of weights
serves every rate, and needs no screen geometry. `studytrail refit gaze` fits them.
"""

from functools import cache
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from torch import nn

CLASSES = ("fixation", "saccade", "oscillation", "blink")
TICK_MS = 4.0
WEIGHTS = Path(__file__).with_name("detector.safetensors")
_CHANNELS = 20
_DILATIONS = (1, 1, 2, 4, 8, 16)
_INPUTS = 7
_NOISE_LAG_MS = 16


class Labeller(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.entry = nn.Conv1d(_INPUTS, _CHANNELS, 3, padding=1)
        self.layers = nn.ModuleList(
            nn.Conv1d(_CHANNELS, _CHANNELS, 5, padding=2 * step, dilation=step) for step in _DILATIONS
        )
        self.exit = nn.Conv1d(_CHANNELS, len(CLASSES), 1)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        state = self.entry(inputs)
        for layer in self.layers:
            state = state + layer(state.relu())
        return self.exit(state.relu())


@cache
def fitted_labeller() -> Labeller:
    labeller = Labeller()
    labeller.load_state_dict(load_file(WEIGHTS))
    return labeller.eval()


def noise_of(position: np.ndarray, step: float) -> float:
    """The median distance moved in about 16 ms, which is a fixation's; with a floor for trackers that smooth it away.

    `position` is complex: x + iy.
    """
    lag = max(round(_NOISE_LAG_MS / step), 1)
    moved = np.abs(position[lag::lag] - position[:-lag:lag])
    moved = moved[~np.isnan(moved)]
    if not len(moved):
        return 1.0
    floor = float(np.quantile(moved, 0.98)) / 200
    return max(float(np.median(moved)), floor, 1e-9)


def network_inputs(
    time_ms: np.ndarray, position: np.ndarray, step: float, noise: float
) -> tuple[np.ndarray, np.ndarray]:
    """The ticks of the common clock, and the network's channels at each."""
    ticks = np.arange(time_ms[0], time_ms[-1] + 2 * TICK_MS, TICK_MS)
    lost = np.isnan(position)
    # With every sample lost there is still a path to draw: one that stays at zero.
    seen = lost if lost.all() else ~lost
    tick_edges = np.append(ticks - TICK_MS / 2, ticks[-1] + TICK_MS / 2)
    path = np.interp(tick_edges, time_ms[seen], np.nan_to_num(position[seen])) / noise
    velocity = np.diff(path)
    speed = np.abs(velocity)
    loudness = np.log1p(4 * speed) / 2
    heading = velocity / np.maximum(speed, 1e-9) * loudness
    turn = heading * np.conj(np.append(0, heading[:-1]))
    channels = (
        heading.real,
        heading.imag,
        loudness,
        turn.real / 2,
        np.abs(turn.imag) / 2,
        np.interp(ticks, time_ms, lost),
        np.full(len(ticks), np.log(max(step, 2) / 8) / 2),
    )
    return ticks, np.array(channels, np.float32)
