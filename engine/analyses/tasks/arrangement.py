"""Searches in numbered, titled tasks: at a chosen grain, and as the teacher has corrected them.

It needs no model, so a page can do it again at once.
"""

import sys
from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from ...model.corrections import TaskCorrections
from .corrected import Corrected
from .titles import title_of

GRAINS = ("coarsest", "coarser", "usual", "finer", "finest")


def arrange(searches: pd.DataFrame, corrections: TaskCorrections, grain: str = "usual") -> pd.DataFrame:
    """Adds `task`, from 1 within a student, `subtask`, from 1 within a task, their titles, and `new_terms`."""
    students = pd.factorize(searches.student)[0].tolist()
    texts = searches["query"].tolist()
    terms = [tuple(map(sys.intern, text.split())) for text in searches.terms.tolist()]
    merits = searches.merit.tolist()
    corrected = Corrected(searches, corrections)
    task = list(zip(students, corrected.tasks(grain), strict=True))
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

    task_titles = titles(task)
    for at, title in corrected.titles(grain).items():
        task_titles[at] = title
    arranged = {
        "task": _numbered(task, students, in_time),
        "subtask": _numbered(subtask, task, in_time),
        "task_title": pd.array(task_titles, "str"),
        "subtask_title": pd.array(titles(subtask), "str"),
        "new_terms": _new_terms(task, terms),
        "term_count": np.array(list(map(len, terms)), int),
    }
    others = searches.drop(columns=list(arranged), errors="ignore")
    return pd.concat([others, pd.DataFrame(arranged, searches.index)], axis=1)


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
