"""Whether the model agrees with the teacher better than the rubric does, on students it has not seen."""

import warnings
from collections.abc import Callable

import numpy as np
from sklearn.model_selection import StratifiedGroupKFold

from .agreement import agreement_table, quadratic_kappa

MOST_FOLDS = 10
_RESAMPLES = 2000


def folds(levels: np.ndarray, students: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """Stratified by level, with each student's logs kept together."""
    at_commonest_level = int(np.bincount(levels.astype(int)).max())
    count = min(MOST_FOLDS, len(set(students)), at_commonest_level)
    splitter = StratifiedGroupKFold(max(count, 2), shuffle=True, random_state=0)
    with warnings.catch_warnings():
        # A rare level cannot be in every fold, and need not be.
        warnings.filterwarnings("ignore", "The least populated class")
        return [(train, test) for train, test in splitter.split(levels, levels, students) if len(test)]


def held_out(
    splits: list[tuple[np.ndarray, np.ndarray]], estimate: Callable[[np.ndarray, np.ndarray], np.ndarray]
) -> np.ndarray:
    """Each example's estimate from the fold that did not learn from it."""
    estimates = np.empty(sum(len(test) for _, test in splits))
    for train, test in splits:
        estimates[test] = estimate(train, test)
    return estimates


def beats_rubric(levels: np.ndarray, model: np.ndarray, rubric: np.ndarray, students: np.ndarray) -> bool:
    """Whether the model's kappa is above both the rubric's and zero in 95% of resamples of the students."""
    names = np.unique(students)
    draws = np.random.default_rng(0).multinomial(len(names), np.full(len(names), 1 / len(names)), _RESAMPLES)

    def kappas(estimated: np.ndarray) -> np.ndarray:
        tables = np.array(
            [agreement_table(levels[students == name], estimated[students == name]) for name in names]
        )
        return quadratic_kappa(np.tensordot(draws, tables, 1))

    lead = kappas(model) - np.maximum(kappas(rubric), 0)
    return bool(np.quantile(lead, 0.05) > 0)
