import datetime as dt
import math

import numpy as np
import pandas as pd
import pytest

from tests.benchmarks import pearson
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


def test_each_reason_is_true_and_an_unopened_resource_is_offered_too(course):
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


def test_a_weak_concept_brings_an_unopened_resource_then_one_to_review_in_teaching_order(course):
    add(course, "concept\nvariables\nloops\nrecursion\n")
    add(
        course,
        "resource,title,concepts,text\nr,Calling yourself,recursion,\nl,Notes 2,,All about "
        "loops\nv,Notes 1,variables,\n",
    )
    answers = [
        (one, f"Q{at}", concept, int(one != "a" or concept == "variables"))
        for one in "abcdef"
        for at, concept in enumerate(["recursion", "loops", "variables", "recursion", "loops"] * 2)
    ]
    add(
        course,
        pd.DataFrame(answers, columns=["student", "item", "concept", "score"]).assign(
            assessment="Quiz", max_score=1
        ),
    )
    add(course, opened([("a", "2026-03-01", "r")]))
    own = for_student(course, "a")
    assert own.resource.tolist() == ["v", "l", "r"] and own.step.tolist() == [1, 2, 3]
    assert own.reason.tolist()[1:] == [
        "Scored 0% on 4 questions about loops",
        "Scored 0% on 4 questions about recursion; opened before, to review",
    ]
    assert for_student(course, "b").step.isna().all()


def test_pins_come_first_and_blocks_never_come_and_one_students_choice_beats_the_classs(course):
    add(course, opened([("abc", "2026-03-01", "popular"), ("yz", "2026-03-01", "seen")]))
    add(course, "resource\nchosen\n")
    course.correct.choose_resource("chosen", "pin")
    course.correct.choose_resource("popular", "block")
    course.correct.choose_resource("popular", "pin", "y")
    course.correct.choose_resource("chosen", "block", "y")
    assert for_student(course, "z").resource.tolist() == ["chosen"]
    assert for_student(course, "y").resource.tolist() == ["popular"]


def test_nothing_after_the_cut_reaches_a_result_and_a_replay_scores_the_last_fortnight(course):
    students = [f"s{number}" for number in range(24)]
    add(course, opened([(students, "2026-03-01", "first"), (students[:8], "2026-03-10", "second")]))
    course.analyze(dt.date(2026, 3, 12))
    before = [course.table(name) for name in ("recommendations", "support")]
    add(course, opened([(students[8:], "2026-03-25", "second"), (students, "2026-03-12", "third")]))
    course.analyze(dt.date(2026, 3, 12))
    for name, table in zip(("recommendations", "support"), before, strict=True):
        pd.testing.assert_frame_equal(course.table(name), table)
    course.analyze()
    assert course.table("replay").iloc[0].tolist() == ["Studytrail", 16, 1.0, 1.0]
