"""A table under our own column names but still text, and the problems found in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ...text.wording import shortened
from ..values.columns import as_column, constant, stripped

REJECTED_COLUMNS = ["file", "row", "column", "value", "problem"]


@dataclass
class Draft:
    """What a layout makes of a sheet.

    `cells` is indexed by the file's row numbers, which repeat where one row gives several. `headings`
    has the file's own word for a column; a `heading` column in `cells` names a score's column row by row.
    """

    kind: str
    name: str
    cells: pd.DataFrame
    layout: str
    headings: Mapping[str, str] = field(default_factory=dict)
    separator: str = ""
    platform: str = ""
    notes: list[str] = field(default_factory=list)
    # Columns that are already typed, and so need no converting.
    extra: dict[str, np.ndarray] = field(default_factory=dict)
    # An export of a whole class cannot be one student's, whatever the teacher says.
    whole_class: bool = False
    # Of a history: the pages opened on each site that the teacher may tick. For the preview; never stored.
    other_sites: pd.Series = field(default_factory=lambda: pd.Series(dtype=int))

    def __post_init__(self) -> None:
        self.rows = self.cells.index.to_numpy()
        self.cells = pd.DataFrame(
            {name: as_column(column).array for name, column in self.cells.items()},
            index=pd.RangeIndex(len(self.cells)),
            copy=False,
        )
        self.kept = np.ones(len(self.cells), bool)
        self._rejected: list[pd.DataFrame] = []

    def column(self, name: str) -> pd.Series:
        """A column without its cells' padding; all blank if the file does not have it."""
        return stripped(self.cells[name]) if name in self.cells else constant("", self.cells.index)

    def skip(self, rows: pd.Series | np.ndarray) -> None:
        """Leave out rows that are not data."""
        self.kept &= ~np.asarray(rows, bool)

    def reject(self, rows: pd.Series | np.ndarray, column: str, problem: str) -> None:
        """Leave out bad rows, each listed once under its first problem."""
        bad = np.asarray(rows, bool) & self.kept
        if not bad.any():
            return
        self.skip(bad)
        named_by_row = column == "score" and "heading" in self.cells
        values = self.column(column)[bad].astype("str").str.slice(0, 80)
        if self.kind == "history":
            # In a row whose cells have slipped, any of them may be an address or a title.
            values = values.where(values.str.fullmatch(r"[\d/.-]+[ ,T]+\d+:[\d:.+-]+ ?(Z|[AP]M)?"), "")
        rejected = {
            "file": self.name,
            "row": self.rows[bad],
            "column": self.cells.heading[bad] if named_by_row else self.headings.get(column, column),
            "value": values,
            "problem": problem,
        }
        self._rejected.append(pd.DataFrame(rejected))

    def rejected(self) -> pd.DataFrame:
        empty = pd.DataFrame(columns=REJECTED_COLUMNS)
        return pd.concat(self._rejected or [empty]).sort_values("row", kind="stable", ignore_index=True)


def describe_rejected(rejected: pd.DataFrame, most: int) -> list[str]:
    """A line for each of the first rejected rows."""
    lines = []
    for file, row, column, value, problem in rejected.head(most).itertuples(index=False):
        found = f' ("{shortened(value, 40)}")' if value else ""
        place = f"{'record' if '.json' in file else 'row'} {row}" + (
            f', column "{shortened(column, 40)}"' if column else ""
        )
        lines.append(f"{file}, {place}{found}: {problem}")
    return lines
