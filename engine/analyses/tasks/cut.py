"""Cutting a rose tree into tasks."""

import numpy as np


def cut(parent: np.ndarray, coherence: np.ndarray, searches: int, threshold: float) -> np.ndarray:
    """For each search, the highest node above it that is at least as coherent as `threshold`."""
    parents = parent.tolist()
    is_coherent = (coherence >= threshold).tolist()
    head = [-1] * len(parents)
    for node in reversed(range(len(parents))):
        above = head[parents[node]] if parents[node] >= 0 else -1
        if above >= 0:
            head[node] = above
        elif is_coherent[node] or node < searches:
            head[node] = node
    return np.array(head[:searches], np.int64)
