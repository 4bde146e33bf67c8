"""Subtasks: the searches of a task, grouped by what sets them apart from its others."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array

from studytrail.engine.tasks.cut import cut
from studytrail.engine.tasks.evidence import Evidence
from studytrail.engine.tasks.rose_tree import TreeSettings, rose_tree
from studytrail.engine.text.bags import gram, unit_sparse

SUBTASK_COHERENCE = 0.3


def find_subtasks(evidence: Evidence, task: np.ndarray, stretches: Iterable[slice]) -> np.ndarray:
    """A number for each search, equal within a subtask.

    Affinity is near 1 all through a task, so the tree is flat there. A second tree is grown on term
    cosine, in which a term weighs less the more of the task's searches have it.
    """
    terms = evidence.queries.weighted[evidence.query_of]
    task_of_entry = np.repeat(task, np.diff(terms.indptr))
    pairs, column, uses = np.unique(
        task_of_entry * terms.shape[1] + terms.indices, return_inverse=True, return_counts=True
    )
    telling = terms.data * np.log((np.bincount(task)[task_of_entry] + 1) / uses[column])
    # Each task has columns of its own, so searches of different tasks share nothing.
    rows = unit_sparse(csr_array((telling, column, terms.indptr), shape=(len(task), len(pairs) + 1)))
    subtask = np.empty(len(task), np.int64)
    for stretch in stretches:
        chosen = np.arange(stretch.start, stretch.stop)
        text, tasks = evidence.query_of[stretch], task[stretch]
        alike = np.maximum(gram(rows, chosen), (text[:, None] == text) & (tasks[:, None] == tasks))
        tree = rose_tree(alike, np.full(len(chosen), -1), TreeSettings())
        subtask[stretch] = cut(*tree, len(chosen), SUBTASK_COHERENCE) + 2 * stretch.start
    return subtask
