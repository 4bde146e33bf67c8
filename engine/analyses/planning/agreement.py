"""How well two sets of levels agree."""

import numpy as np

_PENALTY = np.subtract.outer(np.arange(5), np.arange(5)) ** 2


def agreement_table(rated: np.ndarray, estimated: np.ndarray) -> np.ndarray:
    """5 × 5 counts, with the teacher's level down the side."""
    cells = (rated.astype(int) - 1) * 5 + estimated.astype(int) - 1
    return np.bincount(cells, minlength=25).reshape(5, 5)


def quadratic_kappa(table: np.ndarray) -> np.ndarray:
    """For one table or a stack of them; 0 where both sides give one and the same level throughout."""
    total = np.maximum(table.sum(axis=(-2, -1), keepdims=True), 1)
    by_chance = table.sum(-1, keepdims=True) * table.sum(-2, keepdims=True) / total
    expected = (by_chance * _PENALTY).sum(axis=(-2, -1))
    observed = (table * _PENALTY).sum(axis=(-2, -1))
    return np.where(expected > 0, 1 - observed / np.maximum(expected, 1e-12), 0.0)


def macro_f1(table: np.ndarray) -> float:
    """Over the levels that either side uses."""
    mentions = table.sum(0) + table.sum(1)
    used = mentions > 0
    return float((2 * table.diagonal()[used] / mentions[used]).mean())
