"""Checking the model against the teacher's ratings, and using it if it earns that."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from .model import Examples, fit_and_estimate, node_inputs, standardised
from .rubric import PARTS, as_level
from .validation import beats_rubric, folds, held_out


@dataclass(frozen=True)
class Learned:
    """`unseen` has each method's score for the rated units, and `scores` the model's for every unit."""

    unseen: dict[str, np.ndarray]
    scores: np.ndarray
    takes_over: bool


def examples_of(searches: pd.DataFrame, units: pd.DataFrame) -> Examples:
    """`units` are logs and whole students; each has its `rows` of `searches`, and the rubric's tally."""
    inputs = node_inputs(searches)
    seconds = searches.seconds.fillna(searches.seconds.median()).fillna(0)
    texts = searches["query"].str
    plain = (
        searches.pages,
        seconds,
        searches.term_count,
        searches.new_terms,
        texts.len(),
        texts.count(r"\S+"),
        searches.pages > 0,
        searches.rewords,
    )
    measured = np.column_stack([*plain, inputs]).astype(float)
    means = np.array([measured[rows].mean(0) for rows in units.rows])
    pages_and_seconds = measured[:, :2]
    totals = np.array([pages_and_seconds[rows].sum(0) for rows in units.rows])
    subtasks = searches.groupby(["student", "task", "subtask"]).ngroup().to_numpy()
    breadth = [len(set(subtasks[rows])) for rows in units.rows]
    shares = [(units[f"{part}_met"] + 1) / (units[f"{part}_chances"] + 2) for part in PARTS]
    sizes = np.log1p(np.column_stack([units.searches, breadth, totals]))
    measures = pd.DataFrame(np.column_stack([*shares, means, sizes]))
    # As ranks: a teacher's levels rise with a measure, but seldom in proportion to it.
    ranks = measures.groupby(units.overall.to_numpy()).rank(pct=True)
    summaries = np.column_stack([units.rubric, ranks])
    return Examples(standardised(inputs), searches.peak_parent.to_numpy(), units.rows.tolist(), summaries)


def learn(searches: pd.DataFrame, units: pd.DataFrame, progress: Callable[[float], None]) -> Learned:
    examples = examples_of(searches, units)
    rated = np.flatnonzero(units.usable_rating.notna())
    levels = as_level(units.usable_rating.iloc[rated])
    students = units.student.to_numpy()[rated]
    splits = folds(levels, students)
    fold_numbers = iter(range(1, len(splits) + 1))

    def by_model(train: np.ndarray, test: np.ndarray) -> np.ndarray:
        progress(next(fold_numbers) / (len(splits) + 1))
        return np.clip(fit_and_estimate(examples, rated[train], levels[train], rated[test]), 1, 5)

    # Small tensors gain nothing from threads, and one thread adds in one order, so results repeat.
    with threadpool_limits(1):
        unseen = {
            "tree-lstm": held_out(splits, by_model),
            "rubric": units.rubric.to_numpy()[rated],
            "commonest": np.full(len(rated), np.bincount(levels.astype(int)).argmax()),
        }
        scores = fit_and_estimate(examples, rated, levels, np.arange(len(units)))
    takes_over = beats_rubric(levels, as_level(unseen["tree-lstm"]), as_level(unseen["rubric"]), students)
    return Learned(unseen, scores, takes_over)
