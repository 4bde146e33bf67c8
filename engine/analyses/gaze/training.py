"""Fitting the gaze labeller, for `studytrail refit gaze`.

Gaze is in degrees at 1,000 Hz, and `coder` is each sample's class. The shipped weights were fitted on
Zemblys and others' IRF recordings alone, without S3, which is poorly labelled.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from scipy.signal import lfilter

from ...errors import StudytrailError
from .network import CLASSES, Labeller, network_inputs, noise_of

FILES = {
    "gaze.csv.gz": ("recording", "time_ms", "x", "y"),
    "truth.csv.gz": ("recording", "time_ms", "coder"),
}
_RATES = (30, 50, 60, 60, 120, 200, 250, 300, 500, 500, 500, 1000)
_COPIES = 24
_WINDOW = 256
_STEPS = 2500
_BATCH = 32
# The target that torch's cross entropy passes over.
_UNLABELLED = -100
# Long enough to fill a window at any rate and pace.
_FEWEST_SAMPLES = 1500


def altered(
    position: np.ndarray, labels: np.ndarray, rate: int, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Windows of a recording as another eye and tracker might have given it: turned, scaled, thinned and noised."""
    step = 1000 / rate
    pace = random.uniform(0.8, 1.15)
    time_ms = np.arange(random.uniform(0, step), (len(position) - 1) / pace, step)
    kept = np.round(time_ms * pace).astype(int)
    memory = np.exp(-step / random.choice([0.1, 2, 5]))
    noise = lfilter([np.sqrt(1 - memory**2)], [1, -memory], random.normal(size=(len(kept), 2)) @ [1, 1j])
    turned = position[kept] * np.exp(1j * random.uniform(0, 2 * np.pi)) * random.uniform(0.5, 1.2)
    if random.random() >= 0.5:
        turned = turned.conj()
    noise_size = np.exp(random.uniform(np.log(0.003), np.log(0.12)))
    moved = turned + noise * noise_size
    ticks, inputs = network_inputs(time_ms, moved, step, noise_of(moved, step))
    targets = labels[np.minimum(np.round(ticks * pace).astype(int), len(labels) - 1)]
    whole = len(ticks) // _WINDOW * _WINDOW
    input_windows = inputs[:, :whole].reshape(len(inputs), -1, _WINDOW).swapaxes(0, 1)
    target_windows = targets[:whole].reshape(-1, _WINDOW)
    return input_windows, target_windows


def _windows(folder: Path, random: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    samples = pd.read_csv(folder / "gaze.csv.gz").merge(pd.read_csv(folder / "truth.csv.gz"))
    codes = {name: at for at, name in enumerate(CLASSES)}
    for _, rows in samples[samples.recording != "S3"].groupby("recording"):
        position = (rows.x + 1j * rows.y).to_numpy()
        labels = rows.coder.map(codes).fillna(_UNLABELLED).to_numpy(int)
        if (labels != _UNLABELLED).sum() < _FEWEST_SAMPLES:
            continue
        for copy in range(_COPIES):
            yield altered(position, labels, _RATES[copy % len(_RATES)], random)


def weights_from(folders: Sequence[Path], seed: int = 0) -> dict[str, torch.Tensor]:
    random = np.random.default_rng(seed)
    windows = [pair for folder in folders for pair in _windows(folder, random)]
    if not windows:
        raise StudytrailError(
            f"No recording has {_FEWEST_SAMPLES:,} samples labelled as one of: {', '.join(CLASSES)}."
        )
    inputs = torch.from_numpy(np.concatenate([input_windows for input_windows, _ in windows]))
    targets = torch.from_numpy(np.concatenate([target_windows for _, target_windows in windows]))
    torch.manual_seed(seed)
    labeller = Labeller()
    optimiser = torch.optim.AdamW(labeller.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.006, total_steps=_STEPS)
    for batch in torch.randint(len(inputs), (_STEPS, _BATCH)):
        optimiser.zero_grad()
        loss = torch.nn.functional.cross_entropy(labeller(inputs[batch]), targets[batch])
        loss.backward()
        optimiser.step()
        schedule.step()
    return labeller.state_dict()
