import datetime as dt

import pandas as pd
import pytest

from tests.builders import add

CLASS = [f"s{number}" for number in range(8)]


def visits(students, first, last):
    days = pd.date_range(f"2026-{first}", f"2026-{last}", freq="2D")
    return pd.DataFrame(
        [(one, day.date(), "view", "notes") for one in students for day in days],
        columns=["student", "time", "action", "resource"],
    )


def marks(students, assessment, score, **more):
    return pd.DataFrame(
        {"student": students, "assessment": assessment, "score": score, "max_score": 10, **more}
    )


def flags(course):
    support = course.table("support")
    return dict(zip(support.student[support.flagged], support.reasons[support.flagged], strict=True))


@pytest.fixture
def going_well(course):
    add(course, visits(CLASS, "03-01", "04-10"))
    add(course, marks(CLASS, "Quiz", [6, 7, 7, 8, 8, 9, 9, 10]))
    return course


def test_a_class_where_all_do_well_flags_nobody(going_well):
    assert flags(going_well) == {}


def test_a_holiday_flags_nobody(going_well):
    going_well.analyze(dt.date(2026, 5, 10))
    assert flags(going_well) == {}


def test_the_silent_and_the_idle_are_flagged_but_not_leavers_or_staff(going_well):
    add(going_well, "student,role,left\nsilent,,\ngone,,2026-03-05\nstaff,teacher,\n")
    add(going_well, visits(["idle"], "03-01", "03-21"))
    add(going_well, marks(["idle"], "Quiz", 8))
    assert flags(going_well) == {
        "silent": "no activity at all; missed 1 of 1 assessment (Quiz)",
        "idle": "no activity for 20 days",
    }


def test_excused_unmarked_and_not_yet_due_work_is_not_missed(going_well):
    add(going_well, marks(CLASS, "Essay", [8] * 5 + ["excused", "ungraded", ""]))
    add(going_well, marks(CLASS[:6], "Project", 8, due="2026-06-01"))
    assert flags(going_well) == {"s7": "missed 1 of 2 assessments (Essay)"}


def test_one_mark_sheet_is_enough_and_a_pre_test_does_not_count(course):
    add(course, marks(CLASS, "Pre-test", 0))
    add(course, marks(CLASS, "Post-test", [3] + [8] * 7))
    assert flags(course) == {"s0": "marks average 30% (class median 80%)"}


def test_only_who_was_not_flagged_a_week_ago_is_new(going_well):
    add(going_well, pd.concat([visits(["long"], "03-01", "03-09"), visits(["lately"], "03-01", "03-25")]))
    add(going_well, marks(["long", "lately"], "Quiz", 8))
    support = going_well.table("support").query("flagged")
    assert dict(zip(support.student, support.is_new, strict=True)) == {"long": False, "lately": True}
