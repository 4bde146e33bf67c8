import pandas as pd
import pytest

from studytrail.engine.api import Course
from studytrail.engine.errors import StudytrailError
from studytrail.engine.store import uploads
from tests.builders import EXAMPLES, add, marks_of, said

HEADER = "student,time,action,resource\n"
EARLY, REPEAT, LATE = (
    "a,2026-03-02 10:00,view,r\n",
    "a,2026-03-02 10:01,view,r\n",
    "a,2026-03-02 10:02,view,r\n",
)


def facts(course):
    return [course.table(name).to_csv() for name in ("students", "activity", "scores")]


def test_importing_a_file_again_changes_nothing(course):
    course.import_files(*EXAMPLES)
    before, history = facts(course), course.uploads()
    assert not course.import_files(*EXAMPLES).changed
    assert facts(course) == before
    pd.testing.assert_frame_equal(course.uploads(), history)


def test_overlapping_exports_double_nothing_and_lose_no_true_repeat(course):
    add(course, HEADER + EARLY + REPEAT * 2)
    add(course, HEADER + REPEAT * 3 + LATE)
    assert course.table("activity")["count"].tolist() == [1, 3, 1]


def test_one_bad_file_keeps_the_whole_import_out(course, tmp_path):
    (tmp_path / "bad.csv").write_text("student,time,action\na,never,view\n")
    with pytest.raises(StudytrailError, match=r"bad\.csv, row 2"):
        course.import_files(*EXAMPLES, tmp_path / "bad.csv")
    assert not course.store.exists()


def test_a_failure_while_saving_leaves_the_store_as_it_was(course, monkeypatch):
    add(course, HEADER + EARLY)
    before, really_add = facts(course), uploads.add

    def add_then_fail(*arguments):
        really_add(*arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr(uploads, "add", add_then_fail)
    with pytest.raises(KeyboardInterrupt):
        add(course, HEADER + LATE)
    assert facts(course) == before and len(course.uploads()) == 1


def test_undo_leaves_the_course_as_if_the_upload_had_never_happened(course):
    add(course, HEADER + EARLY, timezone="Asia/Tokyo")
    add(course, "student,assessment,score\na,Quiz,5\n")
    before = facts(course)
    add(course, "student,assessment,score\na,Quiz,9\nb,Quiz,1\n", "regraded.csv", timezone="UTC")
    assert marks_of(course) == {("a", "Quiz"): 9, ("b", "Quiz"): 1}
    assert course.undo() == ["regraded.csv"]
    assert facts(course) == before
    assert add(course, HEADER + LATE).timezone == "Asia/Tokyo"


def test_times_without_a_zone_use_the_courses_and_bare_dates_never_shift(course):
    receipt = add(course, HEADER + EARLY + "a,2026-03-05,view,r\n", timezone="America/New_York")
    assert "America/New_York" in said(receipt)
    assert course.table("activity").time.dt.strftime("%d %H:%M").tolist() == ["02 15:00", "05 00:00"]


def test_a_file_imported_again_with_another_zone_replaces_itself(course):
    add(course, HEADER + EARLY, timezone="UTC")
    add(course, HEADER + EARLY, timezone="Europe/Paris")
    assert course.table("activity").time.dt.hour.tolist() == [9]


def test_courses_in_one_store_do_not_mix(course):
    add(course, HEADER + EARLY)
    add(Course("Other"), HEADER + LATE.replace("a,", "b,"))
    assert course.table("activity").student.tolist() == ["a"]


def test_staff_are_left_out_and_an_unknown_student_is_named(course):
    add(course, "student,name,role\n1,Ada Ash,student\n2,Tom Teach,Teacher\n")
    receipt = add(course, "student,assessment,score\n1,Quiz,4\n2,Quiz,9\n3,Quiz,5\n")
    assert "New to the course: 3." in receipt.lines
    assert marks_of(course) == {("1", "Quiz"): 4, ("3", "Quiz"): 5}


def test_searches_in_one_minute_keep_the_files_order(course):
    rows = ["query,zebra,", "click,,http://z.example", "query,apple,", "click,,http://a.example"]
    add(course, "student,time,action,text,url\n" + "".join(f"a,2026-03-02 10:00,{row}\n" for row in rows))
    activity = course.table("activity")
    assert activity.text.fillna(activity.url).tolist() == [
        "zebra",
        "http://z.example",
        "apple",
        "http://a.example",
    ]


def test_assignment_dates_place_rows_that_name_none(course):
    add(course, "assignment,start,end\nOne,2026-03-01,2026-03-02\nTwo,2026-03-10,\n")
    add(
        course,
        HEADER + "".join(f"a,2026-{day} 23:00,view,r\n" for day in ("02-28", "03-02", "03-03", "04-01")),
    )
    assert course.table("activity").assignment.fillna("").tolist() == ["", "One", "", "Two"]
