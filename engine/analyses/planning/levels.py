"""Each log's and each student's planning level, what it rests on, and how far it may be off."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .agreement import agreement_table, macro_f1, quadratic_kappa
from .ratings import FEWEST_RATED_STUDENTS, rater_agreement, standing_ratings
from .rubric import FEWEST_SEARCHES, as_level, tally

LIKELY = 0.8


@dataclass(frozen=True)
class Planning:
    """`levels` has a row for each log, and one with no assignment and `overall` true for each student."""

    levels: pd.DataFrame
    check: pd.DataFrame
    agreement: pd.DataFrame
    raters: pd.DataFrame


def planning_levels(
    searches: pd.DataFrame, ratings: pd.DataFrame, progress: Callable[[float], None] = lambda share: None
) -> Planning:
    """`searches` includes the rubric's verdicts."""
    standing = standing_ratings(ratings)
    units = rated_units(searches, standing).assign(challenger=np.nan)
    rated = units[units.usable_rating.notna()]
    teacher = as_level(rated.usable_rating)
    score = units.rubric
    basis = "rubric"
    margin = units.rubric_margin
    unseen: dict[str, np.ndarray] = {}
    if rated.student.nunique() >= FEWEST_RATED_STUDENTS:
        # Imported here because torch takes a second to load, and most courses have no ratings.
        from .learning import learn

        learned = learn(searches, units, progress)
        unseen = learned.unseen
        units["challenger"] = np.clip(learned.scores, 1, 5)
        if learned.takes_over:
            score = units.challenger
            basis = "model"
        # Once there is a check, the doubt is how far off the method was on students it had not seen.
        errors = np.abs(unseen["tree-lstm" if learned.takes_over else "rubric"] - teacher)
        margin = np.quantile(errors, LIKELY)
    units["estimate"] = score.where(units.searches >= FEWEST_SEARCHES)
    levels = _with_teacher_first(units, standing, basis)
    doubt = pd.Series(margin, levels.index).mask(levels.basis == "teacher", 0)
    levels = levels.assign(low=as_level(levels.score - doubt), high=as_level(levels.score + doubt))

    tables = {method: agreement_table(teacher, as_level(scores)) for method, scores in unseen.items()}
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
        (method, row + 1, column + 1, count)
        for method, table in tables.items()
        for (row, column), count in np.ndenumerate(table)
    ]
    return Planning(
        levels,
        pd.DataFrame(check, columns=["method", "kappa", "macro_f1", "students", "took_over"]),
        pd.DataFrame(cells, columns=["method", "teacher", "estimate", "logs"]),
        rater_agreement(ratings),
    )


def rated_units(searches: pd.DataFrame, standing: pd.DataFrame) -> pd.DataFrame:
    """Every log and every whole student, with their `rows` of `searches`, the rubric's tally and any rating."""
    parts = []
    for overall, key in ((False, "log"), (True, "student")):
        groups = searches.groupby(searches[key].rename("unit"))
        units = groups[["student", "assignment"]].first().join(tally(searches, searches[key]))
        units = units.assign(searches=groups["count"].sum(), rows=pd.Series(groups.indices, dtype=object))
        parts.append(units.assign(overall=overall, assignment="" if overall else units.assignment))
    units = pd.concat(parts, ignore_index=True).merge(
        standing, on=["student", "assignment", "overall"], how="left"
    )
    return units.assign(usable_rating=units.rating.where(units.searches >= FEWEST_SEARCHES))


def _with_teacher_first(units: pd.DataFrame, standing: pd.DataFrame, basis: str) -> pd.DataFrame:
    """A teacher's rating always stands. Where some of a student's logs are rated, their level is the logs' mean."""
    student_rating = standing[standing.overall].set_index("student").rating
    logs = units[~units.overall]
    some_rated = logs.rating.notna().groupby(logs.student).any()
    all_rated = (logs.rating.notna() | logs.estimate.isna()).groupby(logs.student).all() & some_rated
    over_logs = logs.rating.fillna(logs.estimate).groupby(logs.student).mean().where(some_rated)
    only_log = logs.student.value_counts() == 1

    speaks_for_student = units.overall | units.student.map(only_log)
    teacher = units.rating.fillna(units.student.map(student_rating).where(speaks_for_student))
    from_logs = units.student.map(over_logs).where(units.overall)
    score = teacher.fillna(from_logs).fillna(units.estimate)
    by_teacher = teacher.notna() | (units.overall & units.student.map(all_rated))
    return units.drop(columns=["rows", "usable_rating"]).assign(
        score=score,
        level=as_level(score),
        basis=pd.Series(np.where(by_teacher, "teacher", basis), dtype="str").where(score.notna()),
        partly_rated=from_logs.notna() & ~by_teacher,
    )
