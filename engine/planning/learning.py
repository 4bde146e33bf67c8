"""Checking the model against the teacher's ratings, and using it if it earns that."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from studytrail.engine.planning.model import Examples, fit_and_estimate, node_inputs, standardised
from studytrail.engine.planning.rubric import PARTS, as_level
from studytrail.engine.planning.validation import beats_rubric, folds, held_out


@dataclass(frozen=True)
class Learned:
    """`unseen` has each method's level for the rated units; `scores`, the model's for all if it took over."""

    unseen: dict[str, np.ndarray]
    scores: np.ndarray | None


def examples_of(searches: pd.DataFrame, units: pd.DataFrame) -> Examples:
    """`units` are logs and whole students; each has its `rows` of `searches`, and the rubric's tally."""
    inputs = node_inputs(searches)
    measured = np.column_stack(
        [
            inputs,
            searches[["pages", "term_count", "new_terms"]],
            searches["query"].str.len(),
            searches["query"].str.count(r"\S+"),
            searches.pages > 0,
            searches.seconds.fillna(searches.seconds.median()).fillna(0),
        ]
    ).astype(float)
    means = np.array([measured[rows].mean(0) for rows in units.rows])
    totals = np.array([measured[rows][:, [-7, -1]].sum(0) for rows in units.rows])
    subtasks = searches.groupby(["student", "task", "subtask"]).ngroup().to_numpy()
    breadth = [len(set(subtasks[rows])) for rows in units.rows]
    shares = [(units[f"{part}_met"] + 1) / (units[f"{part}_chances"] + 2) for part in PARTS]
    sizes = np.log1p(np.column_stack([units.searches, breadth, totals]))
    summaries = np.column_stack([units.rubric, *shares, means, sizes])
    return Examples(standardised(inputs), searches.peak_parent.to_numpy(), units.rows.tolist(), summaries)


def learn(searches: pd.DataFrame, units: pd.DataFrame, progress: Callable[[float], None]) -> Learned:
    examples = examples_of(searches, units)
    rated = np.flatnonzero(units.usable_rating.notna())
    levels, students = as_level(units.usable_rating.iloc[rated]), units.student.to_numpy()[rated]
    splits = folds(levels, students)
    done = iter(range(1, len(splits) + 1))

    def by_model(train: np.ndarray, test: np.ndarray) -> np.ndarray:
        progress(next(done) / (len(splits) + 1))
        return as_level(fit_and_estimate(examples, rated[train], levels[train], rated[test]))

    unseen = {
        "tree-lstm": held_out(splits, by_model),
        "rubric": as_level(units.rubric.iloc[rated]),
        "commonest": np.full(len(rated), np.bincount(levels.astype(int)).argmax()),
    }
    if not beats_rubric(levels, unseen["tree-lstm"], unseen["rubric"], students):
        return Learned(unseen, None)
    return Learned(unseen, fit_and_estimate(examples, rated, levels, np.arange(len(units))))
