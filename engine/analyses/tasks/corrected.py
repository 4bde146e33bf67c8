"""Which searches the teacher's groupings and titles apply to, now that the log may have changed."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd

from ...model.corrections import TaskCorrections
from ...model.decisions.tasks import TaskTitle, search_keys


class Corrected:
    """Searches are known by their place in `searches`. The teacher's tasks are numbered -1, -2 and so on."""

    def __init__(self, searches: pd.DataFrame, corrections: TaskCorrections) -> None:
        self._searches = searches
        self._corrections = corrections
        is_corrected = searches.student.isin([*corrections.groupings, *corrections.titles]).to_numpy()
        own = searches[is_corrected]
        self._places_of_student: dict[str, list[int]] = defaultdict(list)
        self._places_of_key: dict[tuple[str, str], list[int]] = defaultdict(list)
        keys = search_keys(own, corrections.zone) if len(own) else []
        for place, student, both in zip(
            np.flatnonzero(is_corrected).tolist(), own.student, keys, strict=True
        ):
            self._places_of_student[student].append(place)
            for key in both:
                self._places_of_key[student, key].append(place)

    def tasks(self, grain: str) -> list[int]:
        labels = self._searches[grain].tolist()
        for place, label in self._groupings(grain).items():
            labels[place] = label
        return labels

    def titles(self, grain: str) -> dict[int, str]:
        """The title of each search's task, where the teacher has given one."""
        tasks = self.tasks(grain)
        found: dict[int, str] = {}
        for student, titles in self._corrections.titles.items():
            places = self._places_of_student[student]
            by_task = self._by_task(student, titles, tasks, grain)
            found |= {place: title for place in places if (title := by_task.get(tasks[place]))}
        return found

    def _by_task(
        self, student: str, titles: list[TaskTitle], tasks: list[int], grain: str
    ) -> dict[int, str | None]:
        """Where two titles meet in one task, the one that was given for more nearly its searches stands."""
        sizes = Counter(tasks[place] for place in self._places_of_student[student])
        best_fit: dict[int, float] = {}
        chosen = {}
        for title, places in self._not_replaced(student, titles):
            shares = Counter(tasks[place] for place in places)
            # Of equal parts, that of the latest grouping.
            task = max(shares, key=lambda label: (shares[label], -label))
            fit = shares[task] / (shares.total() + sizes[task] - shares[task])
            # A title given at another grain is only for the same task. The teacher's are the same at all.
            is_same_task = fit == 1 or (task < 0 and shares[task] * 2 > shares.total())
            if title.grain != grain and not is_same_task:
                continue
            if fit >= best_fit.get(task, 0):
                best_fit[task] = fit
                chosen[task] = title.title
        return chosen

    def _not_replaced(self, student: str, titles: list[TaskTitle]) -> list[tuple[TaskTitle, set[int]]]:
        """Each with its searches. A later title for most of them, at the same grain, has replaced it."""
        kept: list[tuple[TaskTitle, set[int]]] = []
        for title in titles:
            if places := self._places(student, title.searches):
                kept = [
                    (earlier, own)
                    for earlier, own in kept
                    if earlier.grain != title.grain or len(own & places) * 2 <= len(own)
                ]
                kept.append((title, places))
        return kept

    def _groupings(self, grain: str) -> dict[int, int]:
        """Any other search goes where most of its task was put: its usual task, or at a finer grain that one."""
        grouped: dict[int, int] = {}
        found = self._searches[["usual", grain]].to_numpy()
        for student, groupings in self._corrections.groupings.items():
            own: dict[int, int] = {}
            for number, grouping in enumerate(groupings, 1):
                own |= dict.fromkeys(self._places(student, grouping.searches), -number)
            votes: dict[tuple[int, ...], Counter[int]] = defaultdict(Counter)
            for place in sorted(own):
                votes[tuple(found[place])][own[place]] += 1
            for place in self._places_of_student[student]:
                if place not in own and tuple(found[place]) in votes:
                    own[place] = votes[tuple(found[place])].most_common(1)[0][0]
            grouped |= own
        return grouped

    def _places(self, student: str, keys: tuple[str, ...]) -> set[int]:
        return {place for key in keys for place in self._places_of_key.get((student, key), ())}
