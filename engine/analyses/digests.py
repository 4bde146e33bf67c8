"""A short digest of what an analysis reads, the same in every process."""

import datetime as dt
from collections.abc import Iterator, Mapping, Set
from dataclasses import fields, is_dataclass

import pandas as pd
import xxhash

_ROWS_AT_ONCE = 200_000


def digest_of(value: object) -> str:
    digest = xxhash.xxh3_128()
    for piece in _pieces(value):
        digest.update(piece)
        digest.update(b"|")
    return digest.hexdigest()


def _pieces(value: object) -> Iterator[bytes]:
    if isinstance(value, pd.DataFrame):
        yield repr((list(value.columns), len(value))).encode()
        for start in range(0, len(value), _ROWS_AT_ONCE):
            some = value[start : start + _ROWS_AT_ONCE]
            yield pd.util.hash_pandas_object(some, index=False).to_numpy().tobytes()
    elif value is None or isinstance(value, str | int | float | dt.date):
        yield repr(value).encode()
    elif is_dataclass(value):
        yield from _pieces([getattr(value, field.name) for field in fields(value)])
    elif isinstance(value, Mapping):
        yield from _pieces([(key, value[key]) for key in sorted(value)])
    elif isinstance(value, Set):
        # A set's order differs from one process to the next.
        yield repr(sorted(value)).encode()
    elif isinstance(value, list | tuple):
        yield b"["
        for part in value:
            yield from _pieces(part)
        yield b"]"
    else:
        # Its repr might leave something out, and stale results would then pass as current.
        raise TypeError(f"An analysis cannot read a {type(value).__name__}, which has no digest.")
