"""A delimited file, a workbook or a web page's tables as grids of text cells, with no type guessed."""

import csv
import datetime as dt
import io
import itertools
import re
import threading
import weakref
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
from python_calamine import CalamineError, CalamineWorkbook

from ...errors import BadFileError, UnusableFileError
from . import limits
from .cells import Piece, encoded, joined
from .decoding import mixed_character_sets, opening_text, utf8_chunks
from .sources import Source
from .web_tables import is_html, web_tables

_SEPARATORS = ",;\t|"
_BATCHES_IN_A_PART = 32
_READ_AHEAD_SECONDS = 5
# Appended to every file: if it does not come back as a row, an open quote swallowed the rest.
_END_MARK = "\x1eend"


@dataclass(frozen=True)
class Grid:
    """Cells by position, indexed by the row numbers that a spreadsheet would show."""

    name: str
    cells: pd.DataFrame
    separator: str = ""
    usual_width: int = 0
    odd_widths: dict[int, int] = field(default_factory=dict)

    def width_of(self, row: int) -> int:
        return self.odd_widths.get(row, self.usual_width or len(self.cells.columns))


def read_grids(source: Source) -> list[Grid]:
    if source.is_workbook:
        return _workbook_grids(source)
    return _web_grids(source) if is_html(opening_text(source)) else [_delimited_grid(source)]


def grid_of_rows(name: str, rows: Sequence[Sequence[str]]) -> Grid:
    columns = [
        [encoded(pa.array(cells, pa.string()))] for cells in itertools.zip_longest(*rows, fillvalue="")
    ]
    return Grid(name, _frame(name, columns, np.arange(1, len(rows) + 1)))


def _web_grids(source: Source) -> list[Grid]:
    tables = web_tables(source)
    if not tables:
        raise UnusableFileError(f"{source.name} is a web page with no table in it. Export it again, as CSV.")
    _check_width(source.name, max(len(row) for rows in tables for row in rows))
    return [
        grid_of_rows(f"{source.name}, table {number}" if len(tables) > 1 else source.name, rows)
        for number, rows in enumerate(tables, 1)
    ]


