"""What could be recommended, and who has opened it."""

from collections.abc import Collection
from dataclasses import dataclass

import pandas as pd

# Until this many students have used it, a page may be somebody's own browsing, or an item set for them alone.
FEWEST_STUDENTS_FOR_A_PAGE = 3
_MOST_ITEMS = 3000


@dataclass(frozen=True)
class Catalogue:
    """`items` is indexed by resource.

    `uses` has a row for each student and item: its count of `opens`, and the `first` and `last` day.
    """

    items: pd.DataFrame
    uses: pd.DataFrame


def build_catalogue(
    opens: pd.DataFrame, library: pd.DataFrame, resources: pd.DataFrame, pinned: Collection[str] = ()
) -> Catalogue:
    """An item that is not `is_shared` is there only for those to whom the teacher has `pinned` it."""
    items = pinnable(library)
    items = items.assign(is_shared=items.listed | (items.students >= FEWEST_STUDENTS_FOR_A_PAGE))
    items = items[items.is_shared | items.resource.isin(pinned)]
    items = items.set_index("resource").join(resources.set_index("resource")[["concepts", "text"]])
    items = items[items.listed | ((~items.listed).cumsum() <= _MOST_ITEMS)]
    opens = opens.loc[opens.resource.isin(items.index), ["student", "resource", "day", "count", "assignment"]]
    uses = uses_of(opens)
    # An item belongs to an assignment if that is the only one it was ever opened for.
    assignments = opens.assignment.fillna("").groupby(opens.resource)
    only_assignment = assignments.first().where(assignments.nunique() == 1)
    return Catalogue(items.assign(assignment=only_assignment).fillna({"assignment": ""}), uses)


def uses_of(opens: pd.DataFrame) -> pd.DataFrame:
    return opens.groupby(["student", "resource"], as_index=False).agg(
        opens=("count", "sum"), first=("day", "min"), last=("day", "max")
    )


def pinnable(library: pd.DataFrame) -> pd.DataFrame:
    """What the teacher can choose from. Nothing that names a student is ever recommended."""
    is_the_courses = library.listed | library.is_named | (library.students >= FEWEST_STUDENTS_FOR_A_PAGE)
    return library[is_the_courses & ~library.is_personal]
