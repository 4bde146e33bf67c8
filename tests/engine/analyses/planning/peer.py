"""pytorch-tree-lstm, an independent implementation of the cell, set up to match ours."""

import numpy as np
import torch


def peer_with_weights_of(ours):
    from treelstm import TreeLSTM

    peer, split = TreeLSTM(ours.from_input.in_features, ours.hidden), 3 * ours.hidden
    weight, bias = ours.from_input.weight, ours.from_input.bias
    peer.load_state_dict(
        {
            **{
                "W_iou.weight": weight[:split],
                "W_iou.bias": bias[:split],
                "W_f.weight": weight[split:],
                "W_f.bias": bias[split:],
            },
            **{"U_iou.weight": ours.from_children.weight, "U_f.weight": ours.from_child.weight},
        }
    )
    return peer


def peer_inputs(parent):
    """Each node's height, the edges sorted by parent, and each edge's height. Parents come before their children."""
    height = np.zeros(len(parent), int)
    for node in reversed(range(len(parent))):
        if parent[node] >= 0:
            height[parent[node]] = max(height[parent[node]], height[node] + 1)
    edges = np.array(sorted((above, node) for node, above in enumerate(parent) if above >= 0))
    return tuple(map(torch.from_numpy, (height, edges, height[edges[:, 0]])))
