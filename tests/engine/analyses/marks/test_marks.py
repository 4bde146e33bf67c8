import pytest

from studytrail.engine.text.phases import phases_by_name
from tests.builders import add, marks_of, said

ATTEMPTS = (
    "student,assessment,score,max_score,attempt\na,{0},5,10,2\na,{0},3,10,1\na,{0},9,10,3\na,{0},4,10,4\n"
)


@pytest.mark.parametrize(("rule", "expected"), [(None, 9), ("best", 9), ("first", 3), ("last", 4)])
def test_the_attempt_that_counts(course, rule, expected):
    add(course, ATTEMPTS.format("Quiz"), attempt=rule)
    assert marks_of(course) == {("a", "Quiz"): expected}


def test_in_a_pre_test_the_first_attempt_counts(course):
    add(course, ATTEMPTS.format("Pre-test"))
    add(course, ATTEMPTS.format("Post-test"))
    assert marks_of(course) == {("a", "Pre-test"): 3, ("a", "Post-test"): 9}


def test_missing_excused_ungraded_and_zero_stay_distinct(course):
    add(course, "student,assessment,score,status,time\na,Q,0,,\nb,Q,,excused,\nc,Q,,,2026-03-02\nd,Q,,,\n")
    assert list(marks_of(course).values()) == [0, "excused", "ungraded", "missing"]


def test_a_regrade_replaces_a_mark_even_with_a_lower_one_but_an_empty_cell_does_not(course):
    add(course, "student,assessment,score\na,Q,9\nb,Q,8\n")
    add(course, "student,assessment,score\na,Q,6\nb,Q,\n")
    assert marks_of(course) == {("a", "Q"): 6, ("b", "Q"): 8}


def test_a_later_attempt_in_a_later_file_does_not_replace_the_first(course):
    add(course, "student,assessment,score,time\na,Q,9,2026-03-02\n")
    add(course, "student,assessment,score,time\na,Q,6,2026-03-09\n")
    assert marks_of(course) == {("a", "Q"): 9}


def test_questions_are_summed_out_of_all_the_questions(course):
    add(course, "student,assessment,item,score,max_score\na,Q,1,2,2\na,Q,2,1,3\nb,Q,1,1,2\n")
    assert course.table("scores")[["score", "max_score"]].to_numpy().tolist() == [[3, 5], [1, 5]]


def test_a_student_listed_twice_is_named(course):
    assert "a in Q (80 and 95)" in said(add(course, "student,assessment,score\na,Q,80\na,Q,95\n"))


@pytest.mark.parametrize(
    ("names", "test"),
    [
        (["Pre-test", "Post-test"], "Test"),
        (["score.pre", "score.post"], "score"),
        (["Optics pretest (12)", "optics posttest (19)"], "Optics"),
        (["PreQuiz", "PostQuiz"], "Test"),
    ],
)
def test_pairs_are_found_by_name(names, test):
    assert phases_by_name([*names, "Presentation", "Forum post", "Pre-lab 1"]) == {
        names[0]: (test, "pre"),
        names[1]: (test, "post"),
    }


@pytest.mark.parametrize("between", ["1,", ",excused"], ids=["a regrade", "excused"])
def test_a_gradebook_that_returns_to_the_quizs_mark_replaces_the_one_before(course, between):
    add(course, "student,assessment,score,max_score,attempt\na,Q,8,10,1\n")
    add(course, f"student,assessment,score,status\na,Q,{between}\n")
    assert marks_of(course) != {("a", "Q"): 8}
    add(course, "student,assessment,score\na,Q,8\n")
    assert marks_of(course) == {("a", "Q"): 8}


def test_a_gradebook_with_the_mark_of_an_attempt_that_was_since_regraded_is_a_regrade(course):
    add(course, "student,assessment,score,max_score,attempt\na,Q,8,10,1\n")
    add(course, "student,assessment,score,max_score,attempt\na,Q,3,10,1\n")
    add(course, "student,assessment,score\na,Q,8\n")
    assert marks_of(course) == {("a", "Q"): 8}


def test_a_gradebooks_copy_of_an_attempt_leaves_the_attempts_be(course):
    add(course, ATTEMPTS.format("Quiz"), attempt="first")
    add(course, "student,assessment,score\na,Quiz,9\n")
    assert marks_of(course) == {("a", "Quiz"): 3}
