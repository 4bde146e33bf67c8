"""From pair features to affinity: the chance that two searches belong to one task."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numba import njit

from ...model.formats import SITTING_GAP_SECONDS
from .features import Feature

# The labelled logs have no concepts, results or code, so those features take the weight of their nearest kin.
FEATURE_WEIGHTS = {
    "letters": 6.0,
    "term_cosine": 1.0,
    "term_edit": 0.25,
    "term_jaccard": 0.5,
    "term_overlap": 0.5,
    "concept_overlap": 1.0,
    "query_meaning": 2.0,
    "sentence_meaning": 3.0,
    "url_cosine": 0.75,
    "url_edit": 0.1,
    "page_meaning": 0.25,
    "page_concepts": 0.5,
    "result_concepts": 0.5,
    "code_concepts": 0.5,
    "code_edit": 0.1,
    "code_meaning": 0.25,
}
CUES = ("likeness", "surroundings", "thread", "nearness")
_LIKENESS, _SURROUNDINGS, _THREAD, _NEARNESS = range(len(CUES))
NEAR_SECONDS = 300
THREAD_FADE = 6
THREAD_REACH = 40


@dataclass(frozen=True)
class AffinityModel:
    """A logistic model over `CUES`, and the `coherence` that makes a task. The task benchmark fits both again."""

    weights: tuple[float, ...]
    bias: float
    coherence: float

    def affinity(self, cues: np.ndarray) -> np.ndarray:
        log_odds = np.tensordot(np.array(self.weights, np.float32), cues, 1) + np.float32(self.bias)
        odds = np.exp(log_odds, out=log_odds)
        return odds / (1 + odds)


DEFAULT_MODEL = AffinityModel(weights=(2.67, 6.31, 2.65, 3.46), bias=-5.02, coherence=0.28)
ENCODER_MODEL = AffinityModel(weights=(2.45, 7.48, 3.15, 3.16), bias=-5.77, coherence=0.36)


def pooled_likeness(features: Iterable[Feature], size: int) -> np.ndarray:
    """The weighted mean of the features that both episodes have."""
    total = np.zeros((size, size), np.float32)
    weight = np.zeros((size, size), np.float32)
    for feature in features:
        _pool(total, weight, feature.similarity, feature.known, FEATURE_WEIGHTS[feature.name])
    return np.minimum(total / weight, 1)


def pair_cues(likeness: np.ndarray, clock: np.ndarray) -> np.ndarray:
    """Four square arrays, in the order of `CUES`.

    Surroundings is how alike the searches round one are to those round the other. Thread is the weakest
    link between them, where a step from one search to the next is as strong as the likeness across it.
    """
    unbroken = np.diff(clock) <= SITTING_GAP_SECONDS
    others = likeness.copy()
    np.fill_diagonal(others, 0)
    cues = np.empty((len(CUES), *likeness.shape), np.float32)
    cues[_LIKENESS] = likeness
    # Smoothed down the rows, and then across them.
    others = np.ascontiguousarray(_smoothed(others, unbroken).T)
    np.sqrt(_smoothed(others, unbroken), out=cues[_SURROUNDINGS])
    cues[_THREAD] = _thread(likeness, unbroken)
    seconds_apart = np.subtract.outer(clock, clock, out=cues[_NEARNESS], casting="same_kind")
    # Capped, because arithmetic on vanishing numbers is slow.
    remoteness = np.minimum(np.abs(seconds_apart) / NEAR_SECONDS, 30)
    np.exp(-remoteness, out=cues[_NEARNESS])
    return cues


@njit(cache=True)
def _pool(
    total: np.ndarray, weight: np.ndarray, similarity: np.ndarray, known: np.ndarray, share: float
) -> None:
    shares = (known * share).astype(np.float32)
    for one in np.flatnonzero(known):
        for other in range(len(known)):
            total[one, other] += shares[other] * similarity[one, other]
            weight[one, other] += shares[other]


@njit(cache=True)
def _smoothed(rows: np.ndarray, unbroken: np.ndarray) -> np.ndarray:
    """Each row as a mean of the rows in its sitting, weighted by exp(-steps away), in two sweeps."""
    size = len(rows)
    smooth = -rows
    mass = np.full(size, -1.0)
    for backwards in range(2):
        running = np.zeros(size)
        running_mass = 0.0
        for step in range(size):
            at = size - 1 - step if backwards else step
            gap_crossed = at if backwards else at - 1
            carry = np.exp(-1.0) if step and unbroken[gap_crossed] else 0.0
            running_mass = running_mass * carry + 1
            mass[at] += running_mass
            for column in range(size):
                running[column] = running[column] * carry + rows[at, column] + 1e-20
                smooth[at, column] += running[column]
    for at in range(size):
        for column in range(size):
            smooth[at, column] = max(smooth[at, column], 0) / mass[at]
    return smooth


@njit(cache=True)
def _thread(likeness: np.ndarray, unbroken: np.ndarray) -> np.ndarray:
    size = len(likeness)
    strength = np.zeros(size, np.float32)
    fade = np.exp(-np.arange(THREAD_REACH) / THREAD_FADE)
    for first in range(size):
        last = first
        while last < min(first + THREAD_REACH, size - 1) and unbroken[last]:
            last += 1
        strongest = 0.0
        for later in range(last, first, -1):
            strongest = max(strongest, np.sqrt(likeness[first, later]) * fade[later - first - 1])
            strength[later - 1] = max(strength[later - 1], strongest)
    thread = np.zeros((size, size), np.float32)
    for first in range(size):
        thread[first, first] = 1.0
        weakest = 1.0
        for later in range(first + 1, size):
            weakest = min(weakest, strength[later - 1])
            if weakest == 0:
                break
            thread[first, later] = thread[later, first] = weakest
    return thread
