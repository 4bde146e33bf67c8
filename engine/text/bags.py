"""Texts as sparse rows, and the products between chosen rows."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count

import numpy as np
from numba import njit
from scipy.sparse import csr_array


def bag_rows(bags: Iterable[Iterable[Hashable]]) -> tuple[csr_array, list[Hashable]]:
    """A row of ones for each bag, and the item that each column stands for."""
    # Numbered as they come: a large course has far too many items to hold as objects.
    numbers: defaultdict[Hashable, int] = defaultdict(count().__next__)
    columns = array("q")
    starts = array("q", [0])
    for bag in bags:
        columns.extend(map(numbers.__getitem__, dict.fromkeys(bag)))
        starts.append(len(columns))
    parts = (
        np.ones(len(columns), np.float32),
        np.frombuffer(columns, np.int64),
        np.frombuffer(starts, np.int64),
    )
    return csr_array(parts, shape=(len(starts) - 1, max(len(numbers), 1))), list(numbers)


def unit_sparse(rows: csr_array, column_weights: np.ndarray | None = None) -> csr_array:
    values = rows.data
    if column_weights is not None:
        values = values * column_weights.astype(np.float32)[rows.indices]
    squares = csr_array((values**2, rows.indices, rows.indptr), rows.shape)
    lengths = np.sqrt(squares.sum(axis=1, dtype=float)).astype(np.float32)
    scaled = values / np.repeat(lengths, np.diff(rows.indptr))
    return csr_array((scaled, rows.indices, rows.indptr), rows.shape)


def rarity(rows: csr_array) -> np.ndarray:
    """Smoothed inverse document frequency."""
    uses = np.bincount(rows.indices, minlength=rows.shape[1])
    return np.log((1 + rows.shape[0]) / (1 + uses)) + 1


def gram(rows: csr_array, chosen: np.ndarray) -> np.ndarray:
    """`rows[chosen] @ rows[chosen].T`, dense, without SciPy's cost for each small slice."""
    starts = rows.indptr.astype(np.int64, copy=False)
    columns = rows.indices.astype(np.int64, copy=False)
    return _gram(starts, columns, rows.data, chosen)


@njit(cache=True)
def _gram(starts: np.ndarray, columns: np.ndarray, values: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    size = 0
    for row in chosen:
        size += starts[row + 1] - starts[row]
    column = np.empty(size, np.int64)
    owner = np.empty(size, np.int64)
    value = np.empty(size, np.float32)
    filled = 0
    for at, row in enumerate(chosen):
        for entry in range(starts[row], starts[row + 1]):
            column[filled] = columns[entry]
            owner[filled] = at
            value[filled] = values[entry]
            filled += 1
    # Only rows that share a column have a product, so walk the entries column by column.
    order = np.argsort(column)
    column = column[order]
    owner = owner[order]
    value = value[order]
    products = np.zeros((len(chosen), len(chosen)), np.float32)
    first = 0
    while first < size:
        last = first
        while last < size and column[last] == column[first]:
            last += 1
        for one in range(first, last):
            for other in range(first, last):
                products[owner[one], owner[other]] += value[one] * value[other]
        first = last
    return products
