"""The small network that orders a student's candidates. `training.py` fits it."""

from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from .signals import History, Signals

WEIGHTS = Path(__file__).with_name("ranker.safetensors")
_BLOCK = 1000


@cache
def _weights() -> dict[str, np.ndarray]:
    return load_file(WEIGHTS)


def likeliest(history: History, allowed: np.ndarray, count: int) -> np.ndarray:
    """The `count` allowed items that each is likeliest to open next; -1 fills a short list.

    `allowed` has a row for each of the history's first learners.
    """
    learners = np.arange(len(allowed))
    signals = Signals(history)
    weights = _weights()
    lists = np.full((len(learners), count), -1)
    for start in range(0, len(learners), _BLOCK):
        block = slice(start, start + _BLOCK)
        items, is_open, values = signals.candidates(learners[block], allowed[block])
        values = values.reshape(items.size, -1)
        for layer in ("0", "2"):
            values = np.maximum(values @ weights[f"{layer}.weight"].T + weights[f"{layer}.bias"], 0)
        scores = np.where(is_open, (values @ weights["4.weight"][0]).reshape(items.shape), -np.inf)
        order = np.lexsort((items, -scores.round(4)))[:, :count]
        lists[block, : order.shape[1]] = np.take_along_axis(np.where(is_open, items, -1), order, 1)
    return lists
