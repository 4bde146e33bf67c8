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
        subtask_of = rows.groupby(["student", "task", "subtask"]).ngroup().to_numpy()
        bags: list[list[str]] = [[] for _ in range(subtask_of.max() + 1)]
        clues = zip(
            subtask_of.tolist(),
            rows.terms.tolist(),
            rows.concept.fillna("").tolist(),
            rows.last_url.fillna("").tolist(),
            strict=True,
        )
        for at, search_terms, concept, url in clues:
            bags[at] += [*search_terms.split(), *(f"={clue}" for clue in (concept, url) if clue)]
        need[rows.index] = need.max() + 1 + _clusters(bags)[subtask_of]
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
    queries = once["query"].to_numpy()
    terms = once.terms.to_numpy()
    for number, at in once.groupby("need").indices.items():
        wordings = queries[at].tolist()
        term_lists = [text.split() for text in terms[at]]
        equal_merits = [1] * len(at)
        titles[number] = title_of(wordings, term_lists, equal_merits, needless)
    return pd.DataFrame({"need": need, "need_title": need.map(titles)})


def _clusters(bags: list[list[str]]) -> np.ndarray:
    """Average linkage on a sample; the rest go to the nearest cluster, or stand alone."""
    present, _ = bag_rows(bags)
    uses = np.bincount(present.indices, minlength=present.shape[1])
    rarity = np.log((len(bags) + 1) / np.maximum(uses, 1))
    # What only one subtask has cannot join it to another, and should count for little against it.
    rows = unit_sparse(present, rarity * np.where(uses > 1, 1, 0.4))
    if len(bags) < 2:
        return np.zeros(len(bags), int)
    sample = np.unique(np.linspace(0, len(bags) - 1, min(len(bags), _MOST_CLUSTERED)).astype(int))
    distance = np.clip(1 - (rows[sample] @ rows[sample].T).toarray(), 0, 1)
    tree = linkage(squareform(distance, checks=False), "average")
    labels = fcluster(tree, 1 - ALIKE, "distance") - 1
    if len(sample) == len(bags):
        return labels
    share_of_cluster = 1 / np.bincount(labels)[labels]
    means = csr_array((share_of_cluster, (labels, np.arange(len(sample))))) @ rows[sample]
    nearness = rows @ means.T
    is_near = nearness.max(axis=1).toarray() >= ALIKE
    own_cluster = len(sample) + np.arange(len(bags))
    return np.where(is_near, nearness.argmax(axis=1), own_cluster)
