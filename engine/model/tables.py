"""A table, declared once. Its SQL, its empty form, its check and its export all follow from the declaration."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd
import pyarrow as pa


class ShapeError(TypeError):
    """Rows do not fit their table. The fault is the program's, never a user's."""


@dataclass(frozen=True)
class ColumnType:
    name: str
    sql: str
    arrow: pa.DataType = field(repr=False)


TEXT = ColumnType("text", "VARCHAR", pa.large_string())
FLAG = ColumnType("true or false", "BOOLEAN", pa.bool_())
INTEGER = ColumnType("whole number", "INTEGER", pa.int32())
BIG_INTEGER = ColumnType("whole number", "BIGINT", pa.int64())
OPTIONAL_INTEGER = ColumnType("whole number, or empty", "INTEGER", pa.int32())
NUMBER = ColumnType("number", "DOUBLE", pa.float64())
ROUGH_NUMBER = ColumnType("number", "FLOAT", pa.float32())
NUMBERS = ColumnType("list of numbers", "FLOAT[]", pa.list_(pa.float32()))
DAY = ColumnType("day", "DATE", pa.date32())
TIME = ColumnType("time in UTC", "TIMESTAMP", pa.timestamp("us"))


@dataclass(frozen=True)
class Column:
    name: str
    type: ColumnType
    meaning: str


STUDENT = Column("student", TEXT, "The student's id")
NAME = Column("name", TEXT, "The student's name")
EMAIL = Column("email", TEXT, "The student's email address")
HAS_LEFT = Column("has_left", FLAG, "Whether the student has left the course")
SECTION = Column("section", TEXT, "The student's section of the class")
ASSIGNMENT = Column("assignment", TEXT, "The assignment; empty where there is none")
TIME_IS_DATE = Column("time_is_date", FLAG, "Whether only the day of `time` is known")


class Table:
    def __init__(self, name: str, *columns: Column) -> None:
        self.name = name
        self.columns = columns
        self.column_names = [column.name for column in columns]

    def __repr__(self) -> str:
        return f"Table({self.name!r})"

    def columns_named(self, names: str) -> tuple[Column, ...]:
        """`names` are parted by spaces."""
        by_name = {column.name: column for column in self.columns}
        return tuple(by_name[name] for name in names.split())

    def sql_columns(self) -> str:
        return ", ".join(f'"{column.name}" {column.type.sql}' for column in self.columns)

    def empty(self) -> pd.DataFrame:
        return self._empty.copy()

    def select(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The table's own columns, from rows that also have working columns."""
        return rows.filter(self.column_names) if len(rows) else self.empty()

    def checked(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The rows as the store would give them back. A missing, unknown or wrongly typed column is refused."""
        missing = [name for name in self.column_names if name not in rows]
        if missing:
            raise ShapeError(f"The rows for {self.name} lack the columns {missing}.")
        unknown = [name for name in rows if name not in self.column_names]
        if unknown:
            raise ShapeError(f"{self.name} does not declare the columns {unknown}.")
        rows = rows.reset_index(drop=True)
        typed = {column.name: self._typed(column, rows[column.name]) for column in self.columns}
        return pd.DataFrame(typed, copy=False)

    @cached_property
    def _empty(self) -> pd.DataFrame:
        schema = pa.schema([(column.name, column.type.arrow) for column in self.columns])
        return schema.empty_table().to_pandas(date_as_object=False)

    def _typed(self, column: Column, values: pd.Series) -> pd.Series:
        usual = self._empty[column.name].dtype
        # Most columns are right already, and are not copied. Days may hide a time, and objects anything.
        if values.dtype == usual and column.type not in (DAY, NUMBERS):
            return values
        try:
            typed = _cast(pa.array(values, from_pandas=True), column.type.arrow)
        except (TypeError, ValueError) as error:
            raise ShapeError(
                f"{self.name}.{column.name} is declared as {column.type.name}, but has {values.dtype} values."
            ) from error
        return typed.to_pandas(date_as_object=False)


def _cast(values: pa.Array, wanted: pa.DataType) -> pa.Array:
    """Within one family of types only: Arrow would also turn a number into text, or a time into its day."""
    if values.null_count == len(values):
        return pa.nulls(len(values), wanted)
    if not _is_of_family(values.type, wanted):
        raise TypeError(f"{values.type} is not {wanted}")
    typed = values.cast(wanted)
    if pa.types.is_date(wanted) and not typed.cast(values.type).equals(values):
        raise ValueError("A day has no time")
    return typed


def _is_of_family(kind: pa.DataType, wanted: pa.DataType) -> bool:
    if pa.types.is_list(kind) and pa.types.is_list(wanted):
        return pa.types.is_null(kind.value_type) or _is_of_family(kind.value_type, wanted.value_type)
    return _family(kind) == _family(wanted)


def _family(kind: pa.DataType) -> str:
    if pa.types.is_integer(kind) or pa.types.is_floating(kind):
        return "number"
    if pa.types.is_string(kind) or pa.types.is_large_string(kind):
        return "text"
    if pa.types.is_date(kind) or (pa.types.is_timestamp(kind) and kind.tz is None):
        return "time"
    return str(kind)


@dataclass(frozen=True)
class Export:
    """A table as users get it. `source` is a result table, or a function whose arguments name what it reads."""

    name: str
    columns: tuple[Column, ...]
    source: Table | Callable[..., pd.DataFrame]

    @classmethod
    def of(cls, name: str, table: Table, columns: str | None = None) -> "Export":
        """The rows of `table`, with all its columns or with those named."""
        return cls(name, table.columns_named(columns) if columns else table.columns, table)

    @property
    def column_names(self) -> list[str]:
        return [column.name for column in self.columns]

    def published(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Only the export's columns. Times say their zone, and a gap does not turn whole numbers into fractions."""
        table = rows[self.column_names].reset_index(drop=True)
        for column in self.columns:
            if column.type == TIME:
                table[column.name] = table[column.name].dt.tz_localize("UTC")
            elif column.type == OPTIONAL_INTEGER:
                table[column.name] = table[column.name].astype("Int64")
        return table
