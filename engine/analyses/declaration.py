"""How an analysis tells the pipeline what it reads and gives. The names of its arguments are what it reads."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass

import pandas as pd

from ..model.tables import Export, Table

Results = Mapping[Table, pd.DataFrame]
# Told what is being done, and the share of the work that is behind it.
Progress = Callable[[str, float], None]


@dataclass(frozen=True)
class Analysis:
    """`entry` returns the rows of each of `tables`. `effort` is only its part of the progress bar."""

    entry: Callable[..., Results]
    tables: tuple[Table, ...]
    exports: tuple[Export, ...] = ()
    effort: int = 1

    @property
    def name(self) -> str:
        return self.entry.__name__

    @property
    def gives(self) -> list[str]:
        return [table.name for table in self.tables]


@dataclass(frozen=True)
class Value:
    """Something that analyses share and nobody stores. It is worked out when first needed.

    One that `narrows` picks a part of its inputs, and those who read it run again only if that part changes.
    """

    name: str
    entry: Callable[..., object]
    narrows: bool = False

    @property
    def gives(self) -> list[str]:
        return [self.name]


def arguments_of(function: Callable[..., object]) -> list[str]:
    return list(inspect.signature(function).parameters)


def all_empty(tables: tuple[Table, ...]) -> Results:
    return {table: table.empty() for table in tables}
