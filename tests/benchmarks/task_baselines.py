"""The task papers' baselines. Each takes a log and a threshold, and gives a label for each search.

Those that learn have a function that fits them on other students and returns such a method.
"""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import squareform
from sklearn.svm import LinearSVC

from studytrail.engine.analyses.tasks.density_peaks import density_peak_tree


def components(linked):
    return connected_components(linked, directed=False)[1]


def timeout(log, _):
    return np.cumsum(np.diff(log.clock, prepend=log.clock[0]) > 1800)


def _content(log):
    """Lucchese and others' similarity: the mean of a letter-gram and an edit similarity."""
    return (log.features["letters"] + log.features["term_edit"]) / 2


def qc_wcc(log, threshold):
    """Weighted connected components: searches are linked where they are alike enough."""
    return components(_content(log) >= threshold)


def qc_htc(log, threshold):
    """Head-tail components: runs of alike searches, merged where their first and last searches are alike."""
    alike = _content(log)
    run = np.cumsum(np.append(True, alike.diagonal(1) < threshold)) - 1
    ends = [np.flatnonzero(run == number)[[0, -1]] for number in range(run[-1] + 1)]
    tasks, label = [], []
    for head, tail in ends:
        nearness = [alike[np.ix_(task, [head, tail])].min() for task in tasks]
        best = int(np.argmax(nearness)) if nearness and max(nearness) >= threshold else len(tasks)
        tasks[best : best + 1] = [[tasks[best][0] if best < len(tasks) else head, tail]]
        label.append(best)
    return np.array(label)[run]


def average_linkage(similarity, threshold):
    if len(similarity) < 2:
        return np.zeros(len(similarity))
    return fcluster(
        linkage(squareform(np.clip(1 - similarity, 0, 1), checks=False), "average"), 1 - threshold, "distance"
    )


def letters_and_time(log, threshold):
    return average_linkage(
        0.8 * log.features["letters"] + 0.2 * np.exp(-abs(log.clock[:, None] - log.clock) / 1800), threshold
    )


def hcdp(log, threshold):
    """The density-peak tree, cut at its long edges."""
    tree = density_peak_tree(1 - log.cues[0])
    return components(
        (tree.parent[:, None] == np.arange(len(tree.parent))) & (tree.edge < 1 - threshold)[:, None]
    )


def _pairs(log):
    steps = np.arange(len(log.clock))
    gap = abs(log.clock[:, None] - log.clock)
    names = (
        "letters",
        "term_cosine",
        "term_edit",
        "term_jaccard",
        "term_overlap",
        "query_meaning",
        "url_cosine",
    )
    columns = [log.features.get(name, gap * 0) for name in names]
    return np.stack(
        [*columns, np.exp(-gap / 300), np.exp(-gap / 1800), abs(steps[:, None] - steps) == 1], axis=-1
    )


def fit_cluster_svm(logs):
    """An SVM says whether two searches share a task, and its links are closed transitively."""
    samples = [(_pairs(log)[log.sample], log.same[log.sample], log.weights) for log in logs]
    svm = LinearSVC(C=100).fit(*(np.concatenate(column) for column in zip(*samples, strict=True)))
    return lambda log, threshold: components(
        _pairs(log) @ svm.coef_[0] + svm.intercept_[0] >= 3 * threshold - 0.5
    )


def fit_best_link_svm(logs):
    """Each search links to its best predecessor or to none; the links are latent, so fitting alternates."""
    weights, bias = np.eye(10)[0], 0.0
    for _ in range(3):
        rows, linked = [], []
        for log in logs:
            pairs = _pairs(log)
            for at in range(1, len(pairs)):
                for is_same in (True, False):
                    if len(earlier := pairs[at, :at][log.same[at, :at] == is_same]):
                        rows.append(earlier[np.argmax(earlier @ weights)])
                        linked.append(is_same)
        svm = LinearSVC().fit(rows, linked)
        weights, bias = svm.coef_[0], svm.intercept_[0]

    def best_link(log, threshold):
        scores = np.where(np.tri(len(log.clock), k=-1), _pairs(log) @ weights + bias, -np.inf)
        return components((scores == scores.max(axis=1, keepdims=True)) & (scores >= 3 * threshold - 1.2))

    return best_link


def mmr_tree(attributes, least_roughness=1.0):
    """Min-Min-Roughness as a parent array: split on the value whose rough-set roughness is least."""
    parent = [-1] * len(attributes)

    def split(rows, above):
        if len(rows) == 1:
            parent[rows[0]] = above
            return
        parent.append(above)
        node, options = len(parent) - 1, []
        columns = [column for column in attributes[rows].T if len(set(column)) > 1]
        for at, column in enumerate(columns):
            for value in np.unique(column):
                inside = column == value
                others = [other for place, other in enumerate(columns) if place != at]
                roughness = [
                    1 - (~np.isin(other, other[~inside])).sum() / np.isin(other, other[inside]).sum()
                    for other in others
                ]
                options.append((min(roughness, default=0), -inside.sum(), inside))
        best = min(options, key=lambda option: option[:2], default=None)
        parts = (rows[best[2]], rows[~best[2]]) if best and best[0] <= least_roughness else rows[:, None]
        for part in parts:
            split(part, node)

    split(np.arange(len(attributes)), -1)
    return np.array(parent)


def mmr(log, threshold):
    """MMR's tree, cut where the mean likeness inside a node reaches the threshold."""
    count = len(log.clock)
    members = [[] for _ in log.mmr]
    for leaf in range(count):
        node = leaf
        while node >= 0:
            members[node].append(leaf)
            node = log.mmr[node]
    label = np.arange(count)
    for node in sorted(range(count, len(members)), key=lambda node: len(members[node])):
        inside = log.cues[0][np.ix_(members[node], members[node])]
        if (inside.sum() - inside.trace()) / (len(inside) ** 2 - len(inside)) >= threshold:
            label[members[node]] = node
    return label
