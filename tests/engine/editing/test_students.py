"""A decision about a student stays with them, and goes with them."""

import datetime as dt

import pytest

from studytrail.engine.api import StudytrailError
from studytrail.engine.store import logs
from tests.builders import add, every_text, search_log
from tests.engine.editing.classroom import MARKS, ROSTER, cells, read, take_back_last, who_with

DAY = dt.date(2026, 3, 10)


def notes(course):
    return cells(course.table("contacts"), "student note")


def ratings(course):
    return cells(read(course, logs.ratings), "student assignment level")


@pytest.fixture
def noted(course):
    add(course, ROSTER, "roster.csv")
    add(course, MARKS, "marks.csv")
    course.correct.note_contact("11", "Spoke of xylophones", DAY)
    course.correct.rate("11", "", 4)
    return course


@pytest.mark.parametrize(("upload", "student"), [(2, "11"), (1, "ada@example.org")])
def test_a_note_and_a_rating_outlast_the_undo_of_either_upload(noted, upload, student):
    noted.undo(upload)
    assert notes(noted) == [(student, "Spoke of xylophones")]
    assert ratings(noted) == [(student, "", 4)]


def test_they_wait_for_a_student_whose_every_upload_was_undone(noted):
    noted.undo()
    noted.undo()
    assert notes(noted) == []
    assert set(noted.correct.changes().about) == {"someone whose uploads were undone"}
    add(noted, "student,name\n12,Ben Birchall\n11,Ada Ashgrove\n")
    assert notes(noted) == [("11", "Spoke of xylophones")]
    assert ratings(noted) == [("11", "", 4)]


def test_they_go_with_an_erase_after_an_undo(noted):
    noted.undo()
    noted.correct.erase_student("11")
    left = every_text(noted.store)
    assert [word for word in (b"ashgrove", b"ada@", b"xylophones", b"birchall") if word in left] == [
        b"birchall"
    ]
    assert ratings(noted) == []
    assert noted.correct.changes().what.str[:16].tolist() == ["Erased a student"]


def test_two_notes_on_a_day_are_kept_and_a_double_click_is_one(noted):
    for note in ("Rang home", "Rang home", ""):
        noted.correct.note_contact("11", note, DAY)
    assert notes(noted) == [("11", "Spoke of xylophones"), ("11", "Rang home")]
    take_back_last(noted)
    assert notes(noted) == [("11", "Spoke of xylophones")]


def test_any_rating_can_be_changed(course):
    for student in ("11", "12"):
        add(course, search_log(["sort a list", "sort a list in reverse", "tide tables"], student))
        course.correct.rate(student, "", 2)
    course.correct.rate("11", "", 5)
    assert cells(course.table("planning"), "student level") == [("11", 5), ("12", 2)]
    course.correct.rate("11", "", None)
    assert ratings(course) == [("12", "", 2)]


@pytest.fixture
def merged(course):
    """Two students who both have searches, merged by mistake."""
    add(course, search_log(["tide tables"], "11"), "first.csv")
    add(course, search_log(["volcano eruption"], "99", start="2026-03-09 09:00"), "second.csv")
    course.correct.note_contact("99", "Before the merge", DAY)
    course.correct.merge(("11", "99"))
    tasks = course.table("tasks")
    course.correct.rename_task("11", tasks[:1], "Seaside")
    course.correct.rename_task("11", tasks[1:], "Xylophones")
    return course


def test_a_split_gives_each_their_own(merged):
    assert notes(merged) == [("11", "Before the merge")]
    merged.correct.split("11", who_with(merged, "99"))
    assert notes(merged) == [("99", "Before the merge")]
    assert cells(merged.table("task-list"), "student title") == [("11", "Seaside"), ("99", "Xylophones")]


@pytest.mark.parametrize(
    ("erased", "gone", "kept"), [("99", "Xylophones", "Seaside"), ("11", "Seaside", "Xylophones")]
)
def test_after_a_split_an_erase_takes_only_that_students_titles(merged, erased, gone, kept):
    merged.correct.split("11", who_with(merged, "99"))
    merged.correct.erase_student(erased)
    assert merged.table("task-list").title.tolist() == [kept]
    assert gone.lower().encode() not in every_text(merged.store)


def test_a_search_removed_before_a_split_stays_out_when_the_other_is_erased(merged):
    log = search_log(["volcano eruption", "private matter"], "99", start="2026-03-09 09:00")
    add(merged, log)
    merged.correct.remove_search("11", "private matter")
    merged.correct.split("11", who_with(merged, "99"))
    merged.correct.erase_student("11")
    add(merged, log[::-1])
    assert merged.table("activity").text.tolist() == ["volcano eruption"]


def test_an_erase_after_a_split_leaves_the_other_part_kept_apart(course):
    add(course, ROSTER, "roster.csv")
    add(course, search_log(["tide tables"], "99"), "log.csv")
    course.correct.merge(("11", "99"))
    course.correct.keep_apart(("11", "12"))
    course.correct.split("11", who_with(course, "99"))
    course.correct.erase_student("99")
    assert cells(course.correct.changes()[1:], "about what") == [
        ("Ada Ashgrove (11), Ben Birchall (12)", "Kept apart, as different people")
    ]


def test_only_a_students_own_description_can_be_split_off(merged):
    with pytest.raises(StudytrailError, match="no such description"):
        merged.correct.split("11", '["12","","","","",""]')


def test_an_erase_keeps_out_an_address_that_was_merged_and_then_undone(course):
    add(course, "student,name\n11,Ada Ashgrove\n12,Ben Birchall\n", "roster.csv")
    add(course, MARKS, "marks.csv")
    course.correct.merge(("11", "ada@example.org"))
    course.undo()
    course.correct.erase_student("11")
    add(course, MARKS, "marks.csv")
    assert course.table("students").student.tolist() == ["12", "ben@example.org"]


def test_a_ruling_on_one_concept_leaves_the_others_to_the_new_essay(course):
    add(course, "concept,group\nloop,Flow\nlambda,Functions\nsorting,Lists\n")
    add(course, "student,phase,text,test\n11,post,A loop repeats.,Basics\n")
    course.correct.rule_on_essay("11", "Basics", "post", {"sorting": True})
    assert sorted(course.table("essay-concepts").concept) == ["loop", "sorting"]
    add(course, "student,phase,text,test\n11,post,A lambda has no name.,Basics\n")
    assert sorted(course.table("essay-concepts").concept) == ["lambda", "sorting"]


def test_a_title_stays_on_a_search_that_loses_an_erased_classmates_name(course):
    add(course, ROSTER, "roster.csv")
    add(course, search_log(["essay by Ada Ashgrove", "tide tables"], "12"))
    course.correct.regroup("12", [course.table("tasks")], "Reading")
    course.correct.erase_student("11")
    assert cells(course.table("task-list"), "title searches") == [("Reading", 2)]


def test_a_note_given_a_moment_is_on_its_day(noted):
    noted.correct.note_contact("12", "Rang", dt.datetime(2026, 3, 11, 9, 30))
    assert noted.table("contacts").day.astype(str).tolist() == ["2026-03-10", "2026-03-11"]
