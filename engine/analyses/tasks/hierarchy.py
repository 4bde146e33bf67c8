"""A course's searches, each placed in its log's rose tree and density-peak tree."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from ..planning.rubric import READ_SECONDS
from .affinity import AffinityModel, pair_cues, pooled_likeness
from .arrangement import GRAINS
from .cut import cut
from .density_peaks import density_peak_tree
from .episodes import Episodes, stretches
from .evidence import Evidence
from .features import pair_features
from .knowledge import concepts_searched
from .outcomes import episode_outcomes
from .rose_tree import TreeSettings, rose_tree
from .subtasks import find_subtasks

# The coherence of each grain but the finest, against the model's own.
_GRAIN_FACTORS = (0.15, 0.45, 1.0, 2.2)
_TASK_GRAIN = _GRAIN_FACTORS.index(1.0)
_REWORDING_LIKENESS = 0.3


def grow_trees(
    episodes: Episodes,
    evidence: Evidence,
    model: AffinityModel,
    progress: Callable[[float], None] = lambda share: None,
) -> pd.DataFrame:
    """A row for each episode, with a label at each of `GRAINS` that is equal within a task.

    `peak_parent` is a row of this table, or -1.
    """
    size = len(episodes.queries)
    grains = np.zeros((len(GRAINS), size), np.int64)
    concept = np.full(size, -1)
    peak_parent = np.full(size, -1)
    peak_edge = np.zeros(size, np.float32)
    peak_radius = np.zeros(size, np.float32)
    like_last = np.zeros(size, np.float32)
    network = evidence.network
    group_of = np.append(network.group_of, -1)
    for piece in (stretch for log in episodes.logs() for stretch in stretches(log, evidence.clock)):
        count = piece.stop - piece.start
        likeness = pooled_likeness(pair_features(evidence, piece), count)
        concept[piece] = concepts_searched(evidence, piece)
        affinity = model.affinity(pair_cues(likeness, evidence.clock[piece]))
        tree = rose_tree(affinity, group_of[concept[piece]], TreeSettings())
        cuts = [cut(*tree, count, model.coherence * factor) for factor in _GRAIN_FACTORS]
        letters = evidence.letters[evidence.query_of[piece]]
        cuts.append(find_subtasks(letters, likeness, cuts[_TASK_GRAIN]))
        grains[:, piece] = np.array(cuts) * size + piece.start
        peaks = density_peak_tree(1 - likeness)
        peak_parent[piece] = np.where(peaks.parent < 0, -1, peaks.parent + piece.start)
        peak_edge[piece] = peaks.edge
        peak_radius[piece] = peaks.radius
        like_last[piece.start + 1 : piece.stop] = likeness.diagonal(1)
        progress(piece.stop / size)

    outcomes = episode_outcomes(episodes)
    terms = np.array([" ".join(some) for some in evidence.queries.terms], object)
    in_code = np.array(
        [", ".join(network.names[at] for at in some) for some in evidence.code.concept_lists], object
    )
    return (
        episodes.queries.rename(columns={"text": "query"})
        .join(outcomes)
        .assign(
            **dict(zip(GRAINS, grains, strict=True)),
            terms=pd.array(terms[evidence.query_of], "str"),
            code_concepts=pd.array(in_code[evidence.code_of], "str"),
            needless=" ".join(evidence.needless),
            merit=_merits(evidence, outcomes),
            rewords=like_last >= _REWORDING_LIKENESS,
            concept=pd.array(np.array([*network.names, None], object)[concept], "str"),
            concept_group=pd.array(np.array([*network.groups, None], object)[group_of[concept]], "str"),
            peak_parent=peak_parent,
            peak_edge=peak_edge,
            peak_radius=peak_radius,
        )
    )


def joined(cohorts: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Several cohorts' tables as one, with their labels kept apart."""
    tables = []
    rows_before = 0
    next_free = dict.fromkeys(("log", *GRAINS), 0)
    for table in cohorts:
        shifted = {name: table[name] + offset for name, offset in next_free.items()}
        peak_parent = table.peak_parent.where(table.peak_parent < 0, table.peak_parent + rows_before)
        tables.append(table.assign(**shifted, peak_parent=peak_parent))
        rows_before += len(table)
        next_free = {name: labels.max() + 1 for name, labels in shifted.items()}
    return pd.concat(tables, ignore_index=True)


def _merits(evidence: Evidence, outcomes: pd.DataFrame) -> np.ndarray:
    """How good a title each search would make: better if it led somewhere, worse for each likely misspelling."""
    terms = evidence.queries.present[evidence.query_of]
    used_once = terms.sum(axis=0) == 1
    likely_misspellings = terms @ used_once
    led_somewhere = outcomes.progressed | (outcomes.longest_read >= READ_SECONDS)
    return np.where(led_somewhere, 1.3, 1) * 0.75**likely_misspellings
