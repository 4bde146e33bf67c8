"""Columns of text cells. They are categorical, so a conversion runs once for each distinct value."""

from collections.abc import Callable

import numpy as np
import pandas as pd


def as_column(values: pd.Series) -> pd.Series:
    """Any series of text as a column: categorical, with "" for an empty cell."""
    if isinstance(values.dtype, pd.CategoricalDtype) and not values.hasnans:
        return values
    return values.astype("str").fillna("").astype("category")


def constant(text: str, index: pd.Index) -> pd.Series:
    return pd.Series(pd.Categorical.from_codes(np.zeros(len(index), np.int8), [text]), index=index)


def distinct(column: pd.Series) -> pd.Series:
    """The values that occur in the column."""
    used = np.zeros(len(column.cat.categories), bool)
    used[column.array.codes] = True
    return pd.Series(column.cat.categories, dtype="str")[used]


def spread(column: pd.Series, converted: pd.Series) -> pd.Series:
    """Results for `distinct(column)`, repeated for each row of the column."""
    by_code = converted.to_numpy()[_positions(column, converted)]
    return pd.Series(by_code.take(column.array.codes), index=column.index, copy=False)


def per_value(column: pd.Series, convert: Callable[[pd.Series], pd.Series]) -> pd.Series:
    return spread(column, convert(distinct(column)))


def rewritten(column: pd.Series, rewrite: Callable[[pd.Series], pd.Series]) -> pd.Series:
    """Like `per_value` for text that stays text."""
    values = distinct(column)
    new = rewrite(values).astype("str").fillna("")
    if new.equals(values):
        return column
    codes, categories = pd.factorize(new)
    return pd.Series(
        pd.Categorical.from_codes(
            codes.astype(column.array.codes.dtype)[_positions(column, values)].take(column.array.codes),
            categories,
            validate=False,
        ),
        index=column.index,
    )


def stripped(column: pd.Series) -> pd.Series:
    categories = column.cat.categories
    if (categories.str.strip() == categories).all():
        return column
    return rewritten(column, lambda values: values.str.strip())


def is_blank(column: pd.Series) -> pd.Series:
    return per_value(column, lambda values: values.str.strip() == "")


def chosen(condition: pd.Series, when_true: pd.Series, when_false: pd.Series) -> pd.Series:
    """Row by row, one column's cell or the other's."""
    if not condition.any() or condition.all():
        return when_true if condition.any() else when_false
    both = pd.Series(when_true.cat.categories.append(when_false.cat.categories), dtype="str")
    codes, categories = pd.factorize(both)
    picks = np.where(
        condition, when_true.cat.codes, when_false.cat.codes.astype(np.int32) + len(when_true.cat.categories)
    )
    return pd.Series(pd.Categorical.from_codes(codes[picks], categories), index=when_true.index)


def first_given(first: pd.Series, second: pd.Series) -> pd.Series:
    return chosen(first == "", second, first)


def _positions(column: pd.Series, values: pd.Series) -> np.ndarray:
    """Where among `values` each of the column's categories is."""
    position = np.zeros(len(column.cat.categories), np.int32)
    position[values.index] = np.arange(len(values))
    return position
