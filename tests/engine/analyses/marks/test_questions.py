import numpy as np
import pandas as pd
import pytest
from scipy import stats

from studytrail.engine.analyses.marks.gains import group_gain
from studytrail.engine.analyses.marks.relation import relation
from tests.builders import add, shared


def answers(assessment, right, **more):
    table = (
        pd.DataFrame(right.astype(int), columns=[f"Q{at}" for at in range(right.shape[1])])
        .rename_axis("student")
        .reset_index()
    )
    return table.melt("student", var_name="item", value_name="score").assign(
        assessment=assessment, max_score=1, **more
    )


def test_a_wrong_key_is_found_and_the_statistics_agree_with_scipy(course):
    random = np.random.default_rng(0)
    right = random.normal(size=(80, 1)) + random.normal(size=(80, 8)) * 0.7 > 0
    right[:, 0] = ~right[:, 0]
    add(course, answers("Quiz", right))
    questions = course.table("questions")
    assert questions.fault.tolist() == ["stronger students did worse: check the key"] + [""] * 7
    assert questions.discrimination[3] == pytest.approx(
        stats.pearsonr(right[:, 3] * 1, right.sum(1) - right[:, 3]).statistic
    )


def test_a_small_class_gets_no_verdict_on_its_questions(course):
    add(course, answers("Quiz", np.eye(5)))
    questions = course.table("questions")
    assert questions.discrimination.isna().all() and (questions.fault == "").all()


def test_what_moved_and_who_is_weak_by_concept_with_the_teachers_own_pair(course):
    after = np.array([[1, 0]] * 5 + [[0, 0]])
    for name, right in (("Week 1", after * 0), ("Week 9", after)):
        add(course, answers(name, right, concept=["cells"] * 6 + [None] * 6))
        course.correct.set_question_concept(name, "Q1", "atoms")
    assert course.table("gains").empty
    course.correct.pair("Term", "Week 1", "Week 9")
    moves = course.table("moves").query("kind == 'concept'").set_index("subject")
    assert (moves.post["cells"], moves.post["atoms"]) == pytest.approx((5 / 6, 0))
    assert course.table("mastery").query("concept == 'cells' and share < 0.5").student.tolist() == ["5"]
    course.correct.unpair("Term")
    assert course.table("gains").empty


def test_questions_come_from_the_attempt_that_counts(course):
    add(
        course,
        "student,assessment,item,score,max_score,concept\na,Q,1,0,1,x\na,Q,2,1,1,y\na,Q,1,1,1,x\na,Q,2,1,1,y\n",
    )
    assert course.table("mastery").share.tolist() == [1, 1]
    course.correct.set_attempt_rule("Q", "first")
    assert course.table("mastery").share.tolist() == [0, 1]


def test_in_a_retest_with_no_teaching_nearly_every_change_is_within_the_noise(course):
    course.import_files(shared("samples/prepost/HCItestretest.csv"), max_score=20)
    gains = course.table("gains")
    assert 0.1 < gains.noise[0] < 0.3 and ((gains.post - gains.pre).abs() <= gains.noise).mean() >= 0.9


def test_the_intervals_hold_the_true_values_about_nineteen_times_in_twenty():
    random = np.random.default_rng(0)
    pre = random.beta(2, 4, 200_000)
    post = np.clip(pre + (1 - pre) * random.normal(0.35, 0.25, len(pre)), 0, 1)
    truth, classes = (
        group_gain(pre, post),
        [group_gain(*pair) for pair in zip(pre.reshape(-1, 40)[:600], post.reshape(-1, 40), strict=False)],
    )
    for name in ("gain_of_means", "mean_of_gains", "effect_size"):
        held = [
            abs(getattr(one, name) - getattr(truth, name)) <= getattr(one, f"{name}_margin")
            for one in classes
        ]
        assert 0.92 < np.mean(held) < 0.98


def test_a_relation_is_spearmans_and_needs_ten_students():
    x, y = map(pd.Series, np.random.default_rng(0).random((2, 30)))
    found = relation(x, x + y)
    assert (
        found.correlation == pytest.approx(stats.spearmanr(x, x + y).statistic)
        and 0 < found.low < found.correlation
    )
    assert relation(x[:9], y).in_words() == "too little to tell"
