"""Stores that release 0.1.0 wrote. Each right value is what that release gave, unless the test says otherwise."""

import gzip
from pathlib import Path

import pandas as pd
import pytest

from studytrail.engine.api import Course, restore
from studytrail.engine.model.decisions.settings import ScreenSize
from studytrail.engine.store import facts, gaze, overlays
from tests.builders import add, every_text, marks_of, search_log
from tests.engine.editing.classroom import MARKS, ROSTER, cells, read


def unpacked(name, folder):
    store = folder / f"{name}.duckdb"
    store.write_bytes(gzip.decompress(Path(__file__).with_name(f"format-1-{name}.duckdb.gz").read_bytes()))
    return store


@pytest.fixture
def old(tmp_path):
    """It has one decision of every kind, and edited concepts, dates and areas."""
    return Course("Every decision", unpacked("decisions", tmp_path))


@pytest.fixture
def awkward(tmp_path):
    """A store of several courses, each named for what happened to it."""
    return unpacked("awkward", tmp_path)


def take_back(course, beginning):
    changes = course.correct.changes()
    course.correct.take_back(changes.change[changes.what.str.startswith(beginning)].item())


def test_people_marks_and_settings_migrate(old):
    assert cells(old.table("students")[4:], "student name email") == [
        ("0201", "Kit Larch", "kit@example.org"),
        ("0202", "Lou Maple", None),
        ("lou.m@example.org", "Louise Mapel", "lou.m@example.org"),
    ]
    assert marks_of(old)["0101", "Drill"] == 3
    assert cells(old.table("gains").query("student == '0201'"), "test pre post") == [("Speaking", 0.2, 0.7)]
    assert cells(old.table("questions")[:1], "assessment item concept") == [("Check", "Q1", "lambda")]
    assert old.table("essay-concepts").query("phase == 'pre'").concept.tolist() == ["sorting"]
    settings = read(old, overlays.settings)
    assert (settings.language, settings.encoder) == ("spanish", "")
    assert settings.screen == ScreenSize(1280, 720, 340, 600)
    assert read(old, overlays.pictures) == {"files-notes": "slide"}
    assert old.teachers() == ["ann@example.org"]
    assert len(old.correct.changes()) == 25


def test_what_was_said_of_students_migrates(old):
    tasks = old.table("task-list").query("student == '0201'")
    assert cells(tasks, "title searches") == [("Earth science", 3), ("Sort a list", 2)]
    assert cells(old.table("planning-logs"), "student level") == [("0101", 4), ("0201", 2)]
    assert cells(old.table("tree-scores"), "student assignment score") == [("0201", "Lab 1", 3)]
    assert cells(old.table("contacts"), "student day note") == [
        ("0201", pd.Timestamp("2026-03-10"), "Spoke after the lab")
    ]
    assert set(cells(read(old, overlays.resource_choices), "student resource choice")) == {
        (None, "sorting-video", "block"),
        ("0202", "files-notes", "pin"),
    }
    message = old.table("messages").set_index("student").message["0103"]
    assert message == "Dear Mei, missed 1 of 2 assessments (Lab 1)."


def test_edited_lists_migrate_and_now_outlast_a_newer_file(old):
    assert cells(read(old, facts.concepts), "concept synonyms") == [
        ("lambda", "anonymous function"),
        ("sorting", "sort; sorted"),
        ("CSV file", "csv; spreadsheet"),
    ]
    assert cells(read(old, facts.assignments), "assignment start end") == [
        ("Lab 1", pd.Timestamp("2026-03-01"), pd.Timestamp("2026-03-08")),
        ("Lab 2", pd.Timestamp("2026-03-09"), None),
    ]
    assert cells(read(old, gaze.areas), "aoi x1") == [("heading", 450), ("word 1", 760), ("margin", 150)]
    add(old, "concept,synonyms\nCSV file,table\n")
    assert dict(cells(read(old, facts.concepts), "concept synonyms"))["CSV file"] == "csv; spreadsheet"


def test_the_removed_search_and_the_erased_student_stay_out(old):
    add(old, search_log(["private matter", "moon phases"], "0201", start="2026-04-01 09:00"))
    add(old, "student,name\n0203,Gone Away\n0205,New Comer\n")
    left = every_text(old.store)
    words = (b"private matter", b"moon phases", b"gone away", b"new comer")
    assert [word for word in words if word in left] == [b"moon phases", b"new comer"]


def test_migrated_decisions_can_be_taken_back(old):
    take_back(old, "Merged")
    take_back(old, "Marked as staff")
    assert {"kit@example.org", "0204"} <= set(old.table("students").student)
    assert old.table("task-list").query("title == 'Earth science'").student.tolist() == ["0201"]
    for name in ("contacts", "tree-scores"):
        assert old.table(name).student.tolist() == ["0201"]


def test_a_note_that_an_undo_had_hidden_is_found_again(awkward):
    """Release 0.1.0 showed none."""
    assert cells(Course("undone note", awkward).table("contacts"), "student note") == [("11", "Rang")]


def test_a_course_with_no_uploads_left_keeps_its_decisions(awkward):
    course = Course("empty", awkward)
    assert course.table("contacts").empty
    add(course, ROSTER)
    add(course, MARKS)
    assert cells(course.table("contacts"), "student note") == [("12", "Gone")]
    assert set(course.table("scores").max_score) == {20}


def test_a_file_that_came_after_an_edit_still_lies_over_it(awkward):
    concepts = read(Course("file after edit", awkward), facts.concepts)
    assert cells(concepts, "concept synonyms") == [
        ("CSV file", "delimiter"),
        ("sorting", "key"),
        ("file", None),
    ]


def test_uploads_keep_their_zones_and_only_one_known_to_name_none_follows_a_change(awkward):
    course = Course("zones", awkward)

    def first_times():
        times = course.table("activity").time.sort_values()
        return times.groupby(times.dt.date).min().dt.strftime("%m-%d %H:%M").tolist()

    assert first_times() == ["03-03 00:00", "03-05 09:00", "10-25 00:30"]
    course.correct.set_timezone("America/Chicago")
    assert first_times() == ["03-03 00:00", "03-05 09:00", "10-25 06:30"]


def test_a_backup_in_the_first_format_is_restored_without_who_was_erased_since(old, tmp_path):
    (tmp_path / "backups").mkdir()
    old.correct.erase_student("0201")
    restore(old.store, unpacked("decisions", tmp_path / "backups"))
    assert old.table("contacts").empty
    assert marks_of(old)["0101", "Drill"] == 3
    left = every_text(old.store)
    assert [word for word in (b"larch", b"earth science", b"spoke after", b"maple") if word in left] == [
        b"maple"
    ]
