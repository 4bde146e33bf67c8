"""The clustered Pearson filter: Algorithm 2 of the recommender paper."""

import warnings

import numpy as np
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize

NEIGHBOURS, CLUSTER_SIZE, FEWEST_SHARED = 20, 250, 3


def implied_ratings(opens: np.ndarray) -> np.ndarray:
    """Nobody rates course resources, so a rating is clip(1 + log2 opens, 1, 5), and 0 for none."""
    return np.where(opens > 0, np.clip(1 + np.log2(np.maximum(opens, 1)), 1, 5), 0).astype(np.float32)


def clustered_pearson(ratings: np.ndarray, cluster_size: int = CLUSTER_SIZE) -> tuple[np.ndarray, np.ndarray]:
    """Each learner's predicted rating of each item, and how many of their neighbours opened it."""
    predicted, backing = np.zeros((2, *ratings.shape), np.float32)
    for members in _clusters(ratings, cluster_size):
        predicted[members], backing[members] = _within_cluster(ratings[members].astype(np.float64))
    return predicted, backing


def pearson_weights(ratings: np.ndarray) -> np.ndarray:
    """Equation 1: the correlation of each two learners over the items that both have rated."""
    rated = (ratings > 0).astype(float)
    deviations = _deviations(ratings)[1]
    spread = deviations**2 @ rated.T
    weights = deviations @ deviations.T / np.maximum(np.sqrt(spread * spread.T), 1e-9)
    np.fill_diagonal(weights, 0)
    return np.where(rated @ rated.T >= FEWEST_SHARED, weights, 0)


def _clusters(ratings: np.ndarray, cluster_size: int) -> list[np.ndarray]:
    count = len(ratings) // cluster_size
    if count < 2:
        return [np.arange(len(ratings))]
    with warnings.catch_warnings():
        # Learners with equal histories can leave a cluster empty.
        warnings.simplefilter("ignore", ConvergenceWarning)
        labels = KMeans(count, n_init=1, max_iter=20, random_state=0).fit_predict(normalize(ratings))
    return [np.flatnonzero(labels == label) for label in np.unique(labels)]


def _within_cluster(ratings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Equation 2: the learner's mean, plus the neighbours' weighted deviations from theirs."""
    weights = pearson_weights(ratings).round(9)
    farther = np.argsort(-weights, axis=1, kind="stable")[:, NEIGHBOURS:]
    np.put_along_axis(weights, farther, 0, axis=1)
    weights = np.maximum(weights, 0)
    means, deviations = _deviations(ratings)
    rated = (ratings > 0).astype(float)
    return means + weights @ deviations / np.maximum(weights @ rated, 1e-9), (weights > 0) @ rated


def _deviations(ratings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    rated = ratings > 0
    means = ratings.sum(1, keepdims=True) / np.maximum(rated.sum(1, keepdims=True), 1)
    return means, np.where(rated, ratings - means, 0)
