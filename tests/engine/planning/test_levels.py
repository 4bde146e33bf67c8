import numpy as np
import pandas as pd

from tests.builders import add, search_log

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
