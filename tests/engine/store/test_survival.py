"""The store after a killed process or a full disk: the old state or the new."""

import gzip
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pytest

from studytrail.engine.api import Course
from studytrail.engine.store import schema
from studytrail.engine.store.connection import reading
from tests.builders import add

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs fork, and limits on a file's size")

# Forks for each try, and has the child die at its nth line in the store's code, or at a size of file.
_TRIES = """
import os, resource, shutil, signal, sys
from studytrail.engine import api
from studytrail.engine.analyses import pipeline
from studytrail.engine.store import schema
folder, work, how, *points = sys.argv[1:]
released = schema.migrations()
def migrate(course):
    schema.migrations = lambda: (*released, "UPDATE students SET name = 'x'; CREATE TABLE later AS FROM activity")
    course.table("students")
for point in points:
    store = shutil.copy(f"{folder}/store.duckdb", f"{folder}/{point}.duckdb")
    if os.fork():
        print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
        continue
    left = int(point)
    def trace(frame, event, _):
        global left
        if "/engine/store/" not in frame.f_code.co_filename:
            return None
        left -= event == "line"
        if left < 0:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace
    sys.settrace(trace) if how == "kill" else resource.setrlimit(resource.RLIMIT_FSIZE, (left, left))
    course = api.Course("Course", store)
    try:
        eval(work)
    except api.StudytrailError:
        os._exit(3)
    os._exit(0)
"""
_WORK = {
    "import": ("course.import_files(f'{folder}/more.csv')", range(100, 1000, 110)),
    "analysis": ("course.analyze()", range(300, 2800, 350)),
    "erase": ("course.correct.erase_student('s1')", range(60, 1000, 90)),
    "migration": ("migrate(course)", range(80, 340, 25)),
}


def state(store):
    with reading(store) as connection:
        tables = connection.execute(
            "SELECT schema_name || '.' || table_name FROM duckdb_tables() WHERE database_name = 'store'"
        ).fetchall()
        return {table: connection.execute(f"SELECT count(*) FROM {table}").fetchall() for (table,) in tables}


def views(students):
    return "student,time,action,resource\n" + "".join(
        f"s{one},2026-03-{day:02},view,r{day}\n" for one in students for day in range(1, 9)
    )


@pytest.mark.parametrize("how", ["kill", "full disk"])
@pytest.mark.parametrize("name", _WORK)
def test_the_store_opens_in_the_old_state_or_the_new(course, tmp_path, name, how):
    add(course, views(range(5)))
    (tmp_path / "more.csv").write_text(views(range(5, 50)))
    work, lines = _WORK[name]
    points = [*(lines if how == "kill" else (10, 5000, 300_000)), 10**10]
    done = subprocess.run(
        [sys.executable, "-c", _TRIES, tmp_path, work, how, *map(str, points)],
        capture_output=True,
        text=True,
        check=True,
    )
    codes = done.stdout.split()
    assert (
        codes[-1] == "0" and codes[0] == ("-9" if how == "kill" else "3") and set(codes) <= {"0", codes[0]}
    ), done.stderr
    if name == "migration":
        for point in points:
            with duckdb.connect(tmp_path / f"{point}.duckdb") as connection:
                found = connection.execute(
                    "SELECT (SELECT max(version) FROM studytrail_format), count(name) FROM students"
                ).fetchall()
            assert found in ([(len(schema.migrations()), 0)], [(len(schema.migrations()) + 1, 5)])
        return
    old, new = state(course.store), state(tmp_path / f"{points[-1]}.duckdb")
    assert old != new and all(state(tmp_path / f"{point}.duckdb") in (old, new) for point in points)


def test_ten_teachers_beside_an_import_from_the_command_line(course, tmp_path):
    add(course, views(range(10)))
    (tmp_path / "more.csv").write_text(views(range(10, 50)))

    def teach(number):
        seen = set()
        while importing.poll() is None or not seen:
            course.correct.note_contact(f"s{number}", str(number))
            seen.add(len(course.table("activity")))
        return seen

    command = [
        sys.executable,
        "-c",
        "from studytrail.dashboard.cli import main; main()",
        "import",
        tmp_path / "more.csv",
        "--course",
        "Course",
        "--no-analyze",
    ]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as importing, ThreadPoolExecutor(10) as pool:
        seen = set().union(*pool.map(teach, range(10)))
    assert importing.returncode == 0 and seen <= {80, 400} and len(course.table("activity")) == 400
    assert sorted(course.table("contacts").note) == list("0123456789")


@pytest.mark.parametrize("version", range(1, len(schema.migrations()) + 1))
def test_a_store_of_each_format_opens_whole(tmp_path, version):
    """Each was made by importing data/*.csv, and pinning a resource."""
    with (
        gzip.open(Path(__file__).with_name(f"format-{version}.duckdb.gz")) as kept,
        (tmp_path / "old.duckdb").open("wb") as store,
    ):
        shutil.copyfileobj(kept, store)
    old = Course("Examples", tmp_path / "old.duckdb")
    assert old.table("gains").iloc[0, :4].tolist() == ["0101", "Basics", 0.4, 0.7]
    assert all(len(old.table(name)) for name in ("tasks", "essays", "gaze", "planning"))
    assert "Chosen by the teacher" in set(old.table("recommendations").reason)
