"""The teacher's ratings: which to ask for next, and how far several raters agree."""

from itertools import combinations

import numpy as np
import pandas as pd

from ...model.corrections import OWN_RATER
from .agreement import agreement_table, quadratic_kappa
from .rubric import FEWEST_SEARCHES, as_level

FEWEST_SHARED = 5
FEWEST_RATED_STUDENTS = 10
_LONG_LOG = 40


def standing_ratings(ratings: pd.DataFrame) -> pd.DataFrame:
    """student, assignment, overall, rating. The teacher's own stands; otherwise raters' levels are averaged."""
    ratings = ratings.assign(overall=ratings.assignment.isna(), assignment=ratings.assignment.fillna(""))
    key = ["student", "assignment", "overall"]
    is_own = ratings.rater == OWN_RATER
    overruled = ~is_own & is_own.groupby([ratings[name] for name in key]).transform("any")
    return ratings[~overruled].groupby(key, as_index=False).agg(rating=("level", "mean"))


def rater_agreement(ratings: pd.DataFrame) -> pd.DataFrame:
    """For each two raters with enough logs in common: their kappa, and the share that they put at the same level."""
    levels = ratings.fillna({"assignment": "", "rater": "unnamed"}).pivot_table(
        "level", ["student", "assignment"], "rater"
    )
    rows = []
    for pair in combinations(levels.columns[:20], 2):
        both = levels[list(pair)].dropna().to_numpy()
        if len(both) >= FEWEST_SHARED:
            table = agreement_table(*as_level(both).T)
            rows.append((*pair, len(both), float(quadratic_kappa(table)), table.trace() / len(both)))
    return pd.DataFrame(rows, columns=["rater", "other", "logs", "kappa", "same"])


def most_informative(
    levels: pd.DataFrame, ratings: pd.DataFrame, passed: set[tuple[str, str]]
) -> pd.DataFrame:
    """The logs still to rate, best first.

    Best is a student not yet rated, at a level with few ratings so far, where the model and the rubric
    differ most, and not so long as to be slow to read.
    """
    logs = levels[~levels.overall & (levels.searches >= FEWEST_SEARCHES)]
    rated_logs = set(zip(ratings.student, ratings.assignment.fillna(""), strict=True))
    is_only_log = ~logs.student.duplicated(keep=False)
    student_is_rated = logs.student.isin(ratings.student[ratings.assignment.isna()])
    keys = list(zip(logs.student, logs.assignment, strict=True))
    is_rated = np.array([key in rated_logs for key in keys], bool) | (is_only_log & student_is_rated)
    stratum = pd.Series(as_level(logs.rubric), logs.index)
    ratings_of_student = logs.student.map(ratings.student.value_counts()).fillna(0)
    ratings_at_level = stratum.map(stratum[is_rated].value_counts()).fillna(0)
    disagreement = (logs.challenger.fillna(logs.rubric) - logs.rubric).abs()
    extremity = (logs.rubric - 3).abs()
    length = (logs.searches / _LONG_LOG).clip(lower=1)
    worth = -2 * ratings_of_student - ratings_at_level + 2 * disagreement + extremity / 4 - length
    waiting = ~is_rated & np.array([key not in passed for key in keys], bool)
    return logs.loc[worth[waiting].sort_values(ascending=False, kind="stable").index]
