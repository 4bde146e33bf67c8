"""Rewriting all of a table's text that somebody could have typed."""

from collections.abc import Callable

import pandas as pd

Rewrite = Callable[[str], str]

# Columns that hold only Studytrail's own words, which code compares: a student may be called Post or Best.
# Any other column counts as typed, so a new one is safe before anyone has thought of it.
OWN_WORDS = frozenset(
    """
    action basis choice correct fault format habit kind layout method origin outcome phase rule status
    struggle timezone tracker unit withheld
    """.split()
)


def with_text_rewritten(rows: pd.DataFrame, rewrite: Rewrite, leave: tuple[str, ...] = ()) -> pd.DataFrame:
    typed = [name for name in rows if name not in OWN_WORDS and name not in leave]
    return rows.assign(**{name: rewritten_cells(rows[name], rewrite) for name in typed})


def rewritten_cells(cells: pd.Series, rewrite: Rewrite) -> pd.Series:
    """Each distinct text is rewritten once. Cells that are not text stay as they are."""
    if cells.dtype == object:
        return cells.map(lambda cell: rewrite(cell) if isinstance(cell, str) else cell).astype(object)
    if cells.dtype != "str" and cells.dtype != "category":
        return cells
    codes, distinct = pd.factorize(cells)
    before = distinct.tolist()
    after = [rewrite(text) for text in before]
    if after == before:
        return cells
    rewritten = pd.Series(pd.array(after, "str").take(codes, allow_fill=True), cells.index, name=cells.name)
    return rewritten.astype(cells.dtype.name)
