"""Normalised gain from a pre-test to its post-test, for each student and for a group."""

import math
from dataclasses import asdict, dataclass, fields

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from studytrail.engine.learning.marks import Marks
from studytrail.engine.lookup import lookup


@dataclass(frozen=True)
class GroupGain:
    """`pre` and `post` are mean fractions of the maximum. What the data cannot give is NaN."""

    students: int
    pre: float
    post: float
    gain_of_means: float
    mean_of_gains: float
    effect_size: float
    p: float
    change_low: float
    change_high: float


def normalised_gain(pre: np.ndarray, post: np.ndarray) -> np.ndarray:
    """The share of the room to improve that was gained, or of the score that was lost.

    Someone at the maximum both times has none.
    """
    room = np.where(post >= pre, 1 - pre, pre)
    return (post - pre) / np.where(room > 0, room, np.nan)


def student_gains(marks: Marks) -> pd.DataFrame:
    """student, test, pre, post, gain: a row for each student with both halves of a test."""
    scored = marks.counted.assign(
        **{name: lookup(marks.counted.assessment, marks.assessments[name]) for name in ("test", "phase")}
    )
    halves = scored.dropna(subset=["fraction", "phase"]).groupby(["student", "test", "phase"]).fraction.mean()
    both = halves.unstack("phase").reindex(columns=["pre", "post"]).dropna().astype(float)
    both["gain"] = normalised_gain(both.pre.to_numpy(), both.post.to_numpy())
    return both.reset_index().rename_axis(columns=None)


def group_gain(pre: np.ndarray, post: np.ndarray) -> GroupGain:
    """Effect size is over the pooled SD; p and the 95% interval of the change are the paired t's."""
    count = len(pre)
    if count == 0:
        return GroupGain(0, *[math.nan] * 8)
    gains = normalised_gain(pre, post)
    change = post.mean() - pre.mean()
    pooled = math.sqrt((pre.var(ddof=1) + post.var(ddof=1)) / 2) if count > 1 else 0
    error = (post - pre).std(ddof=1) / math.sqrt(count) if count > 1 else 0
    margin = stdtrit(count - 1, 0.975) * error if error > 1e-12 else math.nan
    return GroupGain(
        students=count,
        pre=pre.mean(),
        post=post.mean(),
        gain_of_means=change / (1 - pre.mean()) if pre.mean() < 1 else math.nan,
        mean_of_gains=np.nanmean(gains) if np.isfinite(gains).any() else math.nan,
        effect_size=change / pooled if pooled > 1e-12 else math.nan,
        p=2 * stdtr(count - 1, -abs(change) / error) if error > 1e-12 else math.nan,
        change_low=change - margin,
        change_high=change + margin,
    )


def class_gains(gains: pd.DataFrame) -> pd.DataFrame:
    rows = [
        {"test": test, **asdict(group_gain(group.pre.to_numpy(), group.post.to_numpy()))}
        for test, group in gains.groupby("test")
    ]
    return pd.DataFrame(rows, columns=["test", *(field.name for field in fields(GroupGain))])
