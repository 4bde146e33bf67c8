"""Essays, word origins and the use of resources, on simulated text. Each student has two essays and 40 openings."""

import time

import numpy as np
import pandas as pd

from studytrail.engine.api import Course
from tests.benchmarks.courses import show
from tests.builders import add


def run(folder):
    random, rows = np.random.default_rng(0), {}
    words = np.array(["".join(random.choice(list("abdegiklmnoprstu"), 7)) for _ in range(20_000)], object)

    def texts(count, length):
        return [" ".join(some) for some in words[random.zipf(1.15, (count, length)) % len(words)]]

    for students, resources in ((1500, 2000), (4500, 6000)):
        course, ids = Course("C", folder / f"{students}.duckdb"), [f"s{number}" for number in range(students)]
        add(course, pd.DataFrame({"concept": words[50:250], "group": np.arange(200) % 10}))
        add(course, pd.DataFrame({"resource": range(resources), "text": texts(resources, 600)}))
        add(
            course,
            pd.DataFrame(
                {
                    "student": ids * 2,
                    "phase": np.repeat(["pre", "post"], students),
                    "text": texts(2 * students, 250),
                }
            ),
        )
        add(
            course,
            pd.DataFrame(
                {
                    "student": ids * 40,
                    "time": "2026-03-02 09:00",
                    "action": "view",
                    "resource": random.integers(resources, size=40 * students),
                }
            ),
        )
        started = time.perf_counter()
        course.analyze()
        rows[f"{students:,} students, {resources:,} resources"] = {"seconds": time.perf_counter() - started}
    show("A whole analysis", pd.DataFrame(rows).T, 1)
