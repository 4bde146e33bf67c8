"""Planning levels as users get them."""

import pandas as pd

from ...model.tables import Export
from .tables import PLANNING, PLANNING_CHECK


def _of_students(planning: pd.DataFrame, students: pd.DataFrame) -> pd.DataFrame:
    everyone = students.merge(planning[planning.overall], on="student", how="left")
    return everyone.assign(searches=everyone.searches.fillna(0).astype(int))


def _of_logs(planning: pd.DataFrame) -> pd.DataFrame:
    return planning[~planning.overall]


EXPORTS = (
    Export("planning", PLANNING.columns_named("student level basis searches low high"), _of_students),
    Export(
        "planning-logs", PLANNING.columns_named("student assignment level basis searches low high"), _of_logs
    ),
    Export.of("planning-check", PLANNING_CHECK, "method kappa macro_f1 students"),
)
