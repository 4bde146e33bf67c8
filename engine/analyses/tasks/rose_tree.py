"""The Bayesian rose tree over a log's searches, with the knowledge network's prior (IBRT).

It follows Blundell's greedy construction, p(T) = π f(T) + (1 − π) ∏ p(child), but f is a Bayes factor:
pairs inside a task share a Poisson rate with a Gamma prior, and all others have the background rate.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numba import njit

JOIN, ABSORB_SECOND, ABSORB_FIRST, COLLAPSE = range(4)
# Another shape must beat a join by this much, and a merge must gain this much to count as a gain.
MARGIN = 1e-6


@dataclass(frozen=True)
class TreeSettings:
    """With `network_prior` 0 this is BRT; with `binary` as well, a tree in the manner of BHC.

    `inside` and `background` are mean affinities, and `scale` turns affinity into a pseudo-count.
    """

    gamma: float = 0.5
    shape: float = 4.0
    inside: float = 0.9
    background: float = 0.15
    scale: float = 2.0
    network_prior: float = 0.4
    slip: float = 0.2
    binary: bool = False


class RoseTree(NamedTuple):
    """Nodes 0 to n − 1 are the searches; every parent has a higher number than its children.

    `coherence` is the mean affinity between searches under different children, and 1 for a search.
    """

    parent: np.ndarray
    coherence: np.ndarray


class _Prior(NamedTuple):
    """The settings in a form that numba can read. `shape` and `rate` are those of the Gamma prior."""

    shape: float
    rate: float
    background: float
    scale: float
    gamma: float
    network_prior: float
    slip: float
    binary: bool


def rose_tree(affinity: np.ndarray, groups: np.ndarray, settings: TreeSettings) -> RoseTree:
    """`groups` has each search's concept group, or -1."""
    mapped = np.flatnonzero(groups >= 0) if settings.network_prior > 0 else np.empty(0, np.int64)
    _, local, counts = np.unique(groups[mapped], return_inverse=True, return_counts=True)
    histograms = np.zeros((len(groups), len(counts)), np.int32)
    histograms[mapped, local] = 1
    shares = counts / max(len(mapped), 1)
    # log of p(s) (1 + (1 − e) / (e p(s)))^count, as an intercept and a slope for each group.
    intercepts = np.log(shares)
    slopes = np.log1p((1 - settings.slip) / (settings.slip * shares))
    network = np.stack([intercepts, slopes])
    parent, across, pairs = _grow(affinity.astype(np.float64), histograms, network, _prior_of(settings))
    kept = np.flatnonzero(parent != _DISSOLVED)
    renumber = np.full(len(parent) + 1, -1)
    renumber[kept] = np.arange(len(kept))
    return RoseTree(renumber[parent[kept]], across[kept] / pairs[kept])


def _prior_of(settings: TreeSettings) -> _Prior:
    # Always floats: a setting given as an integer would have numba compile everything again.
    return _Prior(
        shape=float(settings.shape),
        rate=settings.shape / (settings.inside * settings.scale),
        background=float(settings.background),
        scale=float(settings.scale),
        gamma=float(settings.gamma),
        network_prior=float(settings.network_prior),
        slip=float(settings.slip),
        binary=settings.binary,
    )


# The columns of a cluster's state.
_SIZE, _SUM, _LOG_P, _CHILDREN, _LOG_CHILDREN = range(5)
# The rows of `network`.
_INTERCEPT, _SLOPE = range(2)
# The parent of a node that a merge has opened, handing its children to the new node.
_DISSOLVED = -2


