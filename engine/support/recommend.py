"""Up to ten resources for each student, each with a reason that is true of it."""

import numpy as np
import pandas as pd

from studytrail.engine.support.catalogue import Catalogue
from studytrail.engine.support.pearson import NEIGHBOURS, clustered_pearson, implied_ratings
from studytrail.engine.wording import counted

LIST_LENGTH = 10
LATELY_DAYS = 7
_FADE_DAYS, _FILTER_WEIGHT, _ALL_TIME_WEIGHT = 4, 0.1, 0.01


def recommend(
    enrolled: pd.Series, catalogue: Catalogue, worked_on: pd.DataFrame, today: pd.Timestamp | None
) -> pd.DataFrame:
    """student, rank, resource, title, url, reason. `worked_on` has each student's assignments."""
    items, uses = catalogue.items, catalogue.uses
    if items.empty or enrolled.empty:
        return pd.DataFrame()
    learners = pd.Index(enrolled).append(pd.Index(uses.student.unique())).unique()
    row, column = learners.get_indexer(uses.student), items.index.get_indexer(uses.resource)
    opens = np.zeros((len(learners), len(items)), np.float32)
    opens[row, column] = uses.opens
    predicted, backing = (array[: len(enrolled)] for array in clustered_pearson(implied_ratings(opens)))

    days_ago = (today - uses["first"]).dt.days.clip(lower=0).to_numpy() if len(uses) else np.zeros(0)
    fresh = np.bincount(column, np.exp(-days_ago / _FADE_DAYS), len(items))
    # One classmate is not a trend.
    fresh = np.maximum(fresh - 1, fresh / 20)
    lately = np.bincount(column, days_ago < LATELY_DAYS, len(items))
    ever = np.bincount(column, minlength=len(items))
    by_class = fresh / max(fresh.max(), 1) + _ALL_TIME_WEIGHT * ever / max(ever.max(), 1)
    by_filter = _FILTER_WEIGHT * backing / NEIGHBOURS * predicted / 5
    score = np.where(
        (opens[: len(enrolled)] == 0) & _relevant(enrolled, items, worked_on), by_class + by_filter, -1
    )

    best = np.argsort(-score, axis=1, kind="stable")[:, :LIST_LENGTH]
    student, rank = np.nonzero(np.take_along_axis(score, best, axis=1) >= 0)
    item = best[student, rank]
    alike = np.where(by_filter[student, item] > by_class[item], backing[student, item], 0)
    chosen = items.iloc[item].reset_index()[["resource", "title", "url"]]
    return chosen.assign(
        student=enrolled.to_numpy()[student],
        rank=rank + 1,
        reason=list(map(_reason, alike, lately[item], ever[item])),
    )


def _relevant(enrolled: pd.Series, items: pd.DataFrame, worked_on: pd.DataFrame) -> np.ndarray:
    """False for what belongs to another group's assignment."""
    did = pd.crosstab(worked_on.student, worked_on.assignment).reindex(enrolled, fill_value=0) > 0
    concerns = did | (did.mean() >= 0.5)
    concerns.loc[~did.any(axis=1)] = True
    concerns[""] = True
    return concerns.reindex(columns=items.assignment, fill_value=True).to_numpy(bool)


def _reason(alike: float, lately: float, ever: float) -> str:
    if alike:
        return f"Opened by {counted(alike, 'classmate')} with similar reading"
    if lately > 1:
        return f"{counted(lately, 'classmate')} began it in the last {LATELY_DAYS} days"
    if ever:
        return f"Opened by {counted(ever, 'classmate')}"
    return "On the course's list, and not opened by anyone yet"
