"""Pieces of a column of text, joined into one categorical."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...errors import BadFileError
from . import limits

Piece = tuple[np.ndarray, pa.Array]


def encoded(cells: pa.Array | pa.ChunkedArray) -> Piece:
    """Each cell's code, in as few bytes as hold it, and the distinct values."""
    if not len(cells):
        return np.zeros(0, np.int8), pa.array([], pa.large_string())
    coded = pa.chunked_array(cells.dictionary_encode())
    values = coded.chunk(coded.num_chunks - 1).dictionary
    codes = np.concatenate([chunk.indices.to_numpy() for chunk in coded.chunks])
    return codes.astype(np.min_scalar_type(-len(values) - 2), copy=False), values.cast(pa.large_string())


def joined(name: str, pieces: list[Piece], rows: np.ndarray | pd.Index, position: int) -> pd.Categorical:
    """One spelling for accents and line ends, so that equal text compares equal."""
    recode, values = encoded(pa.chunked_array([values for _, values in pieces]))
    spelled = values if pc.all(pc.string_is_ascii(values)).as_py() else pc.utf8_normalize(values, "NFC")
    _validity, _offsets, characters = values.buffers()
    if (np.frombuffer(characters or b"", np.uint8) == ord("\r")).any():
        spelled = pc.replace_substring(spelled, "\r\n", "\n")
    if spelled is not values:
        again, values = encoded(spelled)
        recode = again[recode]
    starts = np.cumsum([0, *(len(values) for _, values in pieces)])
    codes = np.concatenate(
        [recode[start:].take(codes) for start, (codes, _) in zip(starts, pieces, strict=False)]
    )
    too_long = np.flatnonzero(pc.binary_length(values).to_numpy() > limits.CELL_BYTES)
    if too_long.size:
        row = rows[np.argmax(codes == too_long[0])]
        raise BadFileError(f"{name}, row {row}, column {position + 1}: the cell is over 1 MB. Shorten it.")
    return pd.Categorical.from_codes(codes, pd.Index(values, dtype="str"), validate=False)
