"""Searches in numbered, titled tasks: at a chosen grain, and as the teacher has corrected them.

It needs no model, so a page can do it again at once.
"""

import hashlib
import sys
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .titles import title_of

GRAINS = ("coarsest", "coarser", "usual", "finer", "finest")


@dataclass(frozen=True)
class TaskCorrections:
    """The teacher's own task for some searches, by student and `search_key`; and titles for those tasks."""

    labels: dict[tuple[str, str], str]
    titles: dict[str, str]

    @classmethod
    def of(cls, labels: pd.DataFrame, titles: pd.DataFrame) -> "TaskCorrections":
        by_search = dict(zip(zip(labels.student, labels.subject, strict=True), labels.value, strict=True))
        return cls(by_search, dict(zip(titles.subject, titles.value, strict=True)))


def search_key(time: pd.Timestamp, query: str) -> str:
    """The same for a search whatever upload it comes from, and without its words."""
    return hashlib.blake2s(f"{time.isoformat()} {query}".encode(), digest_size=8).hexdigest()


def arrange(searches: pd.DataFrame, corrections: TaskCorrections, grain: str = "usual") -> pd.DataFrame:
    """Adds `task`, from 1 within a student, `subtask`, from 1 within a task, their titles, and `new_terms`."""
    students, texts = pd.factorize(searches.student)[0].tolist(), searches["query"].tolist()
    terms = [tuple(map(sys.intern, text.split())) for text in searches.terms.tolist()]
    merits = searches.merit.tolist()
    own = _teachers_labels(searches, corrections)
    task = [
        (student, mine or found)
        for student, mine, found in zip(students, own, searches[grain].tolist(), strict=True)
    ]
    subtask = list(zip(task, searches.finest.tolist(), strict=True))
    in_time = np.argsort(searches.clock.to_numpy(), kind="stable").tolist()
    needless = frozenset(searches.needless.iloc[0].split() if len(searches) else ())

    def titles(labels: Sequence[Hashable]) -> list[str]:
        members: dict[Hashable, list[int]] = {}
        for at, label in enumerate(labels):
            members.setdefault(label, []).append(at)
        found = {
            label: title_of(
                [texts[at] for at in rows], [terms[at] for at in rows], [merits[at] for at in rows], needless
            )
            for label, rows in members.items()
        }
        return [found[label] for label in labels]

    arranged = {
        "task": _numbered(task, students, in_time),
        "subtask": _numbered(subtask, task, in_time),
        "task_title": pd.array(
            [corrections.titles.get(mine, title) for mine, title in zip(own, titles(task), strict=True)],
            "str",
        ),
        "subtask_title": pd.array(titles(subtask), "str"),
        "new_terms": _new_terms(task, terms),
        "term_count": np.array(list(map(len, terms)), int),
        "own_label": pd.array(own, "str"),
    }
    return pd.concat(
        [searches.drop(columns=list(arranged), errors="ignore"), pd.DataFrame(arranged, searches.index)],
        axis=1,
    )


def _teachers_labels(searches: pd.DataFrame, corrections: TaskCorrections) -> list[str]:
    """Empty where the teacher has said nothing. A new search goes where most of its task was put."""
    labels = [""] * len(searches)
    corrected = searches.student.isin({student for student, _ in corrections.labels}).to_numpy()
    rows = searches.loc[corrected, ["student", "time", "query", "usual"]].set_axis(np.flatnonzero(corrected))
    votes: dict[int, Counter[str]] = {}
    for at, student, time, query, usual in rows.itertuples():
        if label := corrections.labels.get((student, search_key(time, query))):
            labels[at] = label
            votes.setdefault(usual, Counter())[label] += 1
    for at, usual in rows.usual.items():
        if not labels[at] and usual in votes:
            labels[at] = votes[usual].most_common(1)[0][0]
    return labels


def _numbered(labels: Sequence[Hashable], within: Sequence[Hashable], in_time: list[int]) -> np.ndarray:
    """Labels as 1, 2, 3... in the order in which each first appears."""
    numbers: dict[Hashable, int] = {}
    used: Counter[Hashable] = Counter()
    for at in in_time:
        if labels[at] not in numbers:
            used[within[at]] += 1
            numbers[labels[at]] = used[within[at]]
    return np.array([numbers[label] for label in labels], int)


def _new_terms(task: Sequence[Hashable], terms: Sequence[Sequence[str]]) -> np.ndarray:
    """How many terms of each search were not yet tried in its task."""
    tried: dict[Hashable, set[str]] = {}
    counts = []
    for label, some in zip(task, terms, strict=True):
        seen = tried.setdefault(label, set())
        before = len(seen)
        seen.update(some)
        counts.append(len(seen) - before)
    return np.array(counts, int)