@njit(cache=True)
def _grow(
    between: np.ndarray, histograms: np.ndarray, network: np.ndarray, prior: _Prior
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Make the best merge until one tree is left."""
    size = len(between)
    state = np.zeros((size, 5))
    state[:, _SIZE] = 1
    node = np.arange(size)
    parent = np.full(max(2 * size - 1, 0), -1)
    across = np.ones(len(parent))
    pairs = np.ones(len(parent))
    rank = np.full((size, size), -np.inf)
    for first in range(size):
        for second in range(first + 1, size):
            worth = _rank(first, second, state, between, histograms, network, prior)
            rank[first, second] = rank[second, first] = worth
    partner = np.array([np.argmax(rank[at]) for at in range(size)])
    alive = np.ones(size, np.bool_)

    for merged in range(size, 2 * size - 1):
        best = -1
        for at in range(size):
            if alive[at] and (best < 0 or rank[at, partner[at]] > rank[best, partner[best]]):
                best = at
        first = min(best, partner[best])
        second = max(best, partner[best])
        shape, log_p, children, log_children = _merge(
            first, second, state, between, histograms, network, prior
        )
        across[merged] = between[first, second]
        pairs[merged] = state[first, _SIZE] * state[second, _SIZE]
        for side, opened in ((first, ABSORB_SECOND), (second, ABSORB_FIRST)):
            parent[node[side]] = merged
            if shape in (opened, COLLAPSE):
                for child in range(node[side]):
                    if parent[child] == node[side]:
                        parent[child] = merged
                parent[node[side]] = _DISSOLVED
                across[merged] += across[node[side]]
                pairs[merged] += pairs[node[side]]

        state[first, _SIZE] += state[second, _SIZE]
        state[first, _SUM] += state[second, _SUM] + between[first, second]
        state[first, _LOG_P] = log_p
        state[first, _CHILDREN] = children
        state[first, _LOG_CHILDREN] = log_children
        for group in range(histograms.shape[1]):
            histograms[first, group] += histograms[second, group]
        node[first] = merged
        alive[second] = False
        rank[first, second] = -np.inf
        for other in range(size):
            if alive[other] and other != first:
                between[first, other] += between[second, other]
                between[other, first] = between[first, other]
                best_so_far = rank[other, partner[other]]
                worth = _rank(
                    min(first, other), max(first, other), state, between, histograms, network, prior
                )
                rank[first, other] = rank[other, first] = worth
                rank[other, second] = -np.inf
                if worth > best_so_far or (worth == best_so_far and first <= partner[other]):
                    partner[other] = first
                elif partner[other] in (first, second):
                    partner[other] = np.argmax(rank[other])
        partner[first] = np.argmax(rank[first])
    return parent, across, pairs


@njit(cache=True, inline="always")
def _rank(
    first: int,
    second: int,
    state: np.ndarray,
    between: np.ndarray,
    histograms: np.ndarray,
    network: np.ndarray,
    prior: _Prior,
) -> float:
    """A merge's log gain. Those with none come last, in the order of their mean affinity."""
    mean = between[first, second] / (state[first, _SIZE] * state[second, _SIZE])
    # The Bayes factor would also reward searches for being less alike than the background.
    if mean > prior.background:
        _, log_p, _, _ = _merge(first, second, state, between, histograms, network, prior)
        gain = log_p - state[first, _LOG_P] - state[second, _LOG_P]
        if gain > MARGIN:
            return gain
    return mean - 1


@njit(cache=True)
def _merge(
    first: int,
    second: int,
    state: np.ndarray,
    between: np.ndarray,
    histograms: np.ndarray,
    network: np.ndarray,
    prior: _Prior,
) -> tuple[int, float, float, float]:
    """A merge's best shape, and that tree's log p, child count and log ∏ p(child)."""
    size = state[first, _SIZE] + state[second, _SIZE]
    pairs = size * (size - 1) / 2
    total = (state[first, _SUM] + state[second, _SUM] + between[first, second]) * prior.scale
    log_inside = (
        prior.shape * math.log(prior.rate)
        - math.lgamma(prior.shape)
        + math.lgamma(prior.shape + total)
        - (prior.shape + total) * math.log(prior.rate + pairs)
    )
    log_background = total * math.log(prior.background * prior.scale) - pairs * prior.background * prior.scale
    log_network = _log_network(first, second, histograms, network, prior.network_prior, prior.slip)
    log_f = log_inside - log_background + log_network

    best_shape = JOIN
    best_log_p = -np.inf
    best_children = 0.0
    best_log_children = 0.0
    last_shape = JOIN if prior.binary else COLLAPSE
    for shape in range(last_shape + 1):
        opens_first = shape in (ABSORB_SECOND, COLLAPSE)
        opens_second = shape in (ABSORB_FIRST, COLLAPSE)
        if (opens_first and state[first, _SIZE] == 1) or (opens_second and state[second, _SIZE] == 1):
            continue
        # A side that is opened brings its children; one that is not is itself a child.
        children = state[first, _CHILDREN] if opens_first else 1.0
        children += state[second, _CHILDREN] if opens_second else 1.0
        log_children = state[first, _LOG_CHILDREN if opens_first else _LOG_P]
        log_children += state[second, _LOG_CHILDREN if opens_second else _LOG_P]
        log_apart = (children - 1) * math.log(1 - prior.gamma)
        log_together = math.log(-math.expm1(log_apart))
        log_p = np.logaddexp(log_together + log_f, log_apart + log_children)
        if log_p > best_log_p + MARGIN:
            best_shape = shape
            best_log_p = log_p
            best_children = children
            best_log_children = log_children
    return best_shape, best_log_p, best_children, best_log_children


@njit(cache=True, inline="always")
def _log_network(
    first: int, second: int, histograms: np.ndarray, network: np.ndarray, network_prior: float, slip: float
) -> float:
    """log(π R + 1 − π): R is how much likelier these concepts are if the task keeps to one group."""
    mapped = 0
    log_sum = -np.inf
    share_seen = 0.0
    for group in range(histograms.shape[1]):
        count = histograms[first, group] + histograms[second, group]
        if count:
            mapped += count
            share_seen += math.exp(network[_INTERCEPT, group])
            log_sum = np.logaddexp(log_sum, network[_INTERCEPT, group] + count * network[_SLOPE, group])
    if mapped < 2:
        return 0.0
    log_unseen = math.log(max(1 - share_seen, 1e-300))
    log_ratio = mapped * math.log(slip) + np.logaddexp(log_sum, log_unseen)
    return np.logaddexp(math.log(network_prior) + log_ratio, math.log(max(1 - network_prior, 1e-300)))
