import datetime as dt
import io

import pandas as pd
import pytest

from studytrail.engine.api import Course
from studytrail.engine.demo.course import simulate
from studytrail.engine.exporting.spreadsheets import write_csv
from studytrail.engine.exporting.tables import EXPORTS, needs_analysis
from tests.builders import EXAMPLES, add, search_log, shared


def exports(course, names=tuple(EXPORTS)):
    written = {name: io.BytesIO() for name in names}
    for name, stream in written.items():
        write_csv(course.table(name), stream)
    return {name: stream.getvalue().decode() for name, stream in written.items()}


@pytest.mark.parametrize("as_of", [None, dt.date(2020, 1, 1)])
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_any_one_kind_of_data_is_enough_for_every_export(course, path, as_of):
    course.import_files(path)
    course.analyze(as_of)
    for name, text in exports(course).items():
        assert text.splitlines()[0].split(",") == EXPORTS[name].column_names


def test_the_demo_fills_every_export_but_the_teachers_own_notes(demo):
    assert [name for name in EXPORTS if demo.table(name).empty] == ["contacts", "tree-scores"]


@pytest.fixture(scope="module")
def tables():
    tables = simulate(students=6, seed=3)
    return {
        kind: tables[kind]
        for kind in ("roster", "concepts", "resources", "activity", "scores", "gaze", "recordings", "areas")
    }


def test_results_do_not_depend_on_how_the_data_was_split_into_uploads(course, tables):
    pieces = Course("Pieces")
    for kind, table in tables.items():
        add(course, table)
        for part in (table[1::2], table[::2]) if kind in ("activity", "scores", "gaze") else (table,):
            add(pieces, part)
    assert exports(pieces) == exports(course)


def test_nothing_on_or_after_the_as_of_day_reaches_a_result(course, tables):
    day, past = dt.date(2026, 10, 1), Course(course.name, course.store.with_name("past.duckdb"))
    for kind, table in tables.items():
        add(course, table)
        dated = kind in ("activity", "scores")
        add(past, table[table.time.astype(str) < str(day)] if dated else table)
    results = [name for name in EXPORTS if needs_analysis(name)]
    course.analyze(day)
    past.analyze(day)
    assert exports(course, results) == exports(past, results)
    assert course.table("tasks").time.max() < pd.Timestamp(day, tz="UTC")


def test_an_export_is_never_from_before_the_last_upload(course):
    add(course, "student\na\n")
    assert len(course.table("support")) == 1
    add(course, "student\nb\n")
    assert len(course.table("support")) == 2


def test_text_that_a_spreadsheet_would_run_is_exported_as_text(course):
    add(course, 'student,name\n-5,"=HYPERLINK(""http://x"")"\n')
    assert exports(course, ["students"])["students"].splitlines()[1].startswith("-5,\"'=HYPERLINK")


def test_the_search_study_gives_its_published_figures(course):
    course.import_files(*shared("data/search-study").glob("*.csv"))
    gains = course.table("class-gains").iloc[0]
    assert (gains.students, round(gains.pre * 20, 3), round(gains.post * 20, 3)) == (127, 1.071, 6.213)
    assert gains.gain_of_means == pytest.approx(0.2716, abs=5e-5)
    assert len(course.table("tasks")) == 1095
    planning = course.table("planning")
    assert (planning.level.notna() == (planning.searches >= 5)).all()
    assert not course.table("support").reasons.str.contains("no activity").any()


def test_a_whole_open_university_course(course):
    folder = shared("data/oulad/AAA-2013J")
    course.import_files(*(path for path in folder.iterdir() if path.stem != "truth"))
    assert course.table("activity")["count"].sum() == pd.read_csv(folder / "activity.csv.gz")["count"].sum()
    roster = pd.read_csv(folder / "roster.csv", dtype=str)
    enrolled = set(roster.student[roster.left.isna()])
    assert set(course.table("support").student) == set(course.table("recommendations").student) == enrolled


def test_a_class_in_cohorts_has_the_same_tasks(course, monkeypatch):
    queries = ["sort a list", "sort a list in reverse", "volcano", "volcano eruption", "sort list by key"]
    add(course, pd.concat(search_log(queries, student, minutes=20) for student in "abcd"))
    whole = [course.table(name) for name in ("tasks", "planning")]
    monkeypatch.setattr("studytrail.engine.analyses.tasks.episodes.LARGEST_COHORT", 2)
    monkeypatch.setattr("studytrail.engine.store.facts._STUDENTS_AT_ONCE", 2)
    parted = Course("Parted")
    parted.import_files(course.store.with_name("file.csv"))
    for name, table in zip(("tasks", "planning"), whole, strict=True):
        pd.testing.assert_frame_equal(parted.table(name), table)
