import numpy as np
import pytest
import torch
from sklearn.metrics import cohen_kappa_score, f1_score

from studytrail.engine.analyses.planning.agreement import agreement_table, macro_f1, quadratic_kappa
from studytrail.engine.analyses.planning.tree_lstm import ChildSumTreeLSTM, Forest
from tests.engine.analyses.planning.peer import peer_inputs, peer_with_weights_of


def node_by_node(model, inputs, parent, node):
    """The paper's equations for one node, by recursion."""
    below = [node_by_node(model, inputs, parent, child) for child in np.flatnonzero(parent == node)]
    gates, forget = model.from_input(inputs[node]).split([3 * model.hidden, model.hidden])
    i, o, u = (gates + model.from_children(sum((h for h, _ in below), torch.zeros(model.hidden)))).chunk(3)
    cell = i.sigmoid() * u.tanh() + sum((forget + model.from_child(h)).sigmoid() * c for h, c in below)
    return o.sigmoid() * cell.tanh(), cell


@pytest.mark.parametrize(
    "parent", [[-1], [1, -1], [-1, -1, -1], [-1, 0, 1, 2, 3, 4, 5], [3, 3, 0, -1, 0, -1, 5, 2, 3]], ids=str
)
def test_the_batched_cell_equals_the_recursive_twin(parent):
    torch.manual_seed(0)
    parent, model, inputs = np.array(parent), ChildSumTreeLSTM(4, 6), torch.randn(len(parent), 4)
    forest = Forest.of(parent)
    expected = torch.stack([node_by_node(model, inputs, parent, node)[0] for node in forest.order.tolist()])
    torch.testing.assert_close(model(inputs[forest.order], forest), expected)


def test_agreement_equals_scikit_learns():
    rated, estimated = np.random.default_rng(0).choice([1, 2, 4, 5], (2, 50))
    table = agreement_table(rated, estimated)
    assert quadratic_kappa(table) == pytest.approx(
        cohen_kappa_score(rated, estimated, labels=range(1, 6), weights="quadratic")
    )
    assert macro_f1(table) == pytest.approx(f1_score(rated, estimated, average="macro"))


def test_the_cell_equals_pytorch_tree_lstm_on_shared_weights():
    torch.manual_seed(0)
    parent = np.array([-1, *np.random.default_rng(0).integers(np.arange(1, 60))])
    ours, inputs, forest = ChildSumTreeLSTM(4, 6), torch.randn(60, 4), Forest.of(parent)
    theirs, _ = peer_with_weights_of(ours)(inputs, *peer_inputs(parent))
    torch.testing.assert_close(ours(inputs[forest.order], forest), theirs[forest.order])
