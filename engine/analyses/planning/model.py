"""Learning a teacher's levels: the rubric, corrected by a Tree-LSTM over each log's density-peak tree."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
import torch
from sklearn.linear_model import ARDRegression
from torch import nn

from .tree_lstm import ChildSumTreeLSTM, Forest

HIDDEN = 8
EPOCHS = 30
LEARNING_RATE = 0.01
WEIGHT_DECAY = 0.01


def node_inputs(searches: pd.DataFrame) -> np.ndarray:
    """Edge length, radius, children, time to the parent, clicks, dwell, code change and query length."""
    parent = searches.peak_parent.to_numpy()
    clock = searches.clock.to_numpy()
    counts = (
        np.bincount(parent[parent >= 0], minlength=len(parent)),
        np.where(parent >= 0, np.abs(clock - clock[parent]), 0),
        searches.pages,
        searches.longest_read.fillna(searches.longest_read.median()).fillna(0),
        searches.lines_added,
        searches.term_count,
    )
    return np.column_stack([searches.peak_edge, searches.peak_radius, *map(np.log1p, counts)])


def standardised(columns: np.ndarray) -> np.ndarray:
    return np.clip((columns - columns.mean(0)) / np.maximum(columns.std(0), 1e-6), -4, 4)


@dataclass(frozen=True)
class Examples:
    """Logs to learn from or to estimate. `members[k]` has the rows of `inputs` that make up example k.

    `summaries` starts with the rubric's score.
    """

    inputs: np.ndarray
    parent: np.ndarray
    members: list[np.ndarray]
    summaries: np.ndarray

    def batch(self, chosen: np.ndarray) -> "Batch":
        rows = [self.members[example] for example in chosen]
        parents = []
        start = 0
        for members in rows:
            parent = self.parent[members]
            parents.append(np.where(parent < 0, -1, np.searchsorted(members, parent) + start))
            start += len(members)
        parent = np.concatenate(parents)
        forest = Forest.of(parent)
        sizes = np.array([len(members) for members in rows])
        owner = np.repeat(np.arange(len(rows)), sizes)
        inputs = self.inputs[np.concatenate(rows)]
        return Batch(
            inputs=torch.from_numpy(inputs).float()[forest.order],
            forest=forest,
            owner=torch.from_numpy(owner)[forest.order],
            sizes=torch.from_numpy(sizes).float(),
            is_root=torch.from_numpy(parent < 0)[forest.order],
        )


@dataclass(frozen=True)
class Batch:
    inputs: torch.Tensor
    forest: Forest
    owner: torch.Tensor
    sizes: torch.Tensor
    is_root: torch.Tensor


class TreeReader(nn.Module):
    """A number for each example, from the mean state of its nodes and of its roots. It starts at zero."""

    def __init__(self, encoder: nn.Module) -> None:
        super().__init__()
        self.encoder = encoder
        self.head = nn.Linear(2 * HIDDEN, 1)
        nn.init.zeros_(self.head.weight)
        nn.init.zeros_(self.head.bias)

    def forward(self, batch: Batch) -> torch.Tensor:
        states = self.encoder(batch.inputs, batch.forest)
        empty = states.new_zeros(len(batch.sizes), HIDDEN)
        nodes = empty.index_add(0, batch.owner, states) / batch.sizes[:, None]
        root_owner = batch.owner[batch.is_root]
        roots = empty.index_add(0, root_owner, states[batch.is_root]) / root_owner.bincount()[:, None]
        return self.head(torch.cat([nodes, roots], dim=1)).squeeze(1)


def fit_and_estimate(
    examples: Examples, rated: np.ndarray, levels: np.ndarray, wanted: np.ndarray
) -> np.ndarray:
    """Scores for the `wanted` examples, learnt from the `levels` of the `rated` ones.

    A few dozen ratings cannot teach a network from nothing. A sparse linear fit over the logs' summaries
    first moves the rubric towards the teacher, and the network learns what is left.
    """
    rubric = examples.summaries[:, 0]
    summaries = standardised(examples.summaries)
    correction = ARDRegression().fit(summaries[rated], levels - rubric[rated])
    start = rubric + correction.predict(summaries)
    return start[wanted] + fit_network(examples, rated, levels - start[rated], wanted)


def fit_network(
    examples: Examples,
    rated: np.ndarray,
    targets: np.ndarray,
    wanted: np.ndarray,
    encoder: Callable[[int, int], nn.Module] = ChildSumTreeLSTM,
    epochs: int = EPOCHS,
) -> np.ndarray:
    with torch.random.fork_rng():
        torch.manual_seed(0)
        reader = TreeReader(encoder(examples.inputs.shape[1], HIDDEN))
    optimiser = torch.optim.Adam(reader.parameters(), LEARNING_RATE, weight_decay=WEIGHT_DECAY)
    batch = examples.batch(rated)
    for _ in range(epochs):
        optimiser.zero_grad()
        loss = nn.functional.mse_loss(reader(batch), torch.from_numpy(targets).float())
        loss.backward()
        optimiser.step()
    with torch.no_grad():
        batches = np.array_split(wanted, len(wanted) // 2000 + 1)
        parts = [reader(examples.batch(chosen)) for chosen in batches]
    return torch.cat(parts).numpy()
