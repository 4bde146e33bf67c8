"""Query counts by ZEALOUS (Götz, Machanavajjhala, Wang, Xiao and Gehrke, 2012)."""

import math

import numpy as np
import pandas as pd

# Gives (ε, δ)-probabilistic differential privacy, with this many different queries from each student.
EPSILON = math.log(10)
DELTA = 0.001
QUERIES_EACH = 2


def thresholds(students: int) -> tuple[float, int, float]:
    """The noise's scale, and the least count before and after noise."""
    scale = 2 * QUERIES_EACH / EPSILON
    first = math.ceil(scale)
    margin = max(
        -scale * math.log(2 - 2 * math.exp(-1 / scale)),
        -scale * math.log(2 * DELTA / (max(students, 1) * QUERIES_EACH / first)),
    )
    return scale, first, first + margin


def published_counts(searches: pd.DataFrame, students: int, random: np.random.Generator) -> pd.DataFrame:
    """query, students. `searches` has `student` and `text`."""
    scale, first, second = thresholds(students)
    spelled = searches.assign(
        text=searches.text.str.casefold().str.replace(r"\s+", " ", regex=True).str.strip()
    )
    chosen = (
        spelled.drop_duplicates(["student", "text"])
        .sample(frac=1, random_state=random)
        .groupby("student")
        .head(QUERIES_EACH)
    )
    counts = chosen.groupby("text").size()
    counts = counts[counts >= first]
    noisy = counts + random.laplace(0, scale, len(counts))
    published = noisy[noisy > second].round().astype(int)
    return published.rename_axis("query").reset_index(name="students")
