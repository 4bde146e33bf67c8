import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as some

from studytrail.engine.analyses.tasks.affinity import pair_cues
from studytrail.engine.analyses.tasks.cut import cut
from studytrail.engine.analyses.tasks.density_peaks import density_peak_tree
from studytrail.engine.analyses.tasks.rose_tree import TreeSettings, rose_tree
from tests.engine.analyses.tasks import twins

SEEDS, SIZES = some.integers(0, 10_000), some.integers(1, 9)


def random_likeness(seed, size, power=2):
    upper = np.triu(np.random.default_rng(seed).random((size, size), np.float32) ** power, 1)
    return upper + upper.T + np.eye(size, dtype=np.float32)


@given(
    SEEDS,
    SIZES,
    some.sampled_from([TreeSettings(), TreeSettings(network_prior=0), TreeSettings(binary=True)]),
)
def test_the_rose_tree_equals_its_twin(seed, size, settings):
    affinity = random_likeness(seed, size).astype(float)
    groups = np.random.default_rng(seed).integers(-1, 3, size)
    tree = rose_tree(affinity, groups, settings)
    assert twins.nested(tree.parent, size) == twins.rose_tree(affinity, groups.tolist(), settings)


@given(SEEDS, some.integers(2, 9))
def test_coherence_is_the_mean_affinity_across_children(seed, size):
    affinity = random_likeness(seed, size, power=0.3)
    tree = rose_tree(affinity, np.full(size, -1), TreeSettings())
    children = itertools.combinations(map(twins.leaves, twins.nested(tree.parent, size)), 2)
    across = [affinity[i, j] for one, other in children for i in one for j in other]
    assert tree.coherence[-1] == pytest.approx(np.mean(across), abs=1e-6)


@given(SEEDS, SIZES)
def test_the_density_peak_tree_equals_its_twin_with_ties(seed, size):
    distance = (1 - random_likeness(seed, size)).round(1)
    tree = density_peak_tree(distance)
    assert (tree.parent.tolist(), tree.radius.tolist()) == twins.density_peaks(distance)


@given(SEEDS, SIZES)
def test_the_cues_equal_their_twin(seed, size):
    likeness, clock = (
        random_likeness(seed, size),
        1.7e9 + np.random.default_rng(seed).exponential(900, size).cumsum(),
    )
    np.testing.assert_allclose(pair_cues(likeness, clock), twins.pair_cues(likeness, clock), atol=1e-3)


@pytest.mark.parametrize("size", [0, 1, 2, 30])
def test_identical_searches_make_one_tree_and_one_task(size):
    ones = np.ones((size, size), np.float32)
    tree = rose_tree(ones, np.full(size, -1), TreeSettings())
    assert (tree.parent == -1).sum() == (density_peak_tree(1 - ones).parent == -1).sum() == min(size, 1)
    assert len(set(cut(*tree, size, 0.3))) == min(size, 1)
    assert np.isfinite(pair_cues(ones, np.zeros(size))).all()


def test_planted_tasks_are_recovered():
    truth = np.random.default_rng(0).integers(0, 6, 60)
    affinity = np.where(truth[:, None] == truth, 0.6, 0) + 0.3 * random_likeness(0, 60)
    found = cut(*rose_tree(affinity, np.full(60, -1), TreeSettings()), 60, 0.3)
    assert ((found[:, None] == found) == (truth[:, None] == truth)).all()


def test_the_knowledge_network_breaks_a_tie_in_favour_of_one_group():
    affinity = np.array([[1, 0.7, 0.7], [0.7, 1, 0], [0.7, 0, 1]])
    for groups, pair in (([0, 0, 1], {0, 1}), ([0, 1, 0], {0, 2})):
        tree = rose_tree(affinity, np.array(groups), TreeSettings(binary=True))
        assert frozenset(pair) in twins.nested(tree.parent, 3)
