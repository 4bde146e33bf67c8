import datetime as dt

import pandas as pd
import pytest

from studytrail.engine.model import tables
from studytrail.engine.model.tables import Column, ShapeError, Table

EVERY_TYPE = Table(
    "every_type",
    Column("text", tables.TEXT, ""),
    Column("flag", tables.FLAG, ""),
    Column("count", tables.INTEGER, ""),
    Column("level", tables.OPTIONAL_INTEGER, ""),
    Column("share", tables.NUMBER, ""),
    Column("trace", tables.NUMBERS, ""),
    Column("day", tables.DAY, ""),
    Column("time", tables.TIME, ""),
)
ROW = pd.DataFrame(
    {
        "text": ["a"],
        "flag": [True],
        "count": [2.0],
        "level": [3],
        "share": [1],
        "trace": [[0.5]],
        "day": [dt.date(2026, 3, 2)],
        "time": [pd.Timestamp("2026-03-02 09:30")],
    }
)


def test_rows_take_the_types_of_the_empty_form():
    assert EVERY_TYPE.checked(ROW).dtypes.to_dict() == EVERY_TYPE.empty().dtypes.to_dict()


@pytest.mark.parametrize(
    ("column", "wrong"),
    [
        ("text", 1),
        ("flag", 1),
        ("count", 1.5),
        ("count", "1"),
        ("count", 2**40),
        ("share", True),
        ("trace", [["a"]]),
        ("day", pd.Timestamp("2026-03-02 09:30").as_unit("ms")),
        ("time", "2026-03-02"),
        ("time", pd.Timestamp("2026-03-02", tz="Europe/Paris")),
    ],
)
def test_a_wrongly_typed_column_is_refused_by_name(column, wrong):
    with pytest.raises(ShapeError, match=f"every_type.{column} is declared"):
        EVERY_TYPE.checked(ROW.assign(**{column: wrong}))


@pytest.mark.parametrize("rows", [ROW, ROW[:0]], ids=["rows", "no rows"])
def test_a_missing_or_unknown_column_is_refused_by_name(rows):
    with pytest.raises(ShapeError, match=r"lack.*share"):
        EVERY_TYPE.checked(rows.drop(columns="share"))
    with pytest.raises(ShapeError, match=r"not declare.*extra"):
        EVERY_TYPE.checked(rows.assign(extra=1))
