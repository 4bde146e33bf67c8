"""A course's searches, each placed in its task, its subtask and its log's density-peak tree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from studytrail.engine.tasks.affinity import AffinityModel, pair_cues, pooled_likeness
from studytrail.engine.tasks.cut import TASK_COHERENCE, cut
from studytrail.engine.tasks.density_peaks import density_peak_tree
from studytrail.engine.tasks.episodes import Episodes, stretches
from studytrail.engine.tasks.evidence import Evidence
from studytrail.engine.tasks.features import pair_features
from studytrail.engine.tasks.knowledge import concepts_searched
from studytrail.engine.tasks.outcomes import episode_outcomes
from studytrail.engine.tasks.rose_tree import TreeSettings, rose_tree
from studytrail.engine.tasks.subtasks import find_subtasks
from studytrail.engine.tasks.titles import title_of


@dataclass(frozen=True)
class TaskSettings:
    model: AffinityModel = field(default_factory=AffinityModel)
    tree: TreeSettings = field(default_factory=TreeSettings)
    coherence: float = TASK_COHERENCE


def find_tasks(
    episodes: Episodes,
    evidence: Evidence,
    settings: TaskSettings,
    progress: Callable[[float], None] = lambda share: None,
) -> pd.DataFrame:
    """A row for each episode. `task` counts from 1 within a student, and `subtask` within a task.

    `peak_parent` is a row of this table, or -1.
    """
    size = len(episodes.queries)
    task, concept, peak_parent = np.full((3, size), -1)
    peak_edge, peak_radius = np.zeros((2, size), np.float32)
    group_of = np.append(evidence.network.group_of, -1)
    pieces = [stretch for log in episodes.logs() for stretch in stretches(log, evidence.clock)]
    for piece in pieces:
        count = piece.stop - piece.start
        likeness = pooled_likeness(pair_features(evidence, piece), count)
        affinity = settings.model.affinity(pair_cues(likeness, evidence.clock[piece]))
        concept[piece] = concepts_searched(evidence, piece)
        tree = rose_tree(affinity, group_of[concept[piece]], settings.tree)
        task[piece] = cut(*tree, count, settings.coherence) + 2 * piece.start
        parent, peak_edge[piece], peak_radius[piece] = density_peak_tree(1 - likeness)
        peak_parent[piece] = np.where(parent < 0, -1, parent + piece.start)
        progress(piece.stop / size)
    subtask = find_subtasks(evidence, task, pieces)

    terms = [evidence.queries.terms[text] for text in evidence.query_of.tolist()]
    searches = episodes.queries.rename(columns={"text": "query"}).join(episode_outcomes(episodes))
    texts = searches["query"].tolist()
    in_time = searches.sort_values("clock", kind="stable").index
    return searches.assign(
        task=_numbered(task, pd.factorize(searches.student)[0], in_time),
        subtask=_numbered(subtask, task, in_time),
        task_title=_titles(task, texts, terms),
        subtask_title=_titles(subtask, texts, terms),
        concept=pd.array(np.array([*evidence.network.names, None], object)[concept], "str"),
        term_count=np.array([len(some) for some in terms], int),
        new_terms=_new_terms(task, terms),
        peak_parent=peak_parent,
        peak_edge=peak_edge,
        peak_radius=peak_radius,
    )


def _numbered(labels: np.ndarray, within: np.ndarray, in_time: pd.Index) -> np.ndarray:
    """Labels as 1, 2, 3... in the order in which each first appears."""
    firsts = pd.DataFrame({"label": labels, "within": within}).loc[in_time].drop_duplicates("label")
    numbers = (firsts.groupby("within").cumcount() + 1).set_axis(firsts.label)
    return numbers.reindex(labels).to_numpy()


def _titles(labels: np.ndarray, texts: Sequence[str], terms: Sequence[list[str]]) -> pd.Series:
    members: dict[int, list[int]] = {}
    for at, label in enumerate(labels.tolist()):
        members.setdefault(label, []).append(at)
    titles = {
        label: title_of([texts[at] for at in rows], [terms[at] for at in rows])
        for label, rows in members.items()
    }
    return pd.Series([titles[label] for label in labels.tolist()], dtype="str")


def _new_terms(task: np.ndarray, terms: Sequence[list[str]]) -> np.ndarray:
    """How many terms of each search were not yet tried in its task."""
    tried: dict[int, set[str]] = {}
    counts = []
    for label, some in zip(task.tolist(), terms, strict=True):
        seen = tried.setdefault(label, set())
        before = len(seen)
        seen.update(some)
        counts.append(len(seen) - before)
    return np.array(counts, int)
