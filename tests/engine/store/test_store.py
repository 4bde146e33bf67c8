import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

from studytrail.engine.api import Course
from studytrail.engine.errors import StoreError
from studytrail.engine.model.formats import FORMATS
from studytrail.engine.store import schema
from studytrail.engine.store.connection import reading, writing
from tests.builders import add

ROSTER = "student,name\n1,Ada Ash\n"


def test_a_store_from_a_newer_release_is_refused_untouched(course):
    add(course, ROSTER)
    with writing(course.store) as connection:
        connection.execute("INSERT INTO studytrail_format VALUES (999)")
    before = course.store.read_bytes()
    with pytest.raises(StoreError, match="newer Studytrail"):
        add(course, "student\n2\n")
    assert course.store.read_bytes() == before


def test_an_older_store_is_migrated_whole_or_not_at_all(course, monkeypatch):
    add(course, ROSTER)
    released = schema.migrations()
    monkeypatch.setattr(
        schema, "migrations", lambda: (*released, "DELETE FROM students; SELECT error('broken')")
    )
    with pytest.raises(duckdb.Error, match="broken"):
        course.table("students")
    monkeypatch.setattr(schema, "migrations", lambda: (*released, "CREATE TABLE later AS SELECT 7"))
    assert course.table("students").name.tolist() == ["Ada Ash"]
    with reading(course.store) as connection:
        assert connection.execute("FROM later").fetchall() == [(7,)]


def test_files_that_are_not_stores_are_left_alone(tmp_path):
    (tmp_path / "marks.csv").write_text(ROSTER)
    with duckdb.connect(tmp_path / "other.duckdb") as other:
        other.execute("CREATE TABLE theirs (x INTEGER)")
    for name in ("marks.csv", "other.duckdb"):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(StoreError):
            add(Course("Course", tmp_path / name), ROSTER)
        assert (tmp_path / name).read_bytes() == before


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_a_new_store_is_its_owners_alone(course):
    add(course, ROSTER)
    assert course.store.stat().st_mode & 0o077 == 0


def test_threads_get_their_own_courses_rows(course):
    courses = [Course(f"Course {number}") for number in range(4)]
    for one in courses:
        add(one, f"student\n{one.name[-1]}\n")
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda one: one.table("students").student.item(), courses * 10))
    assert found == list("0123") * 10


def test_a_reader_waits_for_another_process_to_finish_writing(course):
    add(course, ROSTER)
    script = (
        "import duckdb, sys, time; held = duckdb.connect(sys.argv[1]); print(flush=True); time.sleep(0.5); "
        "held.execute(\"UPDATE students SET name = 'Changed'\"); held.close()"
    )
    with subprocess.Popen([sys.executable, "-c", script, course.store], stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        assert course.table("students").name.tolist() == ["Changed"]


@pytest.mark.parametrize("kind", [kind for kind in FORMATS if kind != "roster"])
def test_the_migrations_give_each_format_its_columns(course, kind):
    """A migration is never edited, so its SQL cannot be derived. This holds it to the declaration."""
    types = {"number": {"DOUBLE"}, "whole": {"INTEGER", "BIGINT"}, "time": {"TIMESTAMP"}}
    add(course, ROSTER)
    with reading(course.store) as connection:
        stored = {name: type_ for name, type_, *_ in connection.execute(f"DESCRIBE {kind}").fetchall()}
    for field in FORMATS[kind]:
        assert stored[field.name] in types.get(field.holds, {"VARCHAR"})
        if field.holds == "time":
            assert {f"{field.name}_is_date", f"{field.name}_as_written"} <= stored.keys()
