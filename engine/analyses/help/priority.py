"""The order of the help list. Four signs, each against the class, and each only ever raising a student's place.

The weights were fitted on OULAD's 2013 courses; `python -m tests.benchmarks support` prints their AUC.
"""

import numpy as np
import pandas as pd

from ...model.lookup import lookup

_ABSENCE = 0.75
_LOW_MARKS = 1.25
_MISSED = 3.0
_LATENESS = 1.0
_ACTIVITY_FADE_DAYS = 21
_MARK_FADE_DAYS = 50


def priority(enrolled: pd.Series, days_ago: pd.Series, marks: pd.DataFrame, due: pd.DataFrame) -> pd.Series:
    """`days_ago` has each active day, by student. `marks` has `days_ago` too; `due` is all work that is due."""
    signs = [
        _ABSENCE * _absence(enrolled, days_ago),
        _LOW_MARKS * _low_marks(marks),
        _MISSED * _missed(due, len(enrolled)),
        _LATENESS * _lateness(marks),
    ]
    total = pd.Series(0.0, pd.Index(enrolled))
    for sign in signs:
        total += sign.reindex(enrolled).fillna(0)
    return total.round(9)


def _absence(enrolled: pd.Series, days_ago: pd.Series) -> pd.Series:
    faded = np.exp(-days_ago.clip(lower=0) / _ACTIVITY_FADE_DAYS)
    present = faded.groupby(level=0).sum().reindex(enrolled).fillna(0) + 0.3
    return np.log(present.median() / present)


def _lateness(marks: pd.DataFrame) -> pd.Series:
    earliness = marks.groupby("assessment").days_ago.rank(pct=True)
    return (0.5 - earliness).groupby(marks.student).mean()


def _low_marks(marks: pd.DataFrame) -> pd.Series:
    """Standard scores, the latest counting most, drawn towards the class where there are few."""
    same = marks.groupby("assessment")
    spread = same.fraction.transform("std").clip(lower=0.05)
    below = (same.fraction.transform("mean") - marks.fraction) / spread
    age = same.days_ago.transform("median").clip(lower=0).fillna(0)
    weight = np.exp(-age / _MARK_FADE_DAYS).where(below.notna())
    weighted = (below * weight).groupby(marks.student).sum()
    evidence = weight.groupby(marks.student).sum()
    return (weighted / (evidence + 0.5)).clip(-2, 3)


def _missed(due: pd.DataFrame, class_size: int) -> pd.Series:
    """Missing what nearly everyone handed in says more than missing what half did."""
    missed = due.status == "missing"
    weight = lookup(due.assessment, (~missed).groupby(due.assessment).mean()) ** 2
    usual_weight = weight.sum() / max(class_size, 1)
    return (weight * missed).groupby(due.student).sum() / max(usual_weight, 0.5)
