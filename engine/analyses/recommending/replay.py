"""How well the lists would have foretold a course's own last fortnight."""

import math

import numpy as np
import pandas as pd

from .catalogue import Catalogue, uses_of
from .recommend import LIST_LENGTH
from .tables import REPLAY
from .trends import LATELY_DAYS, likely_next

FORTNIGHT = pd.Timedelta(days=14)
FEWEST_STUDENTS = 10
_MOST_STUDENTS = 500


def replay(opens: pd.DataFrame, catalogue: Catalogue, today: pd.Timestamp | None) -> pd.DataFrame:
    """The rows of `REPLAY`. Nobody's marks are used, since some came later."""
    if today is None or catalogue.uses.empty:
        return REPLAY.empty()
    then = today - FORTNIGHT
    is_past = (opens.day <= then) & opens.resource.isin(catalogue.items.index)
    past = uses_of(opens.loc[is_past, ["student", "resource", "day", "count"]])
    truth = opened_next(catalogue.uses, past, then)
    students = pd.Index(truth.student.unique())
    if len(students) < FEWEST_STUDENTS:
        return REPLAY.empty()
    students = students[:: math.ceil(len(students) / _MOST_STUDENTS)]
    truth = truth[truth.student.isin(students)]
    anything = np.ones((len(students), len(catalogue.items)), bool)
    lists = {
        "Studytrail": likely_next(
            students, Catalogue(catalogue.items, past), pd.Series(dtype=float), then, anything, LIST_LENGTH
        ),
        "Popular that week": popular_lately(students, past, then),
    }
    return pd.DataFrame([{"method": method, **quality(offers, truth)} for method, offers in lists.items()])


def opened_next(uses: pd.DataFrame, past: pd.DataFrame, then: pd.Timestamp) -> pd.DataFrame:
    """What each student first opened in the fortnight after `then`, of what somebody had opened by then."""
    coming = (uses["first"] > then) & (uses["first"] <= then + FORTNIGHT)
    return uses.loc[coming & uses.resource.isin(past.resource.unique()), ["student", "resource"]]


def popular_lately(students: pd.Index, past: pd.DataFrame, then: pd.Timestamp) -> pd.DataFrame:
    counts = ((then - past["last"]).dt.days < LATELY_DAYS).groupby(past.resource).sum()
    every = pd.MultiIndex.from_product([students, counts.nlargest(500).index], names=["student", "resource"])
    seen = pd.MultiIndex.from_frame(past.loc[past.student.isin(students), ["student", "resource"]])
    unseen = every[~every.isin(seen)]
    return unseen.to_frame(index=False).groupby("student").head(LIST_LENGTH)


def quality(offers: pd.DataFrame, truth: pd.DataFrame) -> dict[str, float]:
    """The share of students whose list had something that they then opened, and the mean nDCG."""
    discounts = 1 / np.log2(np.arange(LIST_LENGTH) + 2)
    wanted = truth.groupby("student").size()
    hits = offers.assign(gain=discounts[offers.groupby("student").cumcount()]).merge(truth)
    gain = hits.groupby("student").gain.sum().reindex(wanted.index, fill_value=0)
    best = discounts.cumsum()[np.minimum(wanted, LIST_LENGTH) - 1]
    return {"students": len(wanted), "found": (gain > 0).mean(), "ndcg": (gain / best).mean()}
