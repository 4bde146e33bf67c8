"""How a kind of file is described, and how a grid is matched to a description."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from studytrail.engine.errors import BadFileError
from studytrail.engine.readers.columns import is_blank
from studytrail.engine.readers.drafts import Draft
from studytrail.engine.readers.grids import Grid
from studytrail.engine.readers.options import ReadOptions
from studytrail.engine.wording import listed, shortened

_HEADER_WITHIN = 30


@dataclass(frozen=True)
class Sheet:
    """The rows under a grid's header. `found` gives the position of each column that the layout knows."""

    name: str
    layout: "Layout"
    headings: list[str]
    found: dict[str, int]
    cells: pd.DataFrame
    separator: str
    overlong: pd.Index

    def known(self) -> pd.DataFrame:
        return pd.DataFrame({name: self.cells[at] for name, at in self.found.items()}, copy=False)

    def draft(self, kind: str, cells: pd.DataFrame, notes: Iterable[str] = ()) -> Draft:
        headings = {name: self.headings[at] for name, at in self.found.items()}
        draft = Draft(kind, self.name, cells, headings, self.separator, self.layout.platform, list(notes))
        draft.reject(
            np.isin(draft.rows, self.overlong),
            f"after {self.headings[-1]}",
            f'more cells than the header has. Put quotation marks round a cell that holds "{self.separator}".',
        )
        return draft


@dataclass(frozen=True)
class Layout:
    """A kind of file.

    `columns` maps our name for a column to a pattern for its heading, as `plain` spells it. Each of
    `needs` must be present, where "a|b" is either. `translate` turns the sheet into drafts.
    """

    name: str
    columns: Mapping[str, str]
    needs: tuple[str, ...]
    translate: Callable[[Sheet, ReadOptions], list[Draft]]
    platform: str = ""

    def find(self, plain_headings: Sequence[str]) -> dict[str, int]:
        found: dict[str, int] = {}
        for name, pattern in self.columns.items():
            matches = [at for at, text in enumerate(plain_headings) if re.fullmatch(pattern, text)]
            free = [at for at in matches if at not in found.values()]
            if free:
                found[name] = min(free, key=lambda at: plain_headings[at] != plain(name))
        return found

    def missing(self, found: Mapping[str, int]) -> list[str]:
        return [need for need in self.needs if not found.keys() & need.split("|")]


def plain(heading: str) -> str:
    """A heading in lower case, with one space between its words."""
    return re.sub(r"[\s_]+", " ", heading[:2000].casefold()).strip(' *:"\ufeff')


def recognise(grid: Grid, layouts: Sequence[Layout]) -> Sheet:
    """The sheet under the row, and in the layout, that explain the most columns."""
    top = grid.cells.head(_HEADER_WITHIN).astype("str")
    candidates = []
    for row, cells in zip(top.index, top.to_numpy().tolist(), strict=True):
        plain_headings = [plain(cell) for cell in cells]
        for layout in layouts:
            found = layout.find(plain_headings)
            if found:
                candidates.append((row, [cell.strip() for cell in cells], layout, found))
    if candidates:
        row, headings, layout, found = max(
            candidates, key=lambda match: (len(match[3]), not match[2].missing(match[3]))
        )
        missing = layout.missing(found)
        if not missing:
            return sheet_under(grid, row, headings, layout, found)
        if len(found) > 1:
            raise BadFileError(
                f"{grid.name}, row {row}: this looks like {layout.name}, but there is no column "
                f'"{missing[0].split("|")[0]}". Add it, or give its column that heading.'
            )
    first: list[str] = next((cells for cells in top.to_numpy().tolist() if any(cells)), [])
    raise BadFileError(
        f"{grid.name} is not in a layout that Studytrail knows. Its first row has: "
        f"{listed(shortened(cell, 30) for cell in first if cell)}. Give the columns a template's headings."
    )


def sheet_under(grid: Grid, row: int, headings: list[str], layout: Layout, found: dict[str, int]) -> Sheet:
    width = max(grid.width_of(row), 1)
    _check_no_twins(grid.name, row, headings, found)
    cells = grid.cells.loc[row + 1 :]
    unused = np.ones(len(cells), bool)
    repeated_header = np.ones(len(cells), bool)
    for at in sorted(cells, key=lambda at: len(cells[at].cat.categories)):
        if unused.any():
            unused &= is_blank(cells[at]).to_numpy(bool)
        if repeated_header.any() and at in found.values():
            repeated_header &= (cells[at] == grid.cells.loc[row, at]).to_numpy()
    if (unused | repeated_header).any():
        cells = cells[~(unused | repeated_header)]
    overlong = np.zeros(len(cells), bool)
    for at in cells.columns[width:]:
        overlong |= ~is_blank(cells[at]).to_numpy(bool)
    return Sheet(grid.name, layout, headings[:width], found, cells, grid.separator, cells.index[overlong])


def _check_no_twins(name: str, row: int, headings: list[str], found: dict[str, int]) -> None:
    plain_headings = [plain(heading) for heading in headings]
    for at in found.values():
        if plain_headings[at] and plain_headings.count(plain_headings[at]) > 1:
            raise BadFileError(
                f'{name}, row {row}: two columns are headed "{shortened(headings[at], 40)}". '
                "Remove or rename one of them."
            )
