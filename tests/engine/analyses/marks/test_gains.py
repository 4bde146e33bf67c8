import math
from dataclasses import astuple

import numpy as np
import pytest
from scipy import stats

from studytrail.engine.analyses.marks.gains import group_gain, normalised_gain
from tests.builders import add


@pytest.mark.parametrize(
    ("pre", "post", "gain"), [(0.2, 0.6, 0.5), (0.8, 0.4, -0.5), (1, 0.5, -0.5), (0, 0, 0), (1, 1, math.nan)]
)
def test_normalised_gain(pre, post, gain):
    assert normalised_gain(np.array([pre]), np.array([post]))[0] == pytest.approx(gain, nan_ok=True)


def test_the_paired_test_agrees_with_scipy():
    pre, post = np.random.default_rng(0).random((2, 25))
    gain, expected = group_gain(pre, post), stats.ttest_rel(post, pre)
    assert (gain.p, gain.change_low, gain.change_high) == pytest.approx(
        (expected.pvalue, *expected.confidence_interval())
    )


@pytest.mark.parametrize(
    ("pre", "post"), [([], []), ([0.5], [0.7]), ([1, 1], [1, 1]), ([0.1, 0.3], [0.3, 0.5])]
)
def test_too_little_or_too_even_data_gives_no_p_and_no_infinity(pre, post):
    gain = group_gain(np.array(pre, float), np.array(post, float))
    assert math.isnan(gain.p) and not any(map(math.isinf, astuple(gain)))


def test_only_students_with_both_tests_count_and_maxima_may_differ(course):
    add(
        course, "student,assessment,score,max_score,phase\na,One,2,10,pre\na,Two,30,50,post\nb,One,9,10,pre\n"
    )
    assert course.table("gains").drop(columns="noise").round(9).to_numpy().tolist() == [
        ["a", "Test", 0.2, 0.6, 0.5]
    ]
