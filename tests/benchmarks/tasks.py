"""Task accuracy beside the papers' baselines, on students that nothing was fitted on, and speed.

The score is pairwise F1 for each student, then the mean. Students of both data sets are dealt into five
folds; each method's weights and its one threshold are fitted on four, for both sets together.
"""

import importlib.util
import timeit
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.linear_model import LogisticRegression

from studytrail.engine.analyses.shared_values import concept_network
from studytrail.engine.analyses.tasks.affinity import DEFAULT_MODEL, AffinityModel, pair_cues, pooled_likeness
from studytrail.engine.analyses.tasks.cut import cut
from studytrail.engine.analyses.tasks.density_peaks import density_peak_tree
from studytrail.engine.analyses.tasks.episodes import gather_episodes
from studytrail.engine.analyses.tasks.evidence import gather_evidence
from studytrail.engine.analyses.tasks.features import pair_features
from studytrail.engine.analyses.tasks.rose_tree import TreeSettings, rose_tree
from studytrail.engine.analyses.tasks.searchers import clicked_resources, searchers_activity
from studytrail.engine.store import courses
from studytrail.engine.store.connection import reading
from studytrail.engine.store.loading import load_course
from studytrail.engine.text.encoder import SUGGESTED_ENCODER
from tests.benchmarks import task_baselines as baselines
from tests.benchmarks.courses import DATA, public_course, show

SETS, FOLDS, THRESHOLDS = ("webis", "tranx"), 5, np.arange(0.04, 0.8, 0.04)


def pairwise_f1(truth, found):
    upper = np.triu_indices(len(truth), 1)
    same, joined = ((np.asarray(labels)[:, None] == np.asarray(labels))[upper] for labels in (truth, found))
    return 2 * (same & joined).sum() / (same.sum() + joined.sum()) if same.any() or joined.any() else 1.0


def with_truth(searches, name):
    truth = pd.read_csv(DATA / name / "truth.csv", dtype=str, keep_default_na=False)
    truth = truth.assign(
        time=pd.to_datetime(truth.time).dt.tz_localize(None), query=truth.text.str.strip(), truth=truth.task
    )
    key = ["student", "time", "query"]
    return searches.assign(time=searches.time.dt.tz_localize(None)).merge(
        truth[[*key, "truth"]].drop_duplicates(key), on=key, how="left"
    )


def evidence_of(course, encoder=""):
    with reading(course.store) as connection:
        data = load_course(connection, courses.require(connection, course.name))
    activity = searchers_activity(data.activity)
    pages = clicked_resources(activity, data.resources)
    episodes = gather_episodes(activity)
    return episodes, gather_evidence(
        episodes, pages, concept_network(data.concepts, data.settings.language), encoder
    )


def mmr_attributes(evidence, log, groups):
    """Each search's group, rarest term, first page and sitting."""
    terms, pages = evidence.queries.weighted[evidence.query_of[log]], evidence.opened[log]
    first_page = [
        pages.indices[start] if end > start else -1
        for start, end in zip(pages.indptr, pages.indptr[1:], strict=False)
    ]
    sitting = np.cumsum(np.diff(evidence.clock[log], prepend=0) > 1800)
    return np.column_stack([groups, terms.argmax(axis=1), first_page, sitting])


def logs_of(course, encoder=""):
    episodes, evidence = evidence_of(course, encoder)
    truth = pd.factorize(with_truth(episodes.queries.rename(columns={"text": "query"}), course.name).truth)[0]
    logs = list(episodes.logs())
    folds = np.random.default_rng(0).permutation(len(logs)) % FOLDS
    for log, fold in zip(logs, folds, strict=True):
        features, count = list(pair_features(evidence, log)), log.stop - log.start
        same = truth[log][:, None] == truth[log]
        # Every pair of one task and a sample of the rest, weighted so that each student counts alike.
        kept = min(1, 6000 / count**2)
        sample = np.nonzero(np.triu(same | (np.random.default_rng(0).random(same.shape) < kept), 1))
        yield SimpleNamespace(
            **{
                "set": course.name,
                "fold": fold,
                "truth": truth[log],
                "clock": evidence.clock[log],
                "same": same,
                "sample": sample,
            },
            weights=np.where(same[sample], 1, 1 / kept) / (same[sample].sum() + 3) / len(logs),
            features={one.name: one.similarity * np.outer(one.known, one.known) for one in features},
            cues=pair_cues(pooled_likeness(features, count), evidence.clock[log]),
            mmr=None if encoder else baselines.mmr_tree(mmr_attributes(evidence, log, np.zeros(count, int))),
        )


def fit_affinity(logs):
    samples = [(np.moveaxis(log.cues, 0, -1)[log.sample], log.same[log.sample], log.weights) for log in logs]
    fitted = LogisticRegression(C=1000).fit(
        *(np.concatenate(column) for column in zip(*samples, strict=True))
    )
    return AffinityModel(
        tuple(fitted.coef_[0].astype(float).round(2).tolist()), round(float(fitted.intercept_[0]), 2), 0
    )


def by_tree(settings):
    def fit(logs):
        model, trees = fit_affinity(logs), {}

        def method(log, threshold):
            if id(log) not in trees:
                trees[id(log)] = rose_tree(model.affinity(log.cues), np.full(len(log.clock), -1), settings)
            return cut(*trees[id(log)], len(log.clock), threshold)

        return method

    return fit


