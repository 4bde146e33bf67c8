"""Up to ten resources for each student: the teacher's pins, then what they need, then what the class opens next."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...model.lookup import lookup
from ...text.concepts import ConceptNetwork
from ...text.terms import words
from .catalogue import Catalogue
from .trends import likely_next, with_reasons

LIST_LENGTH, PATH_LENGTH, _MOST_FOR_NEEDS = 10, 3, 4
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
    readers: Audience,
    catalogue: Catalogue,
    needed: pd.DataFrame,
    network: ConceptNetwork,
    today: pd.Timestamp | None,
) -> pd.DataFrame:
    """student, rank, resource, title, url, reason, topic, step. `needed` has several offers for each `want`."""
    items, students = catalogue.items, readers.students
    if items.empty or students.empty:
        return pd.DataFrame()
    allowed = _allowed(readers, items)

    def permitted(offers: pd.DataFrame) -> pd.DataFrame:
        row, column = students.get_indexer(offers.student), items.index.get_indexer(offers.resource)
        return offers[(row >= 0) & (column >= 0) & allowed[row, column]]

    pins = readers.chosen("pin")
    parts = [
        pins[pins.resource.isin(items.index) & pins.student.isin(students)].assign(
            reason="Chosen by the teacher", is_pinned=True, topic=None
        )
    ]
    if len(needed):
        parts.append(
            permitted(needed)
            .drop_duplicates(_PAIR)
            .drop_duplicates(["student", "want"])
            .groupby("student")
            .head(_MOST_FOR_NEEDS)
        )
    if len(catalogue.uses) and today is not None:
        likely = likely_next(students, catalogue, readers.standing, today, allowed, LIST_LENGTH)
        parts.append(with_reasons(likely, catalogue.uses, readers.standing, today))
    unopened = np.flatnonzero(items.students == 0)
    row, place = np.nonzero(
        allowed[:, unopened] & (allowed[:, unopened].cumsum(axis=1, dtype=np.int16) <= LIST_LENGTH)
    )
    parts.append(
        pd.DataFrame(
            {
                "student": students[row],
                "resource": items.index[unopened[place]],
                "reason": "On the course's list, and not opened by anyone yet",
            }
        )
    )
    lists = pd.concat(parts, ignore_index=True).drop_duplicates(_PAIR).groupby("student").head(LIST_LENGTH)
    lists = _as_paths(lists, readers.support.student[readers.support.flagged], catalogue, network)
    return lists.assign(
        title=lookup(lists.resource, items.title),
        url=lookup(lists.resource, items.url),
        topic=lists.topic.astype("str"),
    )


def _allowed(readers: Audience, items: pd.DataFrame) -> np.ndarray:
    """False for what is blocked, what belongs to another group's assignment, and what is there only as a pin."""
    students, worked_on = readers.students, readers.worked_on
    did = (
        worked_on.groupby(["student", "assignment"])
        .size()
        .unstack(fill_value=0)
        .reindex(students, fill_value=0)
        > 0
    )
    concerns = did | (did.mean() >= 0.5)
    concerns.loc[~did.any(axis=1)] = True
    concerns[""] = True
    allowed = concerns.reindex(columns=items.assignment, fill_value=True).to_numpy(
        bool
    ) & items.is_shared.to_numpy(bool)
    blocked = readers.chosen("block")
    row, column = students.get_indexer(blocked.student), items.index.get_indexer(blocked.resource)
    allowed[row[(row >= 0) & (column >= 0)], column[(row >= 0) & (column >= 0)]] = False
    return allowed


def _as_paths(
    lists: pd.DataFrame, struggling: pd.Series, catalogue: Catalogue, network: ConceptNetwork
) -> pd.DataFrame:
    """Put a struggling student's first few in the order of the concept list.

    Others stay as classmates went on to them.
    """
    place, free = lists.groupby("student").cumcount(), lists.is_pinned.isna()
    on_path = free & lists.student.isin(struggling) & (free.groupby(lists.student).cumsum() <= PATH_LENGTH)
    path, items = lists[on_path], catalogue.items
    about = path.topic.astype("str").fillna(
        lookup(path.resource, items.title + " " + items.concepts.fillna(""))
    )
    concept = {text: min(network.find(words(text)), default=len(network.names)) for text in about.unique()}
    step = about.map(concept).astype(float).groupby(path.student).rank(method="first")
    place[on_path] = (place[on_path].groupby(lists.student).transform("min") + step - 1).astype(int)
    return lists.assign(rank=place + 1, step=step).sort_values(["student", "rank"], ignore_index=True)