def _delimited_grid(source: Source) -> Grid:
    chunks = utf8_chunks(source)
    head = next(chunks, b"")
    if not head.strip():
        raise UnusableFileError(f"{source.name} is empty. Export it again.")
    separator, width = _shape(head[: limits.MEGABYTE // 4].decode("utf-8-sig", errors="ignore"))
    _check_width(source.name, width)
    marked = itertools.chain([head], chunks, [f"\n{_END_MARK}{separator * width}\n".encode()])
    parts, odd_texts = _parsed(source.name, marked, separator, width)
    first_column = [part[0] for part in parts]
    usual_rows = sum(len(codes) for codes, _ in first_column)
    last_row = usual_rows + len(odd_texts)
    if not odd_texts.pop(last_row, "").startswith(_END_MARK):
        raise BadFileError(
            f"{source.name}, row {last_row}: a quotation mark opens a cell and never closes. "
            "Close or remove it, or save the file from a spreadsheet program."
        )
    odd = {row: _split(text, separator) for row, text in odd_texts.items()}
    odd_columns = list(itertools.zip_longest(*odd.values(), [""] * width, fillvalue=""))
    _check_width(source.name, len(odd_columns))
    blank = (np.zeros(usual_rows, np.int8), pa.array([""], pa.large_string()))
    columns = []
    for at, odd_cells in enumerate(odd_columns):
        usual_pieces = [part[at] for part in parts] if at < width else [blank]
        odd_piece = encoded(pa.array(odd_cells[:-1], pa.string()))
        columns.append([*usual_pieces, odd_piece])
    odd_rows = np.fromiter(odd, np.int64, len(odd))
    rows = (
        np.concatenate([np.delete(np.arange(1, last_row), odd_rows - 1), odd_rows])
        if odd
        else pd.RangeIndex(1, last_row)
    )
    cells = _frame(source.name, columns, rows).sort_index()
    return Grid(source.name, cells, separator, width, {row: len(split) for row, split in odd.items()})


def _shape(sample: str) -> tuple[str, int]:
    """The separator that gives the most rows one width, and that width."""
    announced = re.match(r'"?sep=(?P<separator>.)', sample)
    candidates = _SEPARATORS
    if announced and announced["separator"] in _SEPARATORS:
        candidates = announced["separator"]
    best_separator = ","
    best_width = 1
    best_support = 0
    for separator in candidates:
        rows = list(itertools.islice(_rows(sample, separator), 200))
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if widths and widths.total() * 2 >= min(sum(map(bool, rows)), 4):
            agreeing, width = max((count, width) for width, count in widths.items())
            support = widths.total() + agreeing
            if (support, width) > (best_support, best_width):
                best_separator = separator
                best_width = width
                best_support = support
    return best_separator, best_width


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _split(text: str, separator: str) -> list[str]:
    return next(_rows(text, separator), [])


def _parsed(
    name: str, chunks: Iterator[bytes], separator: str, width: int
) -> tuple[list[list[Piece]], dict[int, str]]:
    """The rows of the usual width, part by part and column by column, and the others as raw text by row number."""
    odd: dict[int, str] = {}

    def set_aside(row: Any) -> str:
        odd[row.number] = row.text
        return "skip"

    def encode(batches: list[pa.RecordBatch]) -> list[Piece]:
        return [encoded(column) for column in pa.Table.from_batches(batches).columns]

    names = [str(at) for at in range(width)]
    released = threading.Event()
    try:
        batches = pyarrow.csv.open_csv(
            _Stream(chunks, released),
            # Row numbers are known only to the single-threaded reader.
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=8 * limits.MEGABYTE),
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
        # One part is encoded while the next is parsed, so the raw text is never all in memory.
        with ThreadPoolExecutor(1) as encoder:
            parts: list[Future[list[Piece]]] = []
            while some := list(itertools.islice(batches, _BATCHES_IN_A_PART)):
                wait(parts)
                parts.append(encoder.submit(encode, some))
    except pa.ArrowInvalid as error:
        # Arrow reads ahead in a thread, which aborts the process if it is still at it when Python exits.
        batches = None
        released.wait(_READ_AHEAD_SECONDS)
        if "UTF8" in str(error):
            raise mixed_character_sets(name) from error
        raise BadFileError(
            f"{name} has a cell of more than 1 MB, or a quotation mark that never closes. Mend that cell."
        ) from error
    return [part.result() for part in parts], odd


class _Stream(io.RawIOBase):
    """An iterator of bytes as a file. `released` is set once nothing holds it."""

    def __init__(self, chunks: Iterator[bytes], released: threading.Event) -> None:
        self._chunks = chunks
        weakref.finalize(self, released.set)

    def read(self, size: int = -1) -> bytes:
        return next(self._chunks, b"")

    def readable(self) -> bool:
        return True


def _workbook_grids(source: Source) -> list[Grid]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(b"".join(source.chunks())))
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names}
        filled = {name: sheet.to_python(skip_empty_area=False) for name, sheet in sheets.items()}
    except CalamineError as error:
        raise BadFileError(
            f"{source.name} cannot be opened as a workbook ({error}). Save it again, without a password."
        ) from error
    filled = {name: rows for name, rows in filled.items() if rows}
    if not filled:
        raise UnusableFileError(f"{source.name} is empty. Export it again.")
    return [
        grid_of_rows(
            f"{source.name}, sheet {name}" if len(filled) > 1 else source.name,
            list(zip(*map(_as_text, zip(*rows, strict=True)), strict=True)),
        )
        for name, rows in filled.items()
    ]


def _as_text(column: Sequence[object]) -> list[str]:
    # A workbook cannot tell midnight from a bare date; the rest of the column can.
    timed = any(isinstance(cell, dt.datetime) for cell in column)

    def text(cell: object) -> str:
        if isinstance(cell, float):
            return f"{cell:.0f}" if cell.is_integer() else f"{cell:.15g}"
        return f"{cell} 00:00:00" if timed and type(cell) is dt.date else str(cell)

    return [text(cell) for cell in column]


def _frame(name: str, columns: list[list[Piece]], rows: np.ndarray | pd.Index) -> pd.DataFrame:
    with ThreadPoolExecutor(2) as pool:
        cells = pool.map(lambda at: joined(name, columns[at], rows, at), range(len(columns)))
    return pd.DataFrame(dict(enumerate(cells)), index=rows, copy=False)


def _check_width(name: str, width: int) -> None:
    if width > limits.COLUMNS:
        raise BadFileError(f"{name} has more than {limits.COLUMNS:,} columns. Check that it is a table.")
