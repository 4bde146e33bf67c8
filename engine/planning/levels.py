"""Each log's and each student's planning level, and what it rests on."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from studytrail.engine.planning.agreement import agreement_table, macro_f1, quadratic_kappa
from studytrail.engine.planning.rubric import FEWEST_SEARCHES, as_level, tally

FEWEST_RATED_STUDENTS = 10


@dataclass(frozen=True)
class Planning:
    """`levels` has a row for each log, and one with no assignment and `overall` true for each student."""

    levels: pd.DataFrame
    check: pd.DataFrame
    agreement: pd.DataFrame


def planning_levels(
    searches: pd.DataFrame, ratings: pd.DataFrame, progress: Callable[[float], None] = lambda share: None
) -> Planning:
    """`searches` includes the rubric's verdicts."""
    units = _with_ratings(_units(searches), ratings)
    enough = units.searches >= FEWEST_SEARCHES
    units["usable_rating"] = units.rating.where(enough)
    rated = units[units.usable_rating.notna()]
    score, basis, unseen = units.rubric, "rubric", {}
    if rated.student.nunique() >= FEWEST_RATED_STUDENTS:
        # Imported here because torch takes a second to load, and most courses have no ratings.
        from studytrail.engine.planning.learning import learn

        learned = learn(searches, units, progress)
        unseen = learned.unseen
        if learned.scores is not None:
            score, basis = pd.Series(learned.scores, units.index).clip(1, 5), "model"
    units["estimate"] = score.where(enough)
    levels = _with_teacher_first(units, ratings, basis)
    tables = {
        method: agreement_table(as_level(rated.usable_rating), found) for method, found in unseen.items()
    }
    check = [
        (
            method,
            float(quadratic_kappa(table)),
            macro_f1(table),
            rated.student.nunique(),
            method == "tree-lstm" and basis == "model",
        )
        for method, table in tables.items()
    ]
    cells = [
        (method, teacher + 1, estimate + 1, count)
        for method, table in tables.items()
        for (teacher, estimate), count in np.ndenumerate(table)
    ]
    return Planning(
        levels,
        pd.DataFrame(check, columns=["method", "kappa", "macro_f1", "students", "took_over"]),
        pd.DataFrame(cells, columns=["method", "teacher", "estimate", "logs"]),
    )


def _units(searches: pd.DataFrame) -> pd.DataFrame:
    parts = []
    for overall, key in ((False, "log"), (True, "student")):
        groups = searches.groupby(searches[key].rename("unit"))
        units = groups[["student", "assignment"]].first().join(tally(searches, searches[key]))
        units = units.assign(searches=groups["count"].sum(), rows=pd.Series(groups.indices, dtype=object))
        parts.append(units.assign(overall=overall, assignment="" if overall else units.assignment))
    return pd.concat(parts, ignore_index=True)


def _with_ratings(units: pd.DataFrame, ratings: pd.DataFrame) -> pd.DataFrame:
    """A rating with no assignment is of the student as a whole. Several raters' levels are averaged."""
    ratings = ratings.assign(overall=ratings.assignment.isna(), assignment=ratings.assignment.fillna(""))
    key = ["student", "assignment", "overall"]
    return units.merge(ratings.groupby(key, as_index=False).agg(rating=("level", "mean")), on=key, how="left")


def _with_teacher_first(units: pd.DataFrame, ratings: pd.DataFrame, basis: str) -> pd.DataFrame:
    """A teacher's rating always stands. A student's level is the mean of their logs' where some are rated."""
    whole = ratings[ratings.assignment.isna()].groupby("student")["level"].mean()
    logs = units[~units.overall]
    standing = logs.rating.fillna(logs.estimate)
    some_rated = logs.rating.notna().groupby(logs.student).any()
    all_rated = (logs.rating.notna() | logs.estimate.isna()).groupby(logs.student).all() & some_rated
    over_logs = standing.groupby(logs.student).mean().where(some_rated)
    only_log = logs.student.value_counts() == 1

    speaks_for_student = units.overall | units.student.map(only_log)
    teacher = units.rating.fillna(units.student.map(whole).where(speaks_for_student))
    from_logs = units.student.map(over_logs).where(units.overall)
    score = teacher.fillna(from_logs).fillna(units.estimate)
    by_teacher = teacher.notna() | (units.overall & units.student.map(all_rated))
    levels = units.assign(
        score=score,
        level=as_level(score),
        basis=pd.Series(np.where(by_teacher, "teacher", basis), dtype="str").where(score.notna()),
    )
    return levels.drop(columns=["rows", "usable_rating"])
