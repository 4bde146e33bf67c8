"""Slow, obvious versions of the task engine's fast routines."""

import itertools
import math

import numpy as np

from studytrail.engine.analyses.tasks import affinity
from studytrail.engine.analyses.tasks.rose_tree import MARGIN


def leaves(tree):
    return [tree] if isinstance(tree, int) else [leaf for child in tree for leaf in leaves(child)]


def nested(parent, searches):
    """A parent array as sets within sets."""

    def build(node):
        return (
            node
            if node < searches
            else frozenset(build(int(child)) for child in np.flatnonzero(parent == node))
        )

    return build(len(parent) - 1)


def rose_tree(matrix, groups, settings):
    mapped = [group for group in groups if group >= 0]
    shares = {group: mapped.count(group) / len(mapped) for group in mapped}
    a, b = settings.shape, settings.shape / (settings.inside * settings.scale)
    rate, slip = settings.background * settings.scale, settings.slip

    def f(members):
        counts = [matrix[i, j] * settings.scale for i, j in itertools.combinations(members, 2)]
        n, total = len(counts), sum(counts)
        together = b**a / math.gamma(a) * math.gamma(a + total) / (b + n) ** (a + total)
        seen = [groups[member] for member in members if groups[member] >= 0]
        network = slip ** len(seen) * sum(
            p * (1 + (1 - slip) / (slip * p)) ** seen.count(s) for s, p in shares.items()
        )
        mixed = settings.network_prior * (network if shares else 1) + 1 - settings.network_prior
        return together / (rate**total * math.exp(-n * rate)) * mixed

    def p(tree):
        if isinstance(tree, int):
            return 1
        pi = 1 - (1 - settings.gamma) ** (len(tree) - 1)
        return pi * f(leaves(tree)) + (1 - pi) * math.prod(map(p, tree))

    def merge(pair):
        one, other = pair
        best = frozenset(pair)
        for opens_one, opens_other in () if settings.binary else ((True, False), (False, True), (True, True)):
            if not (opens_one and isinstance(one, int)) and not (opens_other and isinstance(other, int)):
                shape = frozenset([*(one if opens_one else [one]), *(other if opens_other else [other])])
                best = shape if math.log(p(shape) / p(best)) > MARGIN else best
        mean = matrix[np.ix_(leaves(one), leaves(other))].mean()
        gain = math.log(p(best) / p(one) / p(other))
        return gain if gain > MARGIN and mean > settings.background else mean - 1, best, pair

    forest = list(range(len(matrix)))
    while len(forest) > 1:
        _, merged, pair = max(map(merge, itertools.combinations(forest, 2)), key=lambda found: found[0])
        forest = sorted(
            [merged, *(tree for tree in forest if tree not in pair)], key=lambda tree: min(leaves(tree))
        )
    return forest[0]


def density_peaks(distance):
    n = len(distance)
    radius = [sorted([0, *np.delete(distance[i], i)])[min(5, n - 1)] for i in range(n)]
    order = sorted(range(n), key=lambda i: (radius[i], i))
    parent = {i: min(order[:rank], key=lambda j: distance[i, j], default=-1) for rank, i in enumerate(order)}
    return [parent[i] for i in range(n)], radius


def pair_cues(likeness, clock):
    n = len(clock)
    sitting = np.cumsum(np.diff(clock, prepend=clock[:1]) > 1800)
    near = np.array(
        [[math.exp(-abs(i - j)) * (sitting[i] == sitting[j]) for j in range(n)] for i in range(n)]
    )
    near /= near.sum(1, keepdims=True)
    links = [
        (i, j)
        for i, j in itertools.combinations(range(n), 2)
        if sitting[i] == sitting[j] and j - i <= affinity.THREAD_REACH
    ]
    steps = [
        max(
            (
                likeness[i, j] ** 0.5 * math.exp(-(j - i - 1) / affinity.THREAD_FADE)
                for i, j in links
                if i <= step < j
            ),
            default=0,
        )
        for step in range(n - 1)
    ]
    return [
        likeness,
        np.sqrt(near @ (likeness * (1 - np.eye(n))) @ near.T),
        [[min(steps[min(i, j) : max(i, j)], default=1) for j in range(n)] for i in range(n)],
        np.exp(-abs(clock[:, None] - clock) / affinity.NEAR_SECONDS),
    ]
