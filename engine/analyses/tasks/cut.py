"""Cutting a rose tree into tasks."""

import numpy as np


def cut(parent: np.ndarray, coherence: np.ndarray, searches: int, threshold: float) -> np.ndarray:
    """For each search, the highest node above it that is at least as coherent as `threshold`."""
    parents, is_coherent = parent.tolist(), (coherence >= threshold).tolist()
    head = [-1] * len(parents)
    for node in reversed(range(len(parents))):
        above = head[parents[node]] if parents[node] >= 0 else -1
        head[node] = above if above >= 0 else node if is_coherent[node] or node < searches else -1
    return np.array(head[:searches], np.int64)
