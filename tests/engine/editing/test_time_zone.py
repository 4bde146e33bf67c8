"""The zone is the course's, and changing it corrects earlier uploads."""

import pytest

from studytrail.engine.api import StudytrailError
from tests.builders import add, search_log
from tests.engine.editing.classroom import cells, take_back_last

QUERIES = ["sort a list", "sort a list in reverse", "tide tables"]


def times(course):
    return course.table("activity").time.dt.strftime("%m-%d %H:%M").tolist()


def log_at(*moments):
    return search_log(QUERIES[: len(moments)]).assign(time=moments)


def test_overlapping_logs_count_once_when_the_zone_is_chosen_between_them(course):
    add(course, search_log(QUERIES[:2]))
    add(course, search_log(QUERIES), timezone="America/Chicago")
    assert times(course) == ["03-02 15:00", "03-02 15:02", "03-02 15:04"]
    course.undo()
    assert times(course) == ["03-02 09:00", "03-02 09:02"]


def test_a_files_own_zone_is_for_that_file_alone(course):
    add(course, log_at("2026-03-02 09:00"), file_timezone="Asia/Tokyo")
    add(course, log_at("2026-03-03 09:00"))
    assert times(course) == ["03-02 00:00", "03-03 09:00"]
    course.correct.set_timezone("Europe/Paris")
    assert times(course) == ["03-02 00:00", "03-03 08:00"]
    assert course.uploads().timezone.tolist() == ["Asia/Tokyo", "Europe/Paris"]


def test_bare_dates_and_times_that_name_a_zone_never_move(course):
    add(course, log_at("2026-03-02", "2026-03-03T09:00:00+01:00", "2026-03-04 09:00"))
    course.correct.set_timezone("America/Chicago")
    assert times(course) == ["03-02 00:00", "03-03 08:00", "03-04 15:00"]


@pytest.mark.parametrize(
    ("moments", "in_utc"),
    [
        (("2026-03-29 00:30", "2026-03-29 01:30", "2026-03-29 03:00"), ["00:30", "01:30", "02:00"]),
        (("2026-10-25 00:30", "2026-10-25 01:30", "2026-10-25 02:30"), ["23:30", "00:30", "02:30"]),
    ],
)
def test_summer_time_is_the_same_whenever_the_zone_is_given(course, moments, in_utc):
    add(course, log_at(*moments))
    written = times(course)
    course.correct.set_timezone("Europe/London")
    add(course, log_at(*moments).assign(student="b"))
    assert [time[-5:] for time in times(course)] == in_utc * 2
    take_back_last(course)
    assert times(course) == written * 2


def test_the_same_file_with_the_right_zone_moves_its_times(course):
    add(course, log_at("2026-03-02 09:00"))
    add(course, log_at("2026-03-02 09:00"), timezone="Europe/Paris")
    assert times(course) == ["03-02 08:00"]
    assert len(course.uploads()) == 1


def test_undoing_an_import_takes_back_no_other_imports_zone(course):
    add(course, log_at("2026-03-02 09:00"))
    add(course, log_at("2026-03-03 09:00"), timezone="Europe/Paris")
    add(course, log_at("2026-03-03 09:00"), date_order="dmy")
    course.undo()
    before = times(course)
    add(course, log_at("2026-03-04 09:00"))
    course.undo()
    assert times(course) == before == ["03-02 08:00"]


@pytest.mark.parametrize("suffix", ["", "+02:00"])
def test_task_corrections_outlast_a_change_of_zone(course, suffix):
    log = search_log(QUERIES)
    add(course, log.assign(time=log.time.astype(str) + suffix), timezone="Europe/London")
    course.correct.regroup("a", [course.table("tasks")], "Everything")
    course.correct.set_timezone("America/Chicago")
    assert cells(course.table("task-list"), "title searches") == [("Everything", 3)]


def test_an_unknown_zone_is_refused(course):
    add(course, search_log(QUERIES))
    with pytest.raises(StudytrailError, match="not a time zone"):
        course.correct.set_timezone("Middle/Earth")
