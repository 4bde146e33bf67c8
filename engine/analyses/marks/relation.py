"""How two measures go together across students. It says nothing of cause."""

import math
from typing import NamedTuple

import pandas as pd

FEWEST_STUDENTS = 10


class Relation(NamedTuple):
    """Spearman's correlation, with its 95% interval."""

    students: int
    correlation: float
    low: float
    high: float

    def in_words(self) -> str:
        if math.isnan(self.correlation):
            return "too little to tell"
        if self.low > 0:
            return "more goes with higher gain"
        if self.high < 0:
            return "more goes with lower gain"
        return "no clear link"


def relation(measure: pd.Series, gain: pd.Series) -> Relation:
    """Both are indexed by student. The interval is Bonett and Wright's."""
    both = pd.concat([measure, gain], axis=1).dropna()
    if len(both) < FEWEST_STUDENTS or both.nunique().min() < 2:
        return Relation(len(both), math.nan, math.nan, math.nan)
    rho = float(both.rank().corr().iloc[0, 1])
    centre = math.atanh(max(min(rho, 0.999999), -0.999999))
    margin = 1.96 * math.sqrt((1 + rho**2 / 2) / (len(both) - 3))
    return Relation(len(both), rho, math.tanh(centre - margin), math.tanh(centre + margin))
