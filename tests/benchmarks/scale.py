"""Commands at a class's size, the papers' largest, ten times that, and on all of OULAD in one store.

A simulated learner has 100 queries, 250 clicks and 60 snapshots. STUDYTRAIL_SIZES chooses the sizes.
"""

import os

import numpy as np
import pandas as pd

from tests.benchmarks.courses import DATA, measured, show
from tests.browser.driving import STUDYTRAIL

_SYLLABLES = [first + second for first in "bdfgklmnprstv" for second in "aeiou"]


def learners_file(path, learners):
    random = np.random.default_rng(0)
    words = np.array(["".join(random.choice(_SYLLABLES, 3)) for _ in range(8000)], object)
    topics = words[random.zipf(1.2, (400, 14)) % len(words)]
    for first in range(0, learners, 500):
        count = min(500, learners - first) * 100
        topic = np.repeat(random.integers(400, size=count // 5), 5)
        said = topics[topic[:, None], random.integers(14, size=(count, 3))]
        place = np.arange(count) % 100
        searches = pd.DataFrame(
            {
                "student": [f"s{first + at // 100}" for at in range(count)],
                "time": pd.Timestamp("2026-02-02")
                + pd.to_timedelta(
                    place // 20 * 604_800 + place % 20 * 300 + random.integers(100, size=count), unit="s"
                ),
                "assignment": place // 20,
            }
        )

        def after(chosen, searches=searches):
            return searches.iloc[chosen].assign(
                time=lambda some: some.time + pd.to_timedelta(random.integers(5, 190, len(some)), unit="s")
            )

        clicked, built = (random.integers(count, size=int(count * share)) for share in (2.5, 0.6))
        page = random.zipf(1.5, len(clicked)) % 40
        rows = [
            searches.assign(action="query", text=said[:, 0] + " " + said[:, 1] + " " + said[:, 2]),
            after(clicked).assign(
                action="click",
                url=[
                    f"https://site{at % 9}.example/{topics[one, at % 14]}/{one}-{at}"
                    for one, at in zip(topic[clicked], page, strict=True)
                ],
                title=topics[topic[clicked], page % 14],
            ),
            after(built).assign(
                action="snapshot",
                text=[
                    "def main():\n"
                    + "".join(f"    {a} = {b}({c})\n" for a, b, c in said[max(at - 8, 0) : at + 1])
                    for at in built
                ],
                status=random.integers(2, size=len(built)),
            ),
        ]
        pd.concat(rows).sort_values(["student", "time"]).to_csv(path, index=False, header=not first, mode="a")
    return path


def commands(folder, name, imports, course, student):
    store = ("--store", folder / f"{name}.duckdb")
    runs = [
        measured(*STUDYTRAIL, "import", *files, "--course", one, *store) for one, files in imports.items()
    ]
    rows = {"import and analysis": pd.DataFrame(runs).agg({"seconds": "sum", "peak GB": "max"}).to_dict()}
    for command in (
        "export support",
        "export tasks",
        f"report {student}",
        "report",
        f"erase {student} --yes",
    ):
        rows[command] = measured(*STUDYTRAIL, *command.split(), "--course", course, *store)
    rows["backup"] = measured(*STUDYTRAIL, "backup", folder / f"{name}.backup", *store)
    show(name, pd.DataFrame(rows).T, 2)


def run(folder):
    for learners in map(int, os.environ.get("STUDYTRAIL_SIZES", "30 1500 15000").split()):
        commands(
            folder,
            f"{learners} learners",
            {"C": [learners_file(folder / f"{learners}.csv", learners)]},
            "C",
            "s1",
        )
    if DATA.exists():
        every = {
            path.name: [file for file in path.iterdir() if file.stem != "truth"]
            for path in sorted((DATA / "oulad").iterdir())
        }
        commands(folder, "OULAD", every, "AAA-2013J", "11391")
