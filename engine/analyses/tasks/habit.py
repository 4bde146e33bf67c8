"""Whether a student's tasks keep to the course's own groups of concepts. It is a habit seen, not a trait."""

from collections import Counter
from itertools import pairwise
from math import comb
from typing import NamedTuple

import pandas as pd
from scipy.special import bdtr, bdtrc

FEWEST_PAIRS = 8
# Someone who follows the course keeps at least this share of the pairs that chance would not.
_CLEARLY_ABOVE = 0.15
_DOUBT = 0.1


class _Visit(NamedTuple):
    """A concept that a task's searches came to."""

    task: int
    concept: str
    group: str


def search_habits(searches: pd.DataFrame) -> pd.DataFrame:
    """For each student, the `pairs` of concepts that follow each other in a task, and those `together` in a group.

    `chance` is the share of all pairs of their concepts that lie in one group. `habit` is "course",
    "needs" or empty, and `example` the kind of pair that it rests on.
    """
    mapped = searches.dropna(subset="concept").drop_duplicates(["student", "task", "concept"])
    in_order = mapped.sort_values(["student", "task"], kind="stable")
    columns = ["student", "task", "concept", "concept_group"]
    by_student: dict[str, list[_Visit]] = {}
    for student, task, concept, group in in_order[columns].itertuples(index=False):
        by_student.setdefault(student, []).append(_Visit(task, concept, group))
    rows = []
    for student, visits in by_student.items():
        pairs = [(one, other) for one, other in pairwise(visits) if one.task == other.task]
        together = [(one, other) for one, other in pairs if one.group == other.group]
        apart = [(one, other) for one, other in pairs if one.group != other.group]
        group_of = {visit.concept: visit.group for visit in visits}
        groups = Counter(group_of.values())
        chance = sum(comb(size, 2) for size in groups.values()) / max(comb(groups.total(), 2), 1)
        habit = _habit(len(together), len(pairs), chance)
        shown = together if habit == "course" else apart
        example = "; ".join(dict.fromkeys(f"{one.concept} → {other.concept}" for one, other in shown[:3]))
        rows.append((student, habit, len(pairs), len(together), chance, example))
    return pd.DataFrame(rows, columns=["student", "habit", "pairs", "together", "chance", "example"])


def _habit(together: int, pairs: int, chance: float) -> str:
    if pairs < FEWEST_PAIRS or not 0 < chance < 0.8:
        return ""
    follower = chance + (1 - chance) * 2 * _CLEARLY_ABOVE
    if together / pairs >= (chance + follower) / 2:
        return "course" if bdtrc(together - 1, pairs, chance) < _DOUBT else ""
    return "needs" if bdtr(together, pairs, follower) < _DOUBT else ""
