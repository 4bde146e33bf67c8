"""Whether a student's tasks keep to the course's own groups of concepts. It is a habit seen, not a trait."""

from collections import Counter
from itertools import pairwise
from math import comb

import pandas as pd
from scipy.special import bdtr, bdtrc

FEWEST_PAIRS = 8
# Someone who follows the course keeps at least this share of the pairs that chance would not.
_CLEARLY_ABOVE = 0.15
_DOUBT = 0.1


def search_habits(searches: pd.DataFrame) -> pd.DataFrame:
    """For each student, the `pairs` of concepts that follow each other in a task, and those `together` in a group.

    `chance` is the share of all pairs of their concepts that lie in one group. `habit` is "course",
    "needs" or empty, and `example` the kind of pair that it rests on.
    """
    mapped = searches.dropna(subset="concept").drop_duplicates(["student", "task", "concept"])
    by_student: dict[str, list[tuple[int, str, str]]] = {}
    for student, *row in mapped.sort_values(["student", "task"], kind="stable")[
        ["student", "task", "concept", "concept_group"]
    ].itertuples(index=False):
        by_student.setdefault(student, []).append((row[0], row[1], row[2]))
    rows = []
    for student, met in by_student.items():
        pairs = [(one, other) for one, other in pairwise(met) if one[0] == other[0]]
        together = [pair for pair in pairs if pair[0][2] == pair[1][2]]
        groups = Counter({concept: group for _, concept, group in met}.values())
        chance = sum(comb(size, 2) for size in groups.values()) / max(comb(groups.total(), 2), 1)
        habit = _habit(len(together), len(pairs), chance)
        shown = together if habit == "course" else [pair for pair in pairs if pair[0][2] != pair[1][2]]
        example = "; ".join(dict.fromkeys(f"{one[1]} → {other[1]}" for one, other in shown[:3]))
        rows.append((student, habit, len(pairs), len(together), chance, example))
    return pd.DataFrame(rows, columns=["student", "habit", "pairs", "together", "chance", "example"])


def _habit(together: int, pairs: int, chance: float) -> str:
    if pairs < FEWEST_PAIRS or not 0 < chance < 0.8:
        return ""
    follower = chance + (1 - chance) * 2 * _CLEARLY_ABOVE
    if together / pairs >= (chance + follower) / 2:
        return "course" if bdtrc(together - 1, pairs, chance) < _DOUBT else ""
    return "needs" if bdtr(together, pairs, follower) < _DOUBT else ""
