"""The class task map: what students needed to look up for each assignment, joined across students."""

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from ...text.bags import bag_rows, unit_sparse
from .titles import title_of

ALIKE = 0.25
_MOST_CLUSTERED = 1500


def join_across_students(searches: pd.DataFrame) -> pd.DataFrame:
    """`need` and `need_title` for each search. Subtasks are what is joined: a whole task is often a whole topic."""
    searches = searches[
        ["assignment", "student", "task", "subtask", "terms", "concept", "last_url", "query", "needless"]
    ]
    need = pd.Series(0, searches.index)
    for _, rows in searches.groupby("assignment"):
        unit = rows.groupby(["student", "task", "subtask"]).ngroup().to_numpy()
        bags: list[list[str]] = [[] for _ in range(unit.max() + 1)]
        clues = zip(
            unit.tolist(),
            rows.terms.tolist(),
            rows.concept.fillna("").tolist(),
            rows.last_url.fillna("").tolist(),
            strict=True,
        )
        for at, said, concept, url in clues:
            bags[at] += [*said.split(), *(f"={clue}" for clue in (concept, url) if clue)]
        need[rows.index] = need.max() + 1 + _clusters(bags)[unit]
    needless = frozenset(searches.needless.iloc[0].split())
    # Each student's wording counts once, so that one who repeats does not name the need.
    once = (
        searches[["student", "terms", "query"]]
        .assign(need=need)
        .drop_duplicates(["need", "student", "terms"])
        .groupby("need")
        .head(300)
    )
    titles = {}
    queries, terms = once["query"].to_numpy(), once.terms.to_numpy()
    for number, at in once.groupby("need").indices.items():
        titles[number] = title_of(
            queries[at].tolist(), [text.split() for text in terms[at]], [1] * len(at), needless
        )
    return pd.DataFrame({"need": need, "need_title": need.map(titles)})


def _clusters(bags: list[list[str]]) -> np.ndarray:
    """Average linkage on a sample; the rest go to the nearest cluster, or stand alone."""
    present, _ = bag_rows(bags)
    uses = np.bincount(present.indices, minlength=present.shape[1])
    # What only one subtask has cannot join it to another, and should count for little against it.
    rows = unit_sparse(present, np.log((len(bags) + 1) / np.maximum(uses, 1)) * np.where(uses > 1, 1, 0.4))
    if len(bags) < 2:
        return np.zeros(len(bags), int)
    sample = np.unique(np.linspace(0, len(bags) - 1, min(len(bags), _MOST_CLUSTERED)).astype(int))
    distance = np.clip(1 - (rows[sample] @ rows[sample].T).toarray(), 0, 1)
    labels = fcluster(linkage(squareform(distance, checks=False), "average"), 1 - ALIKE, "distance") - 1
    if len(sample) == len(bags):
        return labels
    means = csr_array((1 / np.bincount(labels)[labels], (labels, np.arange(len(sample))))) @ rows[sample]
    nearness = rows @ means.T
    return np.where(
        nearness.max(axis=1).toarray() >= ALIKE, nearness.argmax(axis=1), len(sample) + np.arange(len(bags))
    )
