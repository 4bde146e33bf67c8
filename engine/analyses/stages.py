"""Slow steps of an analysis, run only if what they read has changed."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

import pandas as pd
import pyarrow as pa
import xxhash

Tables = Mapping[str, pd.DataFrame]
_ROWS_AT_ONCE = 200_000


def digest_of(*inputs: object) -> str:
    digest = xxhash.xxh3_128()
    for one in inputs:
        if isinstance(one, pd.DataFrame):
            for start in range(0, len(one), _ROWS_AT_ONCE):
                digest.update(
                    pd.util.hash_pandas_object(one[start : start + _ROWS_AT_ONCE], index=False)
                    .to_numpy()
                    .tobytes()
                )
        else:
            digest.update(repr(one).encode())
        digest.update(b"|")
    return digest.hexdigest()


@dataclass
class Stages(Tables):
    """The result tables by name: `fresh` from this run, or else `stored` by the last."""

    earlier: Mapping[str, str]
    stored: Callable[[str], pd.DataFrame]
    digests: dict[str, str] = field(default_factory=dict)
    fresh: dict[str, pd.DataFrame] = field(default_factory=dict)

    def run(self, stage: str, inputs: Iterable[object], work: Callable[[], Tables]) -> str:
        """Gives the digest of the inputs, for a later stage to count among its own."""
        digest = self.digests[stage] = digest_of(*inputs)
        if digest != self.earlier.get(stage):
            self.fresh |= work()
            pa.default_memory_pool().release_unused()
        return digest

    def __getitem__(self, name: str) -> pd.DataFrame:
        return self.fresh[name] if name in self.fresh else self.stored(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.fresh)

    def __len__(self) -> int:
        return len(self.fresh)
