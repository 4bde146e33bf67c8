"""Normalised gain from a pre-test to its post-test, for each student and for a group."""

import math
from dataclasses import asdict, dataclass, fields

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from .counting import SettledMarks

FEWEST_FOR_NOISE = 10
_TINY = 1e-12


@dataclass(frozen=True)
class GroupGain:
    """`pre` and `post` are mean fractions of the maximum, and each `_margin` half a 95% interval.

    What the data cannot give is NaN.
    """

    students: int = 0
    pre: float = math.nan
    post: float = math.nan
    gain_of_means: float = math.nan
    mean_of_gains: float = math.nan
    effect_size: float = math.nan
    p: float = math.nan
    change_low: float = math.nan
    change_high: float = math.nan
    gain_of_means_margin: float = math.nan
    mean_of_gains_margin: float = math.nan
    effect_size_margin: float = math.nan


def normalised_gain(pre: np.ndarray, post: np.ndarray) -> np.ndarray:
    """The share of the room to improve that was gained, or of the score that was lost.

    Someone at the maximum both times has none.
    """
    room = np.where(post >= pre, 1 - pre, pre)
    return (post - pre) / np.where(room > 0, room, np.nan)


def student_gains(marks: SettledMarks, errors: pd.Series) -> pd.DataFrame:
    """student, test, pre, post, gain, noise: a row for each student with both halves of a test.

    `noise` is the change that chance alone stays under 19 times in 20. It comes from the two tests' standard
    `errors` of measurement. Without them it is the spread of the class's changes, which can only overstate it.
    """
    scored = marks.counted.dropna(subset="fraction").merge(marks.pairs, on="assessment")
    halves = scored.groupby(["student", "test", "phase"]).fraction.mean()
    both = (
        halves.unstack("phase")
        .reindex(columns=["pre", "post"])
        .dropna()
        .astype(float)
        .reset_index()
        .rename_axis(columns=None)
    )
    variances = marks.pairs.assessment.map(errors).astype(float) ** 2
    measured = np.sqrt(variances.groupby(marks.pairs.test).sum(skipna=False))
    changes = (both.post - both.pre).groupby(both.test)
    spread = changes.transform("std").where(changes.transform("size") >= FEWEST_FOR_NOISE)
    return both.assign(
        gain=normalised_gain(both.pre.to_numpy(), both.post.to_numpy()),
        noise=1.96 * both.test.map(measured).astype(float).fillna(spread),
    )


def margin_of_mean(values: np.ndarray) -> float:
    """Half the 95% t interval; NaN where the values do not vary."""
    error = values.std(ddof=1) / math.sqrt(len(values)) if len(values) > 1 else 0
    return float(stdtrit(len(values) - 1, 0.975) * error) if error > _TINY else math.nan


def group_gain(pre: np.ndarray, post: np.ndarray) -> GroupGain:
    """Effect size is over the pooled SD, with Bonett's interval; p is the paired t's, two-sided."""
    count = len(pre)
    if count == 0:
        return GroupGain()
    gains = normalised_gain(pre, post)
    gains = gains[np.isfinite(gains)]
    changes = post - pre
    margin = margin_of_mean(changes)
    t = abs(changes.mean()) / margin * stdtrit(count - 1, 0.975)
    of_means, of_means_margin = _gain_of_means(pre, changes)
    effect, effect_margin = _effect_size(pre, post)
    return GroupGain(
        students=count,
        pre=pre.mean(),
        post=post.mean(),
        gain_of_means=of_means,
        mean_of_gains=gains.mean() if len(gains) else math.nan,
        effect_size=effect,
        p=2 * stdtr(count - 1, -t),
        change_low=changes.mean() - margin,
        change_high=changes.mean() + margin,
        gain_of_means_margin=of_means_margin,
        mean_of_gains_margin=margin_of_mean(gains),
        effect_size_margin=effect_margin,
    )


def _gain_of_means(pre: np.ndarray, changes: np.ndarray) -> tuple[float, float]:
    """With its margin, by the delta method for a ratio of two means."""
    room = 1 - pre.mean()
    if not room > _TINY:
        return math.nan, math.nan
    gain = changes.mean() / room
    return gain, margin_of_mean((changes - gain * (1 - pre)) / room)


def _effect_size(pre: np.ndarray, post: np.ndarray) -> tuple[float, float]:
    if len(pre) < 2:
        return math.nan, math.nan
    (before, together), (_, after) = np.cov(pre, post)
    pooled = (before + after) / 2
    freedom = len(pre) - 1
    if pooled < _TINY:
        return math.nan, math.nan
    effect = (post.mean() - pre.mean()) / math.sqrt(pooled)
    variance = effect**2 * (before**2 + after**2 + 2 * together**2) / (8 * freedom * pooled**2)
    return effect, 1.96 * math.sqrt(variance + (post - pre).var(ddof=1) / (freedom * pooled))


def class_gains(gains: pd.DataFrame, by: tuple[str, ...] = ("test",)) -> pd.DataFrame:
    rows = []
    for key, group in gains.groupby(list(by)):
        gain = group_gain(group.pre.to_numpy(), group.post.to_numpy())
        rows.append(dict(zip(by, key, strict=True)) | asdict(gain))
    return pd.DataFrame(rows, columns=[*by, *(field.name for field in fields(GroupGain))])
