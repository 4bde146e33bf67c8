"""The planning model: its speed, what it learns, and the paper's comparisons.

`python -m tests.benchmarks.planning STORE COURSE` runs the comparisons on any rated course.
"""

import importlib.util
import sys
import time
import timeit
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import pandas as pd
import torch
from sklearn.linear_model import LogisticRegression
from torch import nn

from studytrail.engine.analyses.planning.agreement import agreement_table, macro_f1, quadratic_kappa
from studytrail.engine.analyses.planning.learning import examples_of
from studytrail.engine.analyses.planning.levels import rated_units
from studytrail.engine.analyses.planning.model import fit_and_estimate, fit_network
from studytrail.engine.analyses.planning.ratings import standing_ratings
from studytrail.engine.analyses.planning.rubric import as_level
from studytrail.engine.analyses.planning.tables import PLANNING_CHECK
from studytrail.engine.analyses.planning.tree_lstm import ChildSumTreeLSTM, Forest
from studytrail.engine.analyses.planning.validation import folds, held_out
from studytrail.engine.analyses.tasks.affinity import DEFAULT_MODEL, pair_cues, pooled_likeness
from studytrail.engine.analyses.tasks.features import pair_features
from studytrail.engine.analyses.tasks.rose_tree import TreeSettings, rose_tree
from studytrail.engine.analyses.tasks.tables import SEARCHES
from studytrail.engine.api import Course
from studytrail.engine.demo.course import ratings
from studytrail.engine.demo.learners import make_learners
from studytrail.engine.store import courses, logs, results
from studytrail.engine.store.connection import reading
from tests.benchmarks.courses import DATA, public_course, show, simulated_course
from tests.benchmarks.task_baselines import mmr_tree
from tests.benchmarks.tasks import evidence_of, mmr_attributes
from tests.builders import add
from tests.engine.analyses.planning.peer import peer_inputs, peer_with_weights_of


class Recursive(nn.Module):
    """A plain recursive network: a node's state is tanh of its input and its children's states."""

    def __init__(self, inputs, hidden):
        super().__init__()
        self.own, self.below = nn.Linear(inputs, hidden), nn.Linear(hidden, hidden, bias=False)

    def forward(self, inputs, forest):
        states = []
        for level, own in enumerate(self.own(inputs).split(forest.sizes)):
            states.append(
                (own.index_add(0, forest.parents[level - 1], self.below(states[-1])) if level else own).tanh()
            )
        return torch.cat(states)


class GraphNetwork(nn.Module):
    """Two graph-convolution layers over the tree's edges."""

    def __init__(self, inputs, hidden):
        super().__init__()
        self.layers = nn.ModuleList([nn.Linear(inputs, hidden), nn.Linear(hidden, hidden)])

    def forward(self, states, forest):
        starts = np.cumsum(forest.sizes)
        parents = torch.cat(
            [
                torch.zeros(0, dtype=torch.long),
                *(some + start for some, start in zip(forest.parents, starts, strict=False)),
            ]
        )
        ends = torch.cat([parents, torch.arange(len(parents))])
        scale = (ends.bincount(minlength=len(states)) + 1).rsqrt()[:, None]
        for layer in self.layers:
            sent = layer(states) * scale
            states = (sent.index_add(0, ends, sent[ends.roll(len(parents))]) * scale).relu()
        return states


def kappa(levels, scores):
    return float(quadratic_kappa(agreement_table(levels, as_level(scores))))


def rated_examples(course):
    course.refresh()
    with reading(course.store) as connection:
        number = courses.require(connection, course.name).id
        searches, given = results.load(connection, number, SEARCHES), logs.ratings(connection, number)
    units = rated_units(searches, standing_ratings(given))
    return searches, units, examples_of(searches, units), np.flatnonzero(units.usable_rating.notna())


def over_other_trees(course, searches, examples):
    """The same examples over trees whose leaves are the searches. An inner node's inputs are zero."""
    episodes, evidence = evidence_of(course)
    groups = pd.factorize(searches.concept_group)[0]

    def rose(settings, log):
        cues = pair_cues(
            pooled_likeness(pair_features(evidence, log), log.stop - log.start), evidence.clock[log]
        )
        return rose_tree(DEFAULT_MODEL.affinity(cues), groups[log], settings).parent

    builders = {
        "BRT": partial(rose, TreeSettings(network_prior=0)),
        "BHC": partial(rose, TreeSettings(network_prior=0, binary=True)),
        "MMR": lambda log: mmr_tree(mmr_attributes(evidence, log, groups[log])),
    }
    for name, build in builders.items():
        parent, log_of = [np.zeros(len(searches), int)], [searches.log.to_numpy()]
        for log in episodes.logs():
            tree, count = build(log), log.stop - log.start
            place = np.concatenate(
                [np.arange(log.start, log.stop), sum(map(len, parent)) + np.arange(len(tree) - count), [-1]]
            )
            parent[0][log] = place[tree[:count]]
            parent.append(place[tree[count:]])
            log_of.append(np.full(len(tree) - count, log_of[0][log.start]))
        log_of = np.concatenate(log_of)
        members = [np.flatnonzero(np.isin(log_of, log_of[rows])) for rows in examples.members]
        inputs = np.pad(examples.inputs, ((0, len(log_of) - len(searches)), (0, 0)))
        yield name, replace(examples, inputs=inputs, parent=np.concatenate(parent), members=members)


