"""Recommendations on the OULAD courses that the ranker was not fitted on, beside peers and the paper's methods.

The truth is what a learner first opens in the 14 days after a cut, of what somebody had opened before it.
"""

import importlib.util
import timeit
import warnings

import numpy as np
import pandas as pd
from scipy.sparse import csr_matrix

from studytrail.engine.analyses.help.engagement import weekly_activity
from studytrail.engine.analyses.recommending.catalogue import build_catalogue, uses_of
from studytrail.engine.analyses.recommending.recommend import Audience, recommend
from studytrail.engine.analyses.recommending.replay import opened_next, popular_lately, quality
from studytrail.engine.analyses.resources.library import openings
from studytrail.engine.analyses.resources.use import use_by_resource
from studytrail.engine.analyses.shared_values import concept_network, with_days
from tests.benchmarks.courses import show
from tests.benchmarks.pearson import clustered_pearson, implied_ratings
from tests.benchmarks.support import classes_of_30, held_out, listed


def mdhs(seen, balance=0.5):
    """The hybrid of mass diffusion and heat spreading."""
    degree = np.maximum(seen.sum(0), 1)
    spread = (seen / np.maximum(seen.sum(1, keepdims=True), 1)).T @ seen
    return seen @ (spread / np.outer(degree**balance, degree ** (1 - balance)))


def scorers():
    found = {
        "Pearson": lambda ratings: clustered_pearson(ratings, len(ratings))[0],
        "Algorithm 2": lambda ratings: clustered_pearson(ratings)[0],
        "MDHS": lambda ratings: mdhs((ratings > 0).astype(float)),
    }
    if importlib.util.find_spec("implicit"):
        from implicit.als import AlternatingLeastSquares
        from implicit.nearest_neighbours import CosineRecommender

        def als(ratings):
            model = AlternatingLeastSquares(factors=32, random_state=0)
            model.fit(csr_matrix(ratings), show_progress=False)
            return model.user_factors @ model.item_factors.T

        def neighbours(ratings):
            model = CosineRecommender()
            model.fit(csr_matrix(ratings.astype(float)), show_progress=False)
            return ratings @ model.similarity

        found |= {"implicit ALS": als, "implicit item-kNN": neighbours}
    return found


def lenskit_lists(uses, students):
    from lenskit.batch import recommend as batch
    from lenskit.data import from_interactions_df
    from lenskit.knn import ItemKNNScorer
    from lenskit.pipeline import topn_pipeline

    pipeline = topn_pipeline(ItemKNNScorer(max_nbrs=20, feedback="implicit"), n=10)
    pipeline.train(
        from_interactions_df(
            uses[["student", "resource"]].astype(object).set_axis(["user_id", "item_id"], axis=1)
        )
    )
    lists = batch(pipeline, list(students), 10, n_jobs=1).to_df()
    return lists.rename(columns={"user_id": "student", "item_id": "resource"})[["student", "resource"]]


def papers_measures(order, wanted, unseen):
    """`order` has each learner's items, best first; -1 is none."""
    hits = np.take_along_axis(wanted, order, 1) & (order >= 0)
    found = {}
    for length in (5, 10):
        found[f"precision@{length}"] = hits[:, :length].sum(1).mean() / length
        found[f"recall@{length}"] = (hits[:, :length].sum(1) / wanted.sum(1)).mean()
    if order.shape[1] == wanted.shape[1]:
        learner, place = np.nonzero(hits)
        found["ranking score"] = ((place + 1) / unseen[learner]).mean()
    return found


def compare(data, cut, with_lenskit):
    past, support = listed(data, cut)
    opens, then = openings(past.activity, past.resources), cut - pd.Timedelta(days=1)
    library = use_by_resource(opens, past.resources).assign(is_personal=False)
    catalogue = build_catalogue(opens, library, past.resources)
    readers, uses = Audience(support, weekly_activity(past.activity), past.resource_choices), catalogue.uses
    whole = uses_of(with_days(data.activity, data.zone))
    truth = opened_next(whole, uses, then)
    truth = truth[truth.student.isin(support.student)]
    students, items = pd.Index(truth.student.unique()), pd.Index(uses.resource.unique())

    def ours():
        return recommend(
            readers, catalogue, pd.DataFrame(), concept_network(past.concepts, past.settings.language), then
        )[["student", "resource"]]

    def table(rows, learners):
        return (
            rows.pivot(index="student", columns="resource", values="opens")
            .reindex(index=learners, columns=items)
            .fillna(0)
            .to_numpy()
        )

    lists = {"Studytrail": ours(), "popular in the last 7 days": popular_lately(students, uses, then)}
    if with_lenskit:
        lists["LensKit item-kNN"] = lenskit_lists(uses, students)
    ratings = implied_ratings(table(uses, students.append(pd.Index(uses.student.unique())).unique()))
    later = implied_ratings(table(whole.merge(truth), students))
    seen, wanted = ratings[: len(students)] > 0, later > 0
    for method, offers in lists.items():
        placed = offers.assign(
            place=offers.groupby("student").cumcount(), item=items.get_indexer(offers.resource)
        )
        order = (
            placed.pivot(index="student", columns="place", values="item")
            .reindex(students)
            .fillna(-1)
            .to_numpy(int)
        )
        yield {
            "method": method,
            "nDCG@10": quality(offers, truth)["ndcg"],
            **papers_measures(order, wanted, (~seen).sum(1)),
        }
    for method, scorer in scorers().items():
        scores = scorer(ratings)[: len(students)]
        order = np.argsort(np.where(seen, np.inf, -scores), axis=1, kind="stable")
        offers = pd.DataFrame({"student": students.repeat(10), "resource": items[order[:, :10].ravel()]})
        error = (
            np.sqrt(((scores - later)[wanted] ** 2).mean())
            if method in ("Pearson", "Algorithm 2")
            else np.nan
        )
        yield {
            "method": method,
            "nDCG@10": quality(offers, truth)["ndcg"],
            **papers_measures(order, wanted, (~seen).sum(1)),
            "RMSE": error,
        }
    if with_lenskit and len(data.class_list) > 1900 and cut.month == 3 and cut.day < 10:
        times = {"Studytrail": ours, "LensKit item-kNN": lambda: lenskit_lists(uses, support.student)}
        show(
            f"Seconds to score {len(support):,} students",
            {name: [min(timeit.repeat(work, number=1, repeat=2))] for name, work in times.items()},
        )


def run(folder):
    rows, with_lenskit = [], bool(importlib.util.find_spec("lenskit"))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for _, data, _, cut in held_out(folder):
            for size, some in [("whole", data), *(("30", small) for small in classes_of_30(data, cut, 4))]:
                rows += [
                    {"class": size, **row} for row in compare(some, cut, with_lenskit and size == "whole")
                ]
    show(
        "Mean over six courses and three cuts",
        pd.DataFrame(rows).groupby(["class", "method"], sort=False).mean(),
    )
