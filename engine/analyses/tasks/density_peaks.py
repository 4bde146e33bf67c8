"""The density-peak tree (HCDP), which is the planning model's view of a log."""

from typing import NamedTuple

import numpy as np
from numba import njit

NEIGHBOURS = 5


class PeakTree(NamedTuple):
    """For each query: its parent (-1 for the root), the distance to it, and its radius."""

    parent: np.ndarray
    edge: np.ndarray
    radius: np.ndarray


def density_peak_tree(distance: np.ndarray) -> PeakTree:
    """Order queries by the distance to their k-th nearest, then by time; hang each under its nearest predecessor.

    The paper calls that distance a density, but a small one is what marks a dense place.
    """
    neighbours = min(NEIGHBOURS, len(distance) - 1)
    return PeakTree(*_build(np.ascontiguousarray(distance, np.float32), neighbours))


@njit(cache=True)
def _build(distance: np.ndarray, neighbours: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    size = len(distance)
    radius = np.zeros(size, np.float32)
    nearest = np.empty(max(neighbours, 1), np.float32)
    for query in range(size if neighbours > 0 else 0):
        nearest[:] = np.inf
        for other in range(size):
            if other != query and distance[query, other] < nearest[-1]:
                at = neighbours - 1
                while at > 0 and nearest[at - 1] > distance[query, other]:
                    nearest[at] = nearest[at - 1]
                    at -= 1
                nearest[at] = distance[query, other]
        radius[query] = nearest[-1]
    order = np.argsort(radius, kind="mergesort")
    parent = np.full(size, -1)
    edge = np.zeros(size, np.float32)
    for rank in range(1, size):
        query = order[rank]
        best = order[0]
        for earlier in order[1:rank]:
            if distance[query, earlier] < distance[query, best]:
                best = earlier
        parent[query] = best
        edge[query] = distance[query, best]
    return parent, edge, radius
