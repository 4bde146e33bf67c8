"""Finding a grid's header, and the layout that it is in."""

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...errors import BadFileError, UnknownLayoutError
from ...text.wording import listed, shortened
from ..files.grids import Grid
from ..files.sources import Source
from ..values.columns import is_blank
from .layouts import Found, Layout, Sheet, plain

_HEADER_WITHIN = 80
_NEARLY = 0.6


class _Match(NamedTuple):
    row: int
    layout: Layout
    found: Found
    headed: int

    @property
    def share(self) -> float:
        return len(self.found) / max(self.headed, 1)

    @property
    def is_whole(self) -> bool:
        return not self.layout.missing(self.found) and self.share >= self.layout.coverage


def recognise(
    grid: Grid, source: Source, tiers: Sequence[Sequence[Layout]], strict: Sequence[Layout]
) -> Sheet:
    """The match that knows the most columns, in the first of `tiers` to have one.

    Before the last and loosest tier, a file that is nearly in a `strict` layout is told what it lacks.
    """
    top = top_rows(grid)
    rows = {
        row: [plain(cell) for cell in cells]
        for row, cells in zip(top.index, top.to_numpy().tolist(), strict=True)
        # A row that is nearly all numbers is no header.
        if sum(cell[:1].isalpha() for cell in cells) * 5 >= min(sum(map(bool, cells)), 10)
    }
    for tier in tiers:
        best = _best(match for match in _matches(top, rows, tier) if match.is_whole)
        if tier is tiers[-1]:
            nearly = _best(
                match for match in _matches(top, rows, strict) if match.layout.missing(match.found)
            )
            if (
                nearly
                and nearly.share >= _NEARLY
                and len(nearly.found) > max(len(best.found) if best else 0, 1)
            ):
                raise UnknownLayoutError(
                    f"{grid.name}, row {nearly.row}: this looks like {nearly.layout.name}, but there is no column "
                    f'"{nearly.layout.missing(nearly.found)[0]}". Add it, or say which column is which.'
                )
        if best:
            return _sheet(grid, source, top, best)
    raise UnknownLayoutError(
        f"{grid.name} is not in a layout that Studytrail knows. Its columns are: "
        f"{listed((shortened(cell, 30) for cell in likely_header(top) if cell), 8)}. "
        "Say which is which, on the upload page or with --as and --column."
    )


def top_rows(grid: Grid) -> pd.DataFrame:
    top = grid.cells.head(_HEADER_WITHIN)
    return pd.DataFrame(
        {
            at: [
                unicodedata.normalize("NFKC", cell).strip()
                for cell in cells.cat.categories.take(cells.cat.codes).tolist()
            ]
            for at, cells in top.items()
        },
        top.index,
        dtype="str",
    )


def likely_header(top: pd.DataFrame) -> pd.Series:
    """The first row that is nearly as full as any."""
    filled = (top != "").sum(axis=1)
    return top.loc[(filled >= 0.7 * filled.max()).idxmax()]


def _matches(top: pd.DataFrame, rows: dict[int, list[str]], layouts: Sequence[Layout]) -> Iterator[_Match]:
    for layout in layouts:
        for row, headings in rows.items():
            if found := layout.find(headings):
                yield _Match(row, layout, found, sum(map(bool, headings)))
        seen = layout.by_content(top) if layout.by_content else None
        if seen:
            row, found = seen
            by_heading = layout.find(rows.get(row, []))
            unnamed = {name: at for name, at in found.items() if at not in by_heading.values()}
            yield _Match(row, layout, unnamed | by_heading, len(top.columns))


def _best(matches: Iterator[_Match]) -> _Match | None:
    return max(matches, key=lambda match: (len(match.found), match.headed), default=None)


def _sheet(grid: Grid, source: Source, top: pd.DataFrame, match: _Match) -> Sheet:
    row = match.row
    found = match.found
    has_header = row in top.index
    # Columns found by their content may lie past a header that was cut short.
    width = max(grid.width_of(row), max(found.values(), default=0) + 1)
    headings = top.loc[row].tolist()[:width] if has_header else [str(at + 1) for at in range(width)]
    _check_no_twins(grid.name, row, headings, found)
    cells = grid.cells.iloc[np.searchsorted(grid.cells.index, row + 1) :]
    # Each test looks only at the rows that are still in doubt, which after a column or two are none.
    unused = np.arange(len(cells))
    repeated_header = np.arange(len(cells) if has_header else 0)
    for at in sorted(cells, key=lambda at: (at not in found.values(), len(cells[at].cat.categories))):
        if len(unused):
            in_doubt = cells[at].iloc[unused] if len(unused) < len(cells) else cells[at]
            unused = unused[is_blank(in_doubt).to_numpy(bool)]
        if len(repeated_header) and at in found.values():
            codes = grid.cells[at].array.codes
            repeated_header = repeated_header[
                cells[at].array.codes[repeated_header] == codes[top.index.get_loc(row)]
            ]
    if len(unused) + len(repeated_header):
        cells = cells.drop(cells.index[np.union1d(unused, repeated_header)])
    overlong = np.zeros(len(cells), bool)
    for at in cells.columns[width:]:
        overlong |= ~is_blank(cells[at]).to_numpy(bool)
    if cells.empty:
        raise BadFileError(f"{grid.name} has a header but no rows. Export it again, with its data.")
    return Sheet(
        grid.name,
        match.layout,
        headings,
        found,
        cells,
        source,
        grid.separator,
        cells.index[overlong],
        top[top.index < row].to_numpy().tolist(),
    )


def _check_no_twins(name: str, row: int, headings: list[str], found: Found) -> None:
    plain_headings = [plain(heading) for heading in headings]
    for column, at in found.items():
        # A form may ask for the name that it also records; two scores or two times are a real doubt.
        if (
            column not in ("name", "email")
            and plain_headings[at]
            and plain_headings.count(plain_headings[at]) > 1
        ):
            raise BadFileError(
                f'{name}, row {row}: two columns are headed "{shortened(headings[at], 40)}". Remove or rename one.'
            )
