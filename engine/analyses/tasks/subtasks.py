"""Subtasks: the searches of a task, grouped by what sets them apart from its others."""

import numpy as np
from scipy.sparse import csr_array

from ...text.bags import gram, unit_sparse
from .cut import cut
from .rose_tree import TreeSettings, rose_tree

SUBTASK_COHERENCE = 0.3
_TELLING_WEIGHT = 0.6
_NEXT_BONUS = 0.12


def find_subtasks(letters: csr_array, likeness: np.ndarray, task: np.ndarray) -> np.ndarray:
    """A number for each search of one log, equal within a subtask.

    Affinity is near 1 all through a task, so the tree is flat there. A second tree is grown on likeness,
    blended with a cosine in which a run of letters weighs less the more of the task's searches have it.
    """
    task_of_entry = np.repeat(task, np.diff(letters.indptr))
    pairs, column, uses = np.unique(
        task_of_entry * letters.shape[1] + letters.indices, return_inverse=True, return_counts=True
    )
    telling = letters.data * np.log((np.bincount(task)[task_of_entry] + 1) / uses[column])
    rows = unit_sparse(csr_array((telling, column, letters.indptr), shape=(len(task), len(pairs) + 1)))
    alike = _TELLING_WEIGHT * gram(rows, np.arange(len(task))) + (1 - _TELLING_WEIGHT) * likeness
    steps = np.arange(len(task) - 1)
    alike[steps, steps + 1] += _NEXT_BONUS
    alike[steps + 1, steps] += _NEXT_BONUS
    same_task = task[:, None] == task
    no_groups = np.full(len(task), -1)
    tree = rose_tree(np.minimum(alike, 1) * same_task, no_groups, TreeSettings())
    subtask = cut(*tree, len(task), SUBTASK_COHERENCE)
    # A task's number is a node of a tree, so it is below twice the number of searches.
    return subtask * 2 * len(task) + task
