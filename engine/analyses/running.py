"""One run of the analyses. Each is given what its arguments name, and is skipped if none of that has changed."""

from collections.abc import Callable, Mapping, Sequence

import pandas as pd
import pyarrow as pa

from ..model.tables import ShapeError, Table
from .declaration import Analysis, Progress, Value, arguments_of
from .digests import digest_of

# Arguments that change no result by themselves. `gaze_parts` stands for what `samples_of` loads.
SERVICES = ("progress", "samples_of")


class Run:
    """After `work_out`, `fresh` has the tables that changed, and `keys` each analysis's cache key."""

    def __init__(
        self,
        steps: Sequence[Analysis | Value],
        inputs: Mapping[str, object],
        stored: Callable[[Table], pd.DataFrame],
    ) -> None:
        self.fresh: dict[Table, pd.DataFrame] = {}
        self.keys: dict[str, str] = {}
        self._analyses = [step for step in steps if isinstance(step, Analysis)]
        self._values = {step.name: step for step in steps if isinstance(step, Value)}
        self._tables = {table.name: table for analysis in self._analyses for table in analysis.tables}
        self._stored = stored
        self._known = dict(inputs)
        self._digests: dict[str, str] = {}

    def work_out(self, earlier_keys: Mapping[str, str], progress: Progress) -> None:
        whole = sum(analysis.effort for analysis in self._analyses)
        done = 0
        for analysis in self._analyses:
            key = self._key(analysis)
            self.keys[analysis.name] = key
            # The same arguments give the same tables, so stored ones need no reading to be recognised.
            self._digests |= dict.fromkeys(analysis.gives, key)
            if key != earlier_keys.get(analysis.name):
                self._known["progress"] = part_of(progress, done / whole, analysis.effort / whole)
                self._run(analysis)
                pa.default_memory_pool().release_unused()
            done += analysis.effort

    def read(self, name: str) -> object:
        if name in self._tables:
            return self.table(self._tables[name])
        if name not in self._known:
            entry = self._values[name].entry
            self._known[name] = entry(**self._arguments(entry))
        return self._known[name]

    def table(self, table: Table) -> pd.DataFrame:
        return self.fresh[table] if table in self.fresh else self._stored(table)

    def _run(self, analysis: Analysis) -> None:
        results = analysis.entry(**self._arguments(analysis.entry))
        if set(results) != set(analysis.tables):
            raise ShapeError(f"{analysis.name} declares {list(analysis.tables)}, but gave {list(results)}.")
        for table, rows in results.items():
            self.fresh[table] = table.checked(rows)

    def _arguments(self, entry: Callable[..., object]) -> dict[str, object]:
        return {name: self.read(name) for name in arguments_of(entry)}

    def _key(self, step: Analysis | Value) -> str:
        names = [name for name in arguments_of(step.entry) if name not in SERVICES]
        return digest_of({name: self._digest(name) for name in names})

    def _digest(self, name: str) -> str:
        if name not in self._digests:
            value = self._values.get(name)
            if value and not value.narrows:
                self._digests[name] = self._key(value)
            else:
                self._digests[name] = digest_of(self.read(name))
        return self._digests[name]


def part_of(progress: Progress, start: float, size: float) -> Progress:
    """Progress for a piece of work, which need not know its place in the whole."""
    return lambda step, share: progress(step, start + size * share)


def check_order(steps: Sequence[Analysis | Value], inputs: Sequence[str]) -> None:
    """Each name means one thing, and is given before it is read."""
    known = {*inputs, *SERVICES}
    for step in steps:
        unknown = [name for name in arguments_of(step.entry) if name not in known]
        if unknown:
            raise TypeError(
                f"{step.name} reads {unknown}, which is no course input and comes from no earlier step."
            )
        taken = known.intersection(step.gives)
        if taken:
            raise TypeError(f"{step.name} gives {sorted(taken)}, but something else has that name.")
        known.update(step.gives)
    names = [step.name for step in steps]
    if len(set(names)) < len(names):
        raise TypeError(f"Cache keys are kept by name, and two of these are the same: {names}.")
