import numpy as np
import pandas as pd

from studytrail.engine.analyses.planning.ratings import rater_agreement
from studytrail.engine.api import Course
from tests.builders import add, search_log, shared

STEPS = [
    "volcano",
    "volcano magma",
    "volcano lava types",
    "volcano ash cloud",
    "volcano plates",
    "volcano warning",
]


def with_clicks(log, seconds):
    clicks = log.assign(
        action="click",
        text=None,
        url="http://example.org",
        seconds=seconds,
        time=log.time + pd.Timedelta("5s"),
    )
    return pd.concat([log, clicks])


def levels(course):
    return {row.student: (row.level, row.basis) for row in course.table("planning").dropna().itertuples()}


def test_the_rubric_tells_a_planner_from_a_repeater_and_gives_no_level_under_five_searches(course):
    add(course, with_clicks(search_log(STEPS, "planner"), 90))
    add(course, with_clicks(search_log(["volcano"] * 6, "repeater"), 3))
    add(course, search_log(STEPS[:4], "brief"))
    assert levels(course) == {"planner": (5, "rubric"), "repeater": (1, "rubric")}
    assert not course.table("support").flagged.any()


def test_a_teachers_rating_stands(course):
    add(course, with_clicks(search_log(STEPS), 90))
    add(course, "student,level\na,2\n")
    assert levels(course) == {"a": (2, "teacher")}


def rated_by_length(course, shuffled):
    """Sixty students whose level is how many words they type, which the rubric does not look at."""
    random = np.random.default_rng(0)
    truth = np.arange(60) % 5 + 1
    vocabulary = [f"{first}{second}x" for first in "bcdfg" for second in ("al", "er", "im", "on", "ut")]
    logs = [
        search_log(
            [" ".join(random.choice(vocabulary, level + random.integers(2))) for _ in range(7)], f"s{at:02}"
        )
        for at, level in enumerate(truth)
    ]
    add(course, pd.concat(logs))
    given = random.permutation(truth[:45]) if shuffled else truth[:45]
    add(course, pd.DataFrame({"student": [f"s{at:02}" for at in range(45)], "level": given}))
    return truth[45:], course.table("planning")[45:], course.table("planning-check").set_index("method")


def test_the_model_takes_over_where_it_learns_the_teachers_ratings(course):
    truth, unrated, check = rated_by_length(course, shuffled=False)
    assert set(unrated.basis) == {"model"} and check.kappa["tree-lstm"] > 0.8
    assert np.abs(unrated.level - truth).mean() < 0.5


def test_the_model_does_not_take_over_from_shuffled_ratings(course):
    _, unrated, check = rated_by_length(course, shuffled=True)
    assert set(unrated.basis) == {"rubric"} and check.kappa["tree-lstm"] < 0.3


def test_learning_gives_the_same_result_twice(course):
    _, first, check = rated_by_length(course, shuffled=False)
    _, second, check_again = rated_by_length(Course("Again"), shuffled=False)
    assert first.equals(second) and check.equals(check_again)


def test_doing_the_same_more_often_earns_nothing_but_narrows_the_range(course):
    log = with_clicks(search_log([*STEPS, STEPS[-1], STEPS[-1], STEPS[-1]]), 90)
    add(
        course,
        pd.concat(
            [
                log,
                *(
                    log.assign(student="busy", assignment=str(day), time=log.time + pd.Timedelta(days=day))
                    for day in range(8)
                ),
            ]
        ),
    )
    once, often = course.table("planning").itertuples()
    assert once.level == often.level and often.high - often.low < once.high - once.low


def test_the_teachers_own_rating_overrules_other_raters_and_can_be_taken_back(course):
    add(course, with_clicks(search_log(STEPS), 90).assign(assignment="A"))
    add(course, "student,level,assignment,rater\na,3,A,one\na,5,A,two\n")
    course.correct.rate("a", "A", 1)
    assert levels(course) == {"a": (1, "teacher")}
    course.correct.rate("a", "A", None)
    assert levels(course) == {"a": (4, "teacher")}


def test_raters_agreement():
    given = {"one": [1, 2, 3, 4, 5], "two": [1, 2, 3, 4, 5], "three": [5, 4, 3, 2, 1], "brief": [1]}
    rows = [(f"s{at}", None, rater, level) for rater, some in given.items() for at, level in enumerate(some)]
    found = rater_agreement(pd.DataFrame(rows, columns=["student", "assignment", "rater", "level"]))
    assert found[["rater", "other", "kappa"]].round(9).to_numpy().tolist() == [
        ["one", "three", -1],
        ["one", "two", 1],
        ["three", "two", -1],
    ]


def test_real_logs_rated_by_a_rule_outside_the_rubric_are_learnt(course):
    log = pd.read_csv(shared("data/search-study/activity.csv"))
    add(course, log)
    longest = log.text.str.len().groupby(log.student).max()
    add(course, pd.qcut(longest.rank(method="first"), 5, labels=range(1, 6)).rename("level").reset_index())
    assert course.table("planning-check").set_index("method").kappa["tree-lstm"] >= 0.6
