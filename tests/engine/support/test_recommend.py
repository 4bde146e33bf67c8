import math

import numpy as np
import pandas as pd
import pytest

from studytrail.engine.support import pearson
from tests.builders import add


def algorithm_two(ratings, learner, item):
    """Equations 1 and 2, one number at a time."""
    means = [row[row > 0].mean() if row.any() else 0 for row in ratings]

    def correlation(other):
        both = (ratings[learner] > 0) & (ratings[other] > 0)
        x, y = ratings[learner, both] - means[learner], ratings[other, both] - means[other]
        return (
            round(x @ y / math.sqrt((x @ x) * (y @ y)), 9) if both.sum() >= 3 and x.any() and y.any() else 0
        )

    others = sorted(
        (other for other in range(len(ratings)) if other != learner), key=lambda other: -correlation(other)
    )
    near = [
        other for other in others[: pearson.NEIGHBOURS] if correlation(other) > 0 and ratings[other, item]
    ]
    deviations = [ratings[other, item] - means[other] for other in near]
    return means[learner] + (np.average(deviations, weights=list(map(correlation, near))) if near else 0)


@pytest.mark.parametrize("learners", [1, 2, 50])
def test_the_filter_equals_its_twin(learners):
    random = np.random.default_rng(0)
    ratings = random.integers(1, 6, (learners, 12)) * (random.random((learners, 12)) < 0.7).astype(float)
    predicted, _ = pearson.clustered_pearson(ratings)
    expected = [
        [algorithm_two(ratings, learner, item) for item in range(12)] for learner in range(min(learners, 6))
    ]
    np.testing.assert_allclose(predicted[:6], expected, atol=1e-5)


def test_identical_learners_can_be_clustered():
    predicted, _ = pearson.clustered_pearson(np.ones((30, 4)), cluster_size=10)
    assert (predicted == 1).all()


def opened(rows, action="view", column="resource"):
    return pd.DataFrame(
        [(one, day, action, item) for students, day, item in rows for one in students],
        columns=["student", "time", "action", column],
    )


def for_student(course, student):
    table = course.table("recommendations")
    return table[table.student == student]


def test_what_the_class_opened_lately_comes_first_and_each_reason_is_true(course):
    add(
        course,
        opened([("abcde", "2026-03-01", "old"), ("abc", "2026-04-01", "new"), ("z", "2026-04-01", "seen")]),
    )
    add(course, "resource\nunopened\n")
    assert for_student(course, "z")[["resource", "reason"]].to_numpy().tolist() == [
        ["new", "3 classmates began it in the last 7 days"],
        ["old", "Opened by 5 classmates"],
        ["unopened", "On the course's list, and not opened by anyone yet"],
    ]


def test_one_students_browsing_is_not_shown_to_another(course):
    rows = [("ab", "2026-03-01", "http://private.example"), ("abc", "2026-03-01", "http://common.example")]
    add(course, opened(rows, "click", "url"))
    add(course, "student\nz\n")
    assert for_student(course, "z").resource.tolist() == ["http://common.example"]
