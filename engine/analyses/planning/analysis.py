"""How well each student plans their searching."""

import pandas as pd

from ..declaration import Analysis, Progress, Results, all_empty
from .exports import EXPORTS
from .levels import planning_levels
from .tables import PLANNING, PLANNING_AGREEMENT, PLANNING_CHECK, PLANNING_RATERS


def judge_planning(searches: pd.DataFrame, ratings: pd.DataFrame, progress: Progress) -> Results:
    if searches.empty:
        return all_empty(ANALYSIS.tables)
    found = planning_levels(searches, ratings, lambda share: progress("Learning from ratings", share))
    return {
        PLANNING: PLANNING.select(found.levels),
        PLANNING_CHECK: found.check,
        PLANNING_AGREEMENT: found.agreement,
        PLANNING_RATERS: found.raters,
    }


ANALYSIS = Analysis(
    judge_planning, (PLANNING, PLANNING_CHECK, PLANNING_AGREEMENT, PLANNING_RATERS), EXPORTS, effort=8
)
