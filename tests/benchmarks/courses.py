"""Stores to measure on."""

import contextlib
import subprocess
import time

import pandas as pd
import psutil

from studytrail.engine.api import Course
from studytrail.engine.demo.course import simulate
from studytrail.engine.demo.syllabus import ZONE
from tests.builders import SHARED

DATA = SHARED / "data"


def public_course(folder, name):
    """A folder of ../shared/data, imported but not analysed."""
    course = Course(name.replace("/", " "), folder / f"{name.replace('/', '-')}.duckdb")
    course.import_files(
        *(path for path in (DATA / name).iterdir() if not path.name.startswith("truth")), timezone="UTC"
    )
    return course


def simulated_files(folder, students):
    files = []
    for kind, table in simulate(students, seed=7).items():
        files.append(folder / f"{kind}-{students}.csv")
        table.to_csv(files[-1], index=False)
    return files


def simulated_course(folder, students):
    course = Course(f"Simulated {students}", folder / f"simulated-{students}.duckdb")
    course.import_files(*simulated_files(folder, students), timezone=ZONE)
    return course


def show(title, rows, digits=3):
    print(f"\n{title}\n{pd.DataFrame(rows).round(digits).to_string()}", flush=True)


def measured(*command):
    """A command's seconds, and its peak memory."""
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        watched, peak = psutil.Process(process.pid), 0
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, watched.memory_info().rss)
            time.sleep(0.02)
    assert process.returncode == 0, command
    return {"seconds": time.perf_counter() - started, "peak GB": peak / 1e9}
