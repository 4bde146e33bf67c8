"""The Child-Sum Tree-LSTM (Tai, Socher and Manning, 2015), run on many trees at once."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import nn


@dataclass(frozen=True)
class Forest:
    """Nodes sorted deepest first, so that a level's children are exactly the level before it.

    `parents[k]` says where in level k + 1 each node of level k has its parent.
    """

    order: torch.Tensor
    sizes: list[int]
    parents: list[torch.Tensor]

    @classmethod
    def of(cls, parent: np.ndarray) -> "Forest":
        """`parent` has -1 for each root."""
        depth = (parent >= 0).astype(np.int64)
        ancestor = parent.copy()
        while (ancestor >= 0).any():
            climbing = ancestor >= 0
            depth[climbing] += depth[ancestor[climbing]]
            ancestor[climbing] = ancestor[ancestor[climbing]]
        order = np.argsort(-depth, kind="stable")
        sizes = np.bincount(depth)[::-1]
        levels = np.split(order, np.cumsum(sizes)[:-1])
        place = np.empty(len(parent), np.int64)
        for level in levels:
            place[level] = np.arange(len(level))
        parents = [torch.from_numpy(place[parent[level]]) for level in levels[:-1]]
        return cls(torch.from_numpy(order), sizes.tolist(), parents)


class ChildSumTreeLSTM(nn.Module):
    """Input, output and update gates see the sum of the children's states; a child's forget gate, its own."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.hidden = hidden
        self.from_input = nn.Linear(inputs, 4 * hidden)
        self.from_children = nn.Linear(hidden, 3 * hidden, bias=False)
        self.from_child = nn.Linear(hidden, hidden, bias=False)

    def forward(self, inputs: torch.Tensor, forest: Forest) -> torch.Tensor:
        """Every node's hidden state. Both `inputs` and the result are in `forest.order`."""
        states: list[torch.Tensor] = []
        cell = inputs.new_zeros(0)
        for level, projected in enumerate(self.from_input(inputs).split(forest.sizes)):
            gates, forget = projected.split([3 * self.hidden, self.hidden], dim=1)
            remembered = projected.new_zeros(len(projected), self.hidden)
            if level:
                parent = forest.parents[level - 1]
                below = states[-1]
                children_sum = remembered.index_add(0, parent, below)
                gates = torch.addmm(gates, children_sum, self.from_children.weight.T)
                kept = torch.addmm(forget.index_select(0, parent), below, self.from_child.weight.T).sigmoid()
                remembered = remembered.index_add(0, parent, kept * cell)
            admit, emit, update = gates.chunk(3, dim=1)
            cell = torch.addcmul(remembered, admit.sigmoid(), update.tanh())
            states.append(emit.sigmoid() * cell.tanh())
        return torch.cat(states)
