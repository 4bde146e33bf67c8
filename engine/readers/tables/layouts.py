"""How a kind of file is described."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from ...model.options import ReadOptions
from ..files.sources import Source
from ..values.columns import constant, stripped
from .drafts import Draft

Found = dict[str, int]
Patterns = Mapping[str, str | tuple[str, ...]]


def plain(heading: str) -> str:
    """A heading in lower case, with one space between its words."""
    return re.sub(r"[\s_]+", " ", unicodedata.normalize("NFKC", heading[:2000]).casefold()).strip(
        ' *:"\ufeff'
    )


@dataclass(frozen=True)
class Sheet:
    """The rows under a header. `found` gives the position of each column that the layout knows."""

    name: str
    layout: "Layout"
    headings: list[str]
    found: Found
    cells: pd.DataFrame
    source: Source
    separator: str = ""
    overlong: Sequence[int] = field(default_factory=list)
    above: list[list[str]] = field(default_factory=list)

    @cached_property
    def others(self) -> dict[int, str]:
        """The headings that the layout has no name for."""
        return {at: heading for at, heading in enumerate(self.headings) if at not in self.found.values()}

    def known(self) -> pd.DataFrame:
        return pd.DataFrame(
            {name: self.cells[at] for name, at in self.found.items()}, self.cells.index, copy=False
        )

    def column(self, name: str) -> pd.Series:
        """A known column without its padding; all blank if the file does not have it."""
        return (
            stripped(self.cells[self.found[name]]) if name in self.found else constant("", self.cells.index)
        )

    def text(self, which: str | int) -> pd.Series:
        """A column, by our name or by position, as plain strings."""
        return (self.column(which) if isinstance(which, str) else stripped(self.cells[which])).astype("str")

    def only(self, rows: pd.Series) -> Self:
        return replace(self, cells=self.cells[np.asarray(rows, bool)])

    def draft(self, kind: str, cells: pd.DataFrame, notes: Iterable[str] = (), label: str = "") -> Draft:
        headings = {name: self.headings[at] for name, at in self.found.items()}
        layout = self.layout
        draft = Draft(
            kind,
            self.name,
            cells,
            label or layout.name,
            headings,
            self.separator,
            layout.platform,
            list(notes),
        )
        draft.reject(
            np.isin(draft.rows, self.overlong),
            f"after {self.headings[-1]}",
            f'more cells than the header has. Put quotation marks round a cell that holds "{self.separator}".',
        )
        return draft


@dataclass(frozen=True)
class Layout:
    """A kind of file.

    `columns` maps our name for a column to a pattern for its heading as `plain` spells it, or to several
    in order of preference. Each of `needs` must be present, where "a|b" is either, and so must a heading
    that matches `sign`. `coverage` is the least share of a file's columns that it must know. `by_content`
    finds the header's row and more columns from the first rows, where headings are absent or foreign.
    """

    name: str
    columns: Patterns
    needs: tuple[str, ...]
    translate: Callable[[Sheet, ReadOptions], list[Draft]]
    platform: str = ""
    sign: str = ""
    coverage: float = 0
    by_content: Callable[[pd.DataFrame], tuple[int, Found] | None] | None = None

    @cached_property
    def _patterns(self) -> list[tuple[str, re.Pattern[str]]]:
        return [
            (name, re.compile(pattern))
            for name, patterns in self.columns.items()
            for pattern in ([patterns] if isinstance(patterns, str) else patterns)
        ]

    @cached_property
    def _any_column(self) -> re.Pattern[str]:
        return re.compile("|".join(f"(?:{pattern.pattern})" for _, pattern in self._patterns))

    def find(self, plain_headings: Sequence[str]) -> Found:
        if self.sign and not any(re.fullmatch(self.sign, text) for text in plain_headings):
            return {}
        free = {at: text for at, text in enumerate(plain_headings) if self._any_column.fullmatch(text)}
        found: Found = {}
        for name, pattern in self._patterns if free else ():
            at = (
                None
                if name in found
                else next((at for at, text in free.items() if pattern.fullmatch(text)), None)
            )
            if at is not None:
                found[name] = at
                del free[at]
        return found

    def missing(self, found: Found) -> list[str]:
        return [need for need in self.needs if not found.keys() & need.split("|")]