def comparisons(course):
    searches, units, examples, rated = rated_examples(course)
    levels = as_level(units.usable_rating.iloc[rated])
    splits = folds(levels, units.student.to_numpy()[rated])
    means = np.array([examples.inputs[rows].mean(0) for rows in units.rows.iloc[rated]])

    def network(encoder, over):
        def estimate(train, test):
            centre = levels[train].mean()
            return centre + fit_network(
                over, rated[train], levels[train] - centre, rated[test], encoder, epochs=60
            )

        return estimate

    methods = {
        "Studytrail": lambda train, test: fit_and_estimate(
            examples, rated[train], levels[train], rated[test]
        ),
        "Rubric": lambda _, test: units.rubric.to_numpy()[rated[test]],
        "Tree-LSTM alone, over HCDP": network(ChildSumTreeLSTM, examples),
        "GNN, over HCDP": network(GraphNetwork, examples),
        "Recursive network, over HCDP": network(Recursive, examples),
        "Logistic regression": lambda train, test: (
            LogisticRegression(max_iter=500).fit(means[train], levels[train]).predict(means[test])
        ),
    } | {
        f"Tree-LSTM alone, over {name}": network(ChildSumTreeLSTM, over)
        for name, over in over_other_trees(course, searches, examples)
    }
    subtasks = np.array(
        [searches.iloc[rows].groupby(["task", "subtask"]).ngroups for rows in units.rows.iloc[rated]]
    )
    bands = pd.qcut(subtasks, 3, duplicates="drop")
    rows = {}
    for name, estimate in methods.items():
        scores = held_out(splits, estimate)
        rows[name] = {
            "kappa": kappa(levels, scores),
            "macro F1": macro_f1(agreement_table(levels, as_level(scores))),
        }
        rows[name] |= {
            f"to {band.right:g} subtasks": kappa(levels[bands == band], scores[bands == band])
            for band in bands.categories
        }
    show(f"Agreement on unseen students: {course.name}, {len(rated)} rated logs", pd.DataFrame(rows).T, 2)


def learning_curve(course):
    _, units, examples, rated = rated_examples(course)
    levels, students, rows = as_level(units.usable_rating.iloc[rated]), units.student.to_numpy()[rated], []
    for count, seed in np.ndindex(2, 8):
        order = np.random.default_rng(seed).permutation(len(rated))
        train = order[~pd.Series(students[order]).duplicated()][: (20, 30)[count]]
        test = ~np.isin(students, students[train])
        model = fit_and_estimate(examples, rated[train], levels[train], rated[test])
        rows.append(
            {
                "ratings": len(train),
                "model": kappa(levels[test], model),
                "rubric": kappa(levels[test], units.rubric.iloc[rated[test]]),
            }
        )
    show(f"Kappa from few ratings: {course.name}", pd.DataFrame(rows).groupby("ratings").mean(), 2)


def planted_rules(folder):
    """Real logs, with levels made from rules that the rubric does not use."""
    course, log = (
        public_course(folder, "search-study"),
        pd.read_csv(DATA / "search-study/activity.csv", parse_dates=["time"]),
    )
    queries, clicks = (log[log.action == action].groupby("student") for action in ("query", "click"))
    rules = {
        "words in a search": queries.text.agg(lambda texts: texts.str.split().str.len().mean()),
        "number of searches": queries.size(),
        "pages for each search": clicks.size() / queries.size(),
        "median time between searches": queries.time.agg(lambda times: times.diff().median()),
        "longest search": queries.text.agg(lambda texts: texts.str.len().max()),
    }
    rules |= {
        f"shuffled {seed}": pd.Series(
            np.random.default_rng(seed).random(queries.ngroups), queries.size().index
        )
        for seed in range(3)
    }
    rows = {}
    for name, measure in rules.items():
        measure = measure.dropna()[queries.size() >= 5]
        add(
            course, pd.qcut(measure.rank(method="first"), 5, labels=range(1, 6)).rename("level").reset_index()
        )
        rows[name] = course.table("planning-check").set_index("method").kappa.to_dict()
        with reading(course.store) as connection:
            rows[name]["took over"] = results.load(connection, 1, PLANNING_CHECK).took_over.any()
        course.undo()
    show("Kappa on unseen students of the search study", pd.DataFrame.from_dict(rows, "index"), 2)


def cell_speed(trees=32, nodes=100):
    random = np.random.default_rng(0)
    parent = np.concatenate(
        [[-1, *(random.integers(np.arange(1, nodes)) + tree * nodes)] for tree in range(trees)]
    )
    inputs, ours = torch.randn(len(parent), 8), ChildSumTreeLSTM(8, 32)
    forest, peer, arguments = Forest.of(parent), peer_with_weights_of(ours), peer_inputs(parent)
    runs = {
        "ours": lambda: ours(inputs[forest.order], forest),
        "pytorch-tree-lstm": lambda: peer(inputs, *arguments)[0],
    }

    def best(work):
        return min(timeit.repeat(work, number=5, repeat=7)) * 200

    rows = {
        name: {"train": best(lambda run=run: run().sum().backward()), "predict": best(torch.no_grad()(run))}
        for name, run in runs.items()
    }
    show(f"The cell on {trees} trees of {nodes} nodes, in ms", rows, 2)


def run(folder):
    if importlib.util.find_spec("treelstm"):
        cell_speed()
    if DATA.exists():
        planted_rules(folder)
    course, random = simulated_course(folder, 60), Random(1)
    course.analyze()
    add(
        course,
        pd.DataFrame(
            [row for learner in make_learners(60, Random(7)) for row in ratings(learner, random, logs=5)]
        ),
    )
    started = time.perf_counter()
    course.analyze()
    print(
        "\nLearning and checking for 60 simulated students with five assignments: "
        f"{time.perf_counter() - started:.1f} s"
    )
    learning_curve(course)
    comparisons(course)


if __name__ == "__main__":
    comparisons(Course(sys.argv[2], Path(sys.argv[1])))