def by_linkage(logs):
    model = fit_affinity(logs)
    return lambda log, threshold: baselines.average_linkage(model.affinity(log.cues), threshold)


def unfitted(method):
    return lambda logs: method


# With no concept list, as in these two sets, IBRT is BRT.
METHODS = {
    "Studytrail (IBRT, here BRT)": by_tree(TreeSettings()),
    "BHC, on our affinity": by_tree(TreeSettings(binary=True)),
    "Average linkage, on our affinity": by_linkage,
    "Letters and time, average linkage": unfitted(baselines.letters_and_time),
    "BestLink-SVM": baselines.fit_best_link_svm,
    "Cluster-SVM": baselines.fit_cluster_svm,
    "QC-WCC": unfitted(baselines.qc_wcc),
    "QC-HTC": unfitted(baselines.qc_htc),
    "HCDP": unfitted(baselines.hcdp),
    "MMR": unfitted(baselines.mmr),
    "30-minute timeout": unfitted(baselines.timeout),
}


def scores_by_threshold(method, logs):
    return pd.DataFrame(
        [[pairwise_f1(log.truth, method(log, threshold)) for threshold in THRESHOLDS] for log in logs]
    )


def best_threshold(scores, sets):
    return int(scores.groupby(sets).mean().mean().rolling(3, center=True, min_periods=1).mean().argmax())


def held_out(fit, logs):
    folds, sets, found = (
        np.array([log.fold for log in logs]),
        np.array([log.set for log in logs]),
        np.zeros(len(logs)),
    )
    scored = {}
    for fold in range(FOLDS):
        method = fit([log for log in logs if log.fold != fold])
        scores = scored[method] = scored[method] if method in scored else scores_by_threshold(method, logs)
        found[folds == fold] = scores.loc[
            folds == fold, best_threshold(scores[folds != fold], sets[folds != fold])
        ]
    return found


def refitted(logs):
    scores = scores_by_threshold(by_tree(TreeSettings())(logs), logs)
    return replace(
        fit_affinity(logs),
        coherence=round(float(THRESHOLDS[best_threshold(scores, np.array([log.set for log in logs]))]), 2),
    )


def exported_score(course):
    searches = with_truth(course.table("tasks"), course.name)
    return np.mean([pairwise_f1(rows.truth, rows.task) for _, rows in searches.groupby("student")])


def accuracy(both):
    logs = [log for course in both for log in logs_of(course)]
    scores = pd.DataFrame({name: held_out(fit, logs) for name, fit in METHODS.items()})
    print(f"\nFitted on every student: DEFAULT_MODEL = {refitted(logs)}")
    exported = {"default": [exported_score(course) for course in both]}
    if importlib.util.find_spec("sentence_transformers"):
        encoded = [log for course in both for log in logs_of(course, SUGGESTED_ENCODER)]
        scores["Studytrail with the encoder"] = held_out(by_tree(TreeSettings()), encoded)
        print(f"Fitted on every student: ENCODER_MODEL = {refitted(encoded)}")
        for course in both:
            course.correct.set_encoder(SUGGESTED_ENCODER)
        exported["with the encoder"] = [exported_score(course) for course in both]
    sets = np.array([log.set for log in logs])
    behind = scores.rsub(scores.iloc[:, 0], axis=0)
    comparison = {
        "we lead by": behind.mean(),
        "±": 1.96 * behind.sem(),
        "students we lose": (behind < -0.05).sum(),
    }
    show("Held-out pairwise F1", scores.groupby(sets).mean().T[list(SETS)].assign(**comparison))
    tasks = pd.cut(
        [len(set(log.truth)) for log in logs], [0, 3, 6, 15, 1000], labels=["1-3", "4-6", "7-15", "16+"]
    )
    show("By the student's number of tasks", scores.groupby(tasks, observed=True).mean().T)
    show(
        "Through `export tasks`, with the shipped weights (fitted on these students)",
        pd.DataFrame(exported, SETS).T,
    )


def speed(course, size=1000):
    def best(work):
        return min(timeit.repeat(work, number=1, repeat=5)) * 1000

    episodes, evidence = evidence_of(course)
    # Many people's searches end to end, as one log.
    log, clock = slice(0, size), np.cumsum(np.abs(np.diff(evidence.clock[: size + 1])))
    points = np.random.default_rng(0).random((size, 10))
    condensed = pdist(points)

    def tree():
        cues = pair_cues(pooled_likeness(pair_features(evidence, log), size), clock)
        return rose_tree(DEFAULT_MODEL.affinity(cues), np.full(size, -1), TreeSettings())

    times = {
        "features and IBRT": best(tree),
        "SciPy average linkage": best(lambda: linkage(condensed, "average")),
    }
    times["HCDP, with its distances"] = best(lambda: density_peak_tree(squareform(pdist(points))))
    if importlib.util.find_spec("pydpc"):
        from pydpc import Cluster

        times["pydpc"] = best(lambda: Cluster(points, autoplot=False))
    times[f"words and vectors, once for all {len(episodes.queries):,}"] = best(lambda: evidence_of(course))
    show(f"{size:,} searches", {"ms": times}, 1)


def run(folder):
    both = [public_course(folder, name) for name in SETS]
    speed(both[0])
    accuracy(both)
