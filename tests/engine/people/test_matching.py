import itertools

import pytest

from studytrail.engine.api import Course
from studytrail.engine.people.identifiers import Identifiers
from tests.builders import add, marks_of, said
from tests.engine.readers.test_platforms import CANVAS, moodle_log

ROSTER = "student,name,email\n0429,Ada Ash,ada@x.edu\n7,Ann Lee,ann1@x.edu\n8,Ann Lee,ann2@x.edu\n"
OFFER = "Perhaps one person"


def students(course):
    return course.table("students").student.tolist()


@pytest.mark.parametrize("who", ["0429", "ADA@x.edu", '"Ash, Ada"', "ada ash", "Ash Ada"])
def test_a_roster_joins_ids_emails_and_names(course, who):
    add(course, f"student,assessment,score\n{who},Quiz,5\n")
    add(course, ROSTER)
    assert students(course) == ["0429", "7", "8"] and marks_of(course)["0429", "Quiz"] == 5


def test_a_name_that_two_students_have_joins_neither(course):
    add(course, ROSTER)
    assert OFFER in said(add(course, "Name,Quiz\nAnn Lee,5\n"))
    assert students(course) == ["0429", "7", "8", "Ann Lee"]


@pytest.mark.parametrize("who", ["429", "Ada Ashe", "ada"])
def test_a_likely_match_is_offered_and_a_merge_outlasts_later_uploads(course, who):
    add(course, ROSTER)
    assert OFFER in said(add(course, f"student,assessment,score\n{who},Quiz,5\n"))
    assert who in students(course)
    course.correct.merge((who, "0429"))
    add(course, f"student,assessment,score\n{who},Exam,9\n")
    assert students(course) == ["0429", "7", "8"] and marks_of(course)["0429", "Exam"] == 9


def test_two_said_to_differ_are_not_offered_again(course):
    add(course, ROSTER)
    add(course, "student,assessment,score\n429,Quiz,5\n")
    course.correct.keep_apart(("429", "0429"))
    assert OFFER not in said(add(course, "student,assessment,score\n429,Exam,5\n"))


def test_a_split_outlasts_later_uploads_and_leaves_the_rest_together(course):
    add(course, ROSTER)
    add(course, "student,assessment,score\nAda Ash,Quiz,5\n")
    add(course, "student,assessment,score\nada@x.edu,Lab,3\n")
    assert marks_of(course)["0429", "Quiz"] == 5
    course.correct.split("0429", Identifiers("Ada Ash").who)
    add(course, "student,assessment,score\nAda Ash,Exam,9\n")
    assert [marks_of(course)[key] for key in (("Ada Ash", "Exam"), ("0429", "Exam"), ("0429", "Lab"))] == [
        9,
        "missing",
        3,
    ]


def test_staff_stay_out_after_later_uploads(course):
    add(course, ROSTER)
    course.correct.mark_staff("7")
    add(course, "student,assessment,score\nann1@x.edu,Quiz,5\n")
    assert students(course) == ["0429", "8"]


def test_platform_ids_and_names_never_join_across_platforms(course):
    add(course, CANVAS)
    assert OFFER in said(add(course, moodle_log(("Ada Ash", "-", "File: Notes", 1, "viewed it"))))
    assert students(course) == ["0429", "1"]


def test_one_platforms_log_and_gradebook_join_by_a_name_that_is_unique_in_both(course):
    add(course, moodle_log(("Ada Ash", "-", "File: Notes", 1, "viewed it")))
    add(course, "First name,Surname,ID number,Quiz: Cells (Real)\nAda,Ash,0429,5\n")
    assert course.table("activity").student.tolist() == ["0429"]


def test_one_id_with_two_names_is_reported_and_not_merged(course):
    assert "One id has several names" in said(add(course, "ID,Name,Quiz\n1,Ada Ash,5\n1,Bo Berg,7\n"))
    assert len(students(course)) == 2


def test_the_order_of_uploads_does_not_matter():
    files = (ROSTER, CANVAS, moodle_log(("Ada Ash", "-", "File: Notes", 1, "viewed it")))
    for number, order in enumerate(itertools.permutations(files)):
        course = Course(str(number))
        for file in order:
            add(course, file)
        assert students(course) == ["0429", "7", "8"]
