"""Looking keys up in a table."""

import pandas as pd


def lookup(keys: pd.Series, table: pd.Series) -> pd.Series:
    """Like `keys.map(table)`, but keeps the table's type when either is empty or nothing matches."""
    return table.reindex(keys).set_axis(keys.index)
