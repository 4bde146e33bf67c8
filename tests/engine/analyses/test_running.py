import importlib
from pathlib import Path

import pandas as pd
import pytest

from studytrail.engine.analyses import pipeline
from studytrail.engine.analyses.declaration import Analysis, Value
from studytrail.engine.analyses.digests import digest_of
from studytrail.engine.analyses.help.tables import STUDENTS
from studytrail.engine.analyses.running import Run, check_order
from studytrail.engine.api import Course
from studytrail.engine.demo.course import simulate
from studytrail.engine.model.decisions.base import every_kind
from studytrail.engine.model.tables import ShapeError, Table
from studytrail.engine.store import courses, results
from studytrail.engine.store.connection import reading, writing
from tests.builders import add, search_log
from tests.engine.analyses.copied_engine import CopiedEngine

TOY = """
from ...model.tables import INTEGER, STUDENT, Column, Export, Table
from ..declaration import Analysis

TALLY = Table("tally", STUDENT, Column("marks", INTEGER, "How many marks the student has"))


def count_marks(marks):
    return {TALLY: marks.groupby("student", as_index=False).agg(marks=("score", "count"))}


ANALYSIS = Analysis(count_marks, (TALLY,), (Export.of("tally", TALLY),))
"""


def stored(course):
    with reading(course.store) as connection:
        record = courses.require(connection, course.name)
        tables = {
            name: results.load(connection, record.id, table) for name, table in pipeline.RESULT_TABLES.items()
        }
        return tables, results.cache_keys(connection, record)


def run_again_after(change, course):
    course.analyze()
    _, before = stored(course)
    change()
    course.analyze()
    _, after = stored(course)
    return {name for name in after if after[name] != before[name]}


def test_a_new_analysis_needs_its_folder_and_its_place_in_the_list(course, tmp_path):
    add(course, "student,assessment,score\na,Q,9\na,R,1\nb,Q,8\n")
    course.analyze()
    engine = CopiedEngine(tmp_path)
    (engine.path / "analyses/toy").mkdir()
    (engine.path / "analyses/toy/analysis.py").write_text(TOY)
    engine.edit("analyses/pipeline.py", "from .running", "from .toy import analysis as toy\nfrom .running")
    engine.edit("analyses/pipeline.py", "\n)\ncheck_order", "\n    toy.ANALYSIS,\n)\ncheck_order")
    exported = engine.output("print(course.table('tally').to_csv(index=False))", course)
    assert exported.split() == ["student,marks", "a,2", "b,1"]


def test_every_declared_table_comes_from_an_analysis():
    declared = set()
    for file in Path(pipeline.__file__).parent.glob("*/tables.py"):
        module = importlib.import_module(f"{pipeline.__package__}.{file.parent.name}.tables")
        for name, table in vars(module).items():
            if isinstance(table, Table):
                assert name == table.name.upper()
                declared.add(table)
    assert declared == set(pipeline.RESULT_TABLES.values())


def test_an_empty_table_is_stored_as_it_is_declared(course):
    add(course, "student\na\n")
    course.analyze()
    tables, _ = stored(course)
    for name, table in pipeline.RESULT_TABLES.items():
        if name not in ("students", "support"):
            pd.testing.assert_frame_equal(tables[name], table.empty())


def test_the_store_refuses_rows_of_the_wrong_shape_and_keeps_what_it_had(course):
    add(course, "student\na\n")
    analysis = course.analyze()
    rows = pd.DataFrame({"student": ["b"], "has_left": ["no"]})
    with pytest.raises(ShapeError, match="has_left"), writing(course.store) as connection:
        results.save(connection, courses.require(connection, course.name), analysis, {STUDENTS: rows}, {})
    assert stored(course)[0]["students"].student.tolist() == ["a"]


def test_only_what_reads_a_change_runs_again(course):
    add(course, search_log(["sort a list", "sort a list in reverse", "volcano"]))
    view = "student,time,action,resource\na,2026-03-05 10:00,view,notes\n"
    assert run_again_after(lambda: add(course, view), course) == {
        "analyse_essays",
        "analyse_use",
        "find_who_needs_help",
        "recommend_resources",
    }
    rating = "student,level\na,4\n"
    assert run_again_after(lambda: add(course, rating), course) == {"judge_planning"}


def test_results_kept_from_earlier_runs_equal_those_of_one_run(course):
    stepwise = Course("Stepwise")
    for table in simulate(students=4, seed=5).values():
        add(course, table)
        add(stepwise, table)
        stepwise.analyze()
    assert course.analyze() == stepwise.analyze()
    expected, _ = stored(course)
    for name, rows in stored(stepwise)[0].items():
        pd.testing.assert_frame_equal(rows, expected[name], obj=name)


def test_progress_only_rises(course):
    add(course, search_log(["sort a list", "volcano"]))
    reports = []
    Course(course.name, course.store, lambda step, share: reports.append((share, step))).analyze()
    shares = [share for share, _ in reports]
    assert shares == sorted(shares)
    assert shares[-1] < 1
    assert "Finding tasks" in [step for _, step in reports]


def test_the_tables_that_follow_from_an_input():
    def affected(*inputs):
        return {table.name for table in pipeline.tables_affected_by(inputs)}

    assert affected("ratings") == {"planning", "planning_check", "planning_agreement", "planning_raters"}
    assert {"tasks", "planning", "support", "recommendations"} <= affected("task_corrections")
    assert "trees" not in affected("task_corrections", "marking", "screen")
    assert "word_origins" in affected("screen")
    assert affected() == set()
    with pytest.raises(ValueError, match="weather"):
        affected("weather")


@pytest.mark.parametrize("kind", every_kind(), ids=lambda kind: kind.kind)
def test_a_decision_that_names_inputs_affects_some_table(kind):
    assert bool(pipeline.tables_affected_by(kind.affects)) == bool(kind.affects)


def test_a_list_with_an_unknown_or_ambiguous_name_is_refused():
    with pytest.raises(TypeError, match=r"reads .*weather"):
        check_order([Value("mood", lambda weather: weather)], ["zone"])
    with pytest.raises(TypeError, match=r"gives .*zone"):
        check_order([Value("zone", lambda: "UTC")], ["zone"])


def test_an_analysis_must_give_the_tables_that_it_declares():
    run = Run([Analysis(lambda: {}, (STUDENTS,))], {}, Table.empty)
    with pytest.raises(ShapeError, match="students"):
        run.work_out({}, lambda step, share: None)


def test_a_digest_tells_apart_what_differs_and_refuses_what_it_cannot_see_into():
    rows = pd.DataFrame({"a": [1, 2]})
    different = [rows, rows[::-1], rows.rename(columns={"a": "b"}), [["a"], "b"], [["a", "b"]], "1", 1, None]
    assert len(set(map(digest_of, different))) == len(different)
    assert digest_of({"a": 1, "b": 2}) == digest_of({"b": 2, "a": 1})
    with pytest.raises(TypeError, match="Series"):
        digest_of(rows.a)
