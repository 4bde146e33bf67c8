"""Resources that the class's own use points each student to."""

import numpy as np
import pandas as pd

from ...model.lookup import lookup
from ...text.wording import counted
from .catalogue import Catalogue
from .ranker import likeliest
from .signals import History

LATELY_DAYS = 7
# The ranker's cost grows with the square of this, and what nobody has used lately is seldom opened next.
_MOST_RANKED = 800


def likely_next(
    students: pd.Index,
    catalogue: Catalogue,
    standing: pd.Series,
    today: pd.Timestamp,
    allowed: np.ndarray,
    count: int,
) -> pd.DataFrame:
    """student, resource, in order. `allowed` has a row for each student and a column for each item."""
    uses = catalogue.uses
    warmth = np.exp((uses["last"] - today).dt.days.clip(upper=0) / 14).groupby(uses.resource).sum()
    items = warmth.round(6).nlargest(_MOST_RANKED).index.sort_values()
    uses = uses[uses.resource.isin(items)]
    learners = students.append(pd.Index(uses.student.unique())).unique()
    history = History.of(uses, standing.reindex(learners).fillna(0.5), items, today)
    lists = likeliest(history, allowed[:, catalogue.items.index.get_indexer(items)], count)
    student, place = np.nonzero(lists >= 0)
    return pd.DataFrame({"student": students[student], "resource": items[lists[student, place]]})


def with_reasons(
    offers: pd.DataFrame, uses: pd.DataFrame, standing: pd.Series, today: pd.Timestamp
) -> pd.DataFrame:
    """The student has opened none of these, so every opening is a classmate's."""
    lately = (today - uses["first"]).dt.days < LATELY_DAYS
    is_doing_well = lookup(uses.student, standing) > 0.5
    kinds = pd.DataFrame({"ever": 1, "lately": lately, "well": lately & is_doing_well})
    counts = kinds.groupby(uses.resource).sum()
    reasons = pd.Series([_reason(*row) for row in counts.itertuples(index=False)], counts.index, "str")
    return offers.assign(reason=lookup(offers.resource, reasons))


def _reason(ever: int, lately: int, well: int) -> str:
    if lately < 2:
        return f"Opened by {counted(ever, 'classmate')}"
    began = f"{counted(lately, 'classmate')} began it in the last {LATELY_DAYS} days"
    return f"{began}, {well} of them in the top half for marks" if well > 1 else began
