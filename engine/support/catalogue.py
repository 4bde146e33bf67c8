"""What could be recommended, and who has opened it."""

from dataclasses import dataclass
from urllib.parse import unquote

import pandas as pd

from studytrail.engine.lookup import lookup

# A page from the open web is somebody's own browsing until this many students have used it.
FEWEST_STUDENTS_FOR_A_PAGE = 3
_MOST_ITEMS = 3000


@dataclass(frozen=True)
class Catalogue:
    """`items` is indexed by resource, the teacher's list first.

    `uses` has a row for each student and item: its count of `opens`, and the `first` and `last` day.
    """

    items: pd.DataFrame
    uses: pd.DataFrame


def build_catalogue(activity: pd.DataFrame, resources: pd.DataFrame) -> Catalogue:
    opens = activity[activity.action.isin(["view", "click"])]
    by_url = resources.dropna(subset="url").drop_duplicates("url").set_index("url").resource
    opens = opens.assign(
        resource=opens.resource.fillna(lookup(opens.url, by_url)).fillna(opens.url),
        named=opens.resource.notna() & (opens.action == "view"),
    )
    opens = opens.dropna(subset="resource")
    uses = opens.groupby(["student", "resource"], as_index=False).agg(
        opens=("count", "sum"), first=("day", "min"), last=("day", "max")
    )
    seen = opens.groupby("resource").agg(title=("title", "last"), url=("url", "last"), named=("named", "any"))
    seen["students"] = uses.resource.value_counts()
    shareable = seen[seen.named | (seen.students >= FEWEST_STUDENTS_FOR_A_PAGE)]
    listed = resources.set_index("resource")
    unlisted = shareable.drop(listed.index, errors="ignore").nlargest(_MOST_ITEMS, "students")

    items = listed.reindex(listed.index.append(unlisted.index))
    items["listed"] = items.index.isin(listed.index)
    items["url"] = items.url.fillna(shareable.url)
    items["title"] = items.title.fillna(shareable.title).fillna(
        pd.Series(map(_readable, items.index), items.index, dtype="str")
    )
    # An item belongs to an assignment if that is the only one it was ever opened for.
    assignments = opens.assignment.fillna("").groupby(opens.resource)
    items["assignment"] = assignments.first().where(assignments.nunique() == 1)
    items["assignment"] = items.assignment.fillna("")
    return Catalogue(items, uses[uses.resource.isin(items.index)])


def _readable(resource: str) -> str:
    return unquote(resource.partition("://")[2].removeprefix("www.").rstrip("/")) or resource
