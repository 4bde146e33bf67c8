"""Gains, questions and concepts as users get them."""

import pandas as pd

from ...model.tables import BIG_INTEGER, NUMBER, SECTION, Column, Export
from .gains import class_gains
from .tables import GAINS, MASTERY, MOVES, QUESTIONS

_TEST = GAINS.columns_named("test")
_GROUP_GAIN = (
    Column("students", BIG_INTEGER, "Students with both halves of the test"),
    Column("pre", NUMBER, "Their mean fraction before"),
    Column("post", NUMBER, "Their mean fraction after"),
    Column("gain_of_means", NUMBER, "The normalised gain of those two means"),
    Column("mean_of_gains", NUMBER, "The mean of the students' own gains"),
    Column("effect_size", NUMBER, "The mean change over the pooled standard deviation"),
    Column("p", NUMBER, "The paired t-test's p, two-sided"),
    Column("change_low", NUMBER, "The low end of the mean change's 95% interval"),
    Column("change_high", NUMBER, "Its high end"),
    Column("gain_of_means_margin", NUMBER, "Half the 95% interval of `gain_of_means`"),
    Column("mean_of_gains_margin", NUMBER, "Half the 95% interval of `mean_of_gains`"),
    Column("effect_size_margin", NUMBER, "Half the 95% interval of `effect_size`"),
)


def _of_class(gains: pd.DataFrame) -> pd.DataFrame:
    return class_gains(gains)


def _of_sections(gains: pd.DataFrame, class_list: pd.DataFrame) -> pd.DataFrame:
    return class_gains(gains.merge(class_list, on="student"), by=("test", "section"))


EXPORTS = (
    Export.of("gains", GAINS),
    Export("class-gains", (*_TEST, *_GROUP_GAIN), _of_class),
    Export("section-gains", (*_TEST, SECTION, *_GROUP_GAIN), _of_sections),
    Export.of("questions", QUESTIONS),
    Export.of("moves", MOVES),
    Export.of("mastery", MASTERY),
)
