"""Up to ten resources for each student: the teacher's pins, then what they need, then what the class opens next."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...model.lookup import lookup
from ...text.concepts import ConceptNetwork
from ...text.terms import words
from .catalogue import Catalogue
from .tables import RECOMMENDATIONS
from .trends import likely_next, with_reasons

LIST_LENGTH = 10
PATH_LENGTH = 3
_MOST_FOR_NEEDS = 4
_PAIR = ["student", "resource"]


@dataclass(frozen=True)
class Audience:
    """`support` is the help list's table; `worked_on` has each student's assignments.

    `choices` has the teacher's `resource` and `choice` (pin or block), for a `student` or for all.
    """

    support: pd.DataFrame
    worked_on: pd.DataFrame
    choices: pd.DataFrame

    @property
    def students(self) -> pd.Index:
        return pd.Index(self.support.student).sort_values()

    @property
    def standing(self) -> pd.Series:
        return self.support.set_index("student").average.rank(pct=True)

    def chosen(self, choice: str) -> pd.DataFrame:
        """student, resource. A choice for one student overrides one for the class."""
        for_all = self.choices[self.choices.student.isna()].drop(columns="student")
        every = pd.concat(
            [self.choices.dropna(subset="student"), for_all.merge(self.support[["student"]], how="cross")]
        )
        return every.loc[~every.duplicated(_PAIR) & (every.choice == choice), _PAIR]


def recommend(
    audience: Audience,
    catalogue: Catalogue,
    needed: pd.DataFrame,
    network: ConceptNetwork,
    today: pd.Timestamp | None,
) -> pd.DataFrame:
    """The rows of `RECOMMENDATIONS`. `needed` has several offers for each `want`."""
    items = catalogue.items
    students = audience.students
    if items.empty or students.empty:
        return RECOMMENDATIONS.empty()
    allowed = _allowed(audience, items)

    pins = audience.chosen("pin")
    pins = pins[pins.resource.isin(items.index) & pins.student.isin(students)]
    parts = [pins.assign(reason="Chosen by the teacher", is_pinned=True, topic=None)]
    if len(needed):
        parts.append(_one_for_each_want(needed, students, items, allowed))
    if len(catalogue.uses) and today is not None:
        likely = likely_next(students, catalogue, audience.standing, today, allowed, LIST_LENGTH)
        parts.append(with_reasons(likely, catalogue.uses, audience.standing, today))
    parts.append(_unopened(students, items, allowed))

    lists = pd.concat(parts, ignore_index=True).drop_duplicates(_PAIR).groupby("student").head(LIST_LENGTH)
    lists = _as_paths(lists, audience.support.student[audience.support.flagged], catalogue, network)
    described = lists.assign(
        title=lookup(lists.resource, items.title),
        url=lookup(lists.resource, items.url),
        topic=lists.topic.astype("str"),
    )
    return RECOMMENDATIONS.select(described)


def _one_for_each_want(
    offers: pd.DataFrame, students: pd.Index, items: pd.DataFrame, allowed: np.ndarray
) -> pd.DataFrame:
    row = students.get_indexer(offers.student)
    column = items.index.get_indexer(offers.resource)
    permitted = offers[(row >= 0) & (column >= 0) & allowed[row, column]]
    best = permitted.drop_duplicates(_PAIR).drop_duplicates(["student", "want"])
    return best.groupby("student").head(_MOST_FOR_NEEDS)


def _unopened(students: pd.Index, items: pd.DataFrame, allowed: np.ndarray) -> pd.DataFrame:
    unopened = np.flatnonzero(items.students == 0)
    may_have = allowed[:, unopened]
    fits_the_list = may_have.cumsum(axis=1, dtype=np.int16) <= LIST_LENGTH
    row, place = np.nonzero(may_have & fits_the_list)
    return pd.DataFrame(
        {
            "student": students[row],
            "resource": items.index[unopened[place]],
            "reason": "On the course's list, and not opened by anyone yet",
        }
    )


def _allowed(audience: Audience, items: pd.DataFrame) -> np.ndarray:
    """False for what is blocked, what belongs to another group's assignment, and what is there only as a pin."""
    students = audience.students
    weeks = audience.worked_on.groupby(["student", "assignment"]).size().unstack(fill_value=0)
    did = weeks.reindex(students, fill_value=0) > 0
    concerns = did | (did.mean() >= 0.5)
    concerns.loc[~did.any(axis=1)] = True
    concerns[""] = True
    is_concerned = concerns.reindex(columns=items.assignment, fill_value=True).to_numpy(bool)
    allowed = is_concerned & items.is_shared.to_numpy(bool)

    blocked = audience.chosen("block")
    row = students.get_indexer(blocked.student)
    column = items.index.get_indexer(blocked.resource)
    is_known = (row >= 0) & (column >= 0)
    allowed[row[is_known], column[is_known]] = False
    return allowed


def _as_paths(
    lists: pd.DataFrame, struggling: pd.Series, catalogue: Catalogue, network: ConceptNetwork
) -> pd.DataFrame:
    """Put a struggling student's first few in the order of the concept list.

    Others stay as classmates went on to them.
    """
    place = lists.groupby("student").cumcount()
    free = lists.is_pinned.isna()
    on_path = free & lists.student.isin(struggling) & (free.groupby(lists.student).cumsum() <= PATH_LENGTH)
    path = lists[on_path]
    items = catalogue.items
    about = path.topic.astype("str").fillna(
        lookup(path.resource, items.title + " " + items.concepts.fillna(""))
    )
    concept = {text: min(network.find(words(text)), default=len(network.names)) for text in about.unique()}
    step = about.map(concept).astype(float).groupby(path.student).rank(method="first")
    place[on_path] = (place[on_path].groupby(lists.student).transform("min") + step - 1).astype(int)
    return lists.assign(rank=place + 1, step=step).sort_values(["student", "rank"], ignore_index=True)
