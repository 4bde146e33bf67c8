"""The order of the help list. Four signs, each against the class, and each only ever raising a student's place.

The weights were fitted on OULAD's 2013 courses; `python -m tests.benchmarks support` prints their AUC.
"""

import numpy as np
import pandas as pd

from ...model.lookup import lookup

_ABSENCE, _LOW_MARKS, _MISSED, _LATENESS = 0.75, 1.25, 3.0, 1.0
_ACTIVITY_FADE_DAYS, _MARK_FADE_DAYS = 21, 50


def priority(enrolled: pd.Series, days_ago: pd.Series, marks: pd.DataFrame, due: pd.DataFrame) -> pd.Series:
    """`days_ago` has each active day, by student. `marks` has `days_ago` too; `due` is all work that is due."""
    signs = [
        _ABSENCE * _absence(enrolled, days_ago),
        _LOW_MARKS * _low_marks(marks),
        _MISSED * _missed(due, len(enrolled)),
        _LATENESS * (0.5 - marks.groupby("assessment").days_ago.rank(pct=True)).groupby(marks.student).mean(),
    ]
    return sum(
        (sign.reindex(enrolled).fillna(0) for sign in signs), pd.Series(0.0, pd.Index(enrolled))
    ).round(9)


def _absence(enrolled: pd.Series, days_ago: pd.Series) -> pd.Series:
    present = (
        np.exp(-days_ago.clip(lower=0) / _ACTIVITY_FADE_DAYS)
        .groupby(level=0)
        .sum()
        .reindex(enrolled)
        .fillna(0)
        + 0.3
    )
    return np.log(present.median() / present)


def _low_marks(marks: pd.DataFrame) -> pd.Series:
    """Standard scores, the latest counting most, drawn towards the class where there are few."""
    same = marks.groupby("assessment")
    spread = same.fraction.transform("std").clip(lower=0.05)
    below = (same.fraction.transform("mean") - marks.fraction) / spread
    weight = np.exp(-same.days_ago.transform("median").clip(lower=0).fillna(0) / _MARK_FADE_DAYS).where(
        below.notna()
    )
    return ((below * weight).groupby(marks.student).sum() / (weight.groupby(marks.student).sum() + 0.5)).clip(
        -2, 3
    )


def _missed(due: pd.DataFrame, class_size: int) -> pd.Series:
    """Missing what nearly everyone handed in says more than missing what half did."""
    missed = due.status == "missing"
    weight = lookup(due.assessment, (~missed).groupby(due.assessment).mean()) ** 2
    return (weight * missed).groupby(due.student).sum() / max(weight.sum() / max(class_size, 1), 0.5)
