"""Importing a Moodle log of 5 million rows, beside pandas reading, dating and de-duplicating it.

Each side runs in a process of its own, start-up included.
"""

import sys

import numpy as np
import pandas as pd

from tests.benchmarks.courses import measured, show
from tests.browser.driving import STUDYTRAIL

_PANDAS = """
import sys, pandas as pd
log = pd.read_csv(sys.argv[1])
log["Time"] = pd.to_datetime(log["Time"], format="%d/%m/%y, %H:%M")
log.drop_duplicates()
"""


def write_log(path, rows, users=3000, modules=300):
    random = np.random.default_rng(0)
    minutes = pd.date_range("2026-01-05", periods=150 * 1440, freq="min").strftime("%d/%m/%y, %H:%M").tolist()
    columns = (
        np.sort(random.integers(len(minutes), size=rows))[::-1],
        random.integers(users, size=rows),
        random.zipf(1.3, rows) % modules,
    )
    with path.open("w") as file:
        file.write(
            'Time,"User full name","Affected user","Event context",Component,"Event '
            'name",Description,Origin,"IP address"\n'
        )
        file.writelines(
            f'"{minutes[minute]}","Given{user} Family{user}",-,"File: Reading {module}",File,"Course module viewed",'
            f"\"The user with id '{user + 2}' viewed the 'resource' activity with course module id '{module}'.\","
            f"web,203.0.113.{user % 250}\n"
            for minute, user, module in zip(*(column.tolist() for column in columns), strict=True)
        )


def run(folder, rows=5_000_000):
    log = folder / "log.csv"
    write_log(log, rows)
    ours = measured(
        *STUDYTRAIL, "import", log, "--course", "Log", "--no-analyze", "--store", folder / "store.duckdb"
    )
    theirs = measured(sys.executable, "-c", _PANDAS, log)
    show(
        f"A Moodle log of {rows:,} rows, {log.stat().st_size / 1e6:,.0f} MB",
        {"studytrail import": ours, "pandas": theirs},
        2,
    )
