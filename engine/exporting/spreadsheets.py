"""Tables as CSV or a workbook, in which users' text never becomes a formula."""

import zipfile
from collections.abc import Iterable, Mapping
from typing import IO, Any

import numpy as np
import pandas as pd

_FORMULA = r"\s*[=+\-@]|[\t\r]"
_NUMBER = r"[-+]?\d+(\.\d+)?"
_ROWS_IN_A_SHEET = 1_000_000


def write_workbook(tables: Iterable[tuple[str, pd.DataFrame]], stream: IO[bytes]) -> None:
    """A sheet for each table, and further sheets for one that is too long."""
    from xlsxwriter import Workbook

    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(stream, options) as book:
        bold = book.add_format({"bold": True})
        for name, table in tables:
            for part, start in enumerate(range(0, max(len(table), 1), _ROWS_IN_A_SHEET)):
                sheet = book.add_worksheet(f"{name} {part + 1}" if part else name)
                # Without this, text such as {=1+1} is still written as a formula.
                sheet.add_write_handler(str, type(sheet).write_string)
                sheet.write_row(0, 0, table.columns, bold)
                sheet.freeze_panes(1, 0)
                sheet.set_column(0, len(table.columns) - 1, 18)
                for at, (_, column) in enumerate(table.iloc[start : start + _ROWS_IN_A_SHEET].items()):
                    cells = _spelled(column) if column.dtype.kind == "M" else column
                    sheet.write_column(1, at, cells.astype(object).where(cells.notna(), None).tolist())


def write_zip(tables: Mapping[str, pd.DataFrame], stream: IO[bytes]) -> None:
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, table in tables.items():
            with archive.open(f"{name}.csv", "w", force_zip64=True) as entry:
                write_csv(table, entry)


def write_csv(table: pd.DataFrame, stream: IO[bytes]) -> None:
    spelled = pd.DataFrame({name: _spelled(column) for name, column in table.items()})
    spelled.to_csv(stream, index=False, lineterminator="\n", float_format="%.15g", encoding="utf-8")


def _spelled(column: pd.Series) -> pd.Series:
    if column.dtype.kind == "M":
        return _spelled_times(column)
    if column.dtype != "str":
        return column
    # A spreadsheet would run such a cell. The apostrophe makes it text, and is the only change made.
    is_formula = column.str.match(_FORMULA) & ~column.str.fullmatch(_NUMBER)
    return column.mask(is_formula, "'" + column)


def _spelled_times(column: pd.Series) -> pd.Series:
    """As days where none has a time, and otherwise in the coarsest unit that loses nothing."""
    has_times = column.dt.tz is not None or (column > column.dt.normalize()).any()
    if not has_times:
        return column.dt.strftime("%Y-%m-%d")
    moments = column.dt.tz_localize(None).to_numpy("M8[us]")
    unit: Any = next(
        unit
        for unit in ("s", "ms", "us")
        if np.array_equal(moments, moments.astype(f"M8[{unit}]"), equal_nan=True)
    )
    texts = np.datetime_as_string(moments, unit, timezone="UTC")
    return pd.Series(texts, column.index).where(column.notna())
