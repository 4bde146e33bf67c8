"""The help list's AUC for failing or withdrawing, on the OULAD courses that its weights were not fitted on."""

from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from studytrail.engine.analyses.help.listing import help_list
from studytrail.engine.analyses.marks.counting import settle_marks
from studytrail.engine.analyses.shared_values import with_days
from studytrail.engine.store import courses
from studytrail.engine.store.connection import reading
from studytrail.engine.store.loading import load_course
from tests.benchmarks.courses import DATA, public_course, show

CUTS = (28, 56, 112)


def held_out(folder):
    """Each 2014B course's name and data, with each cut's day number and date."""
    for path in sorted((DATA / "oulad").glob("*2014B")):
        course = public_course(folder, f"oulad/{path.name}")
        with reading(course.store) as connection:
            data = load_course(connection, courses.require(connection, course.name))
        for day in CUTS:
            yield path.name, data, day, pd.Timestamp("2014-02-01") + pd.Timedelta(days=day)


def classes_of_30(data, cut, count=8):
    random = np.random.default_rng(0)
    enrolled = data.before(cut.date()).class_list.query("~has_left").student.to_numpy()
    for _ in range(count):
        some = random.choice(enrolled, 30, replace=False)
        yield replace(
            data,
            **{
                name: rows[rows.student.isin(some)]
                for name in ("class_list", "activity", "scores")
                for rows in [getattr(data, name)]
            },
        )


def listed(data, cut):
    past = data.before(cut.date())
    past = replace(past, activity=with_days(past.activity, past.zone))
    marks = settle_marks(past.scores, past.marking)
    support, _ = help_list(past.class_list, past.activity, marks, past.zone, cut.date())
    return past, support


def plain_index(support):
    def lowness(values):
        return 1 - values.rank(pct=True).fillna(0.5)

    absence = (lowness(support.active_days) + lowness(support.recent_days)) / 2
    return absence + lowness(support.average) + 2 * (support.missed / support.due).fillna(0)


def run(folder):
    rows = []
    for name, data, day, cut in held_out(folder):
        result = pd.read_csv(DATA / "oulad" / name / "truth.csv", dtype=str).set_index("student").result
        for size, some in [("whole", data), *(("30", small) for small in classes_of_30(data, cut))]:
            support = listed(some, cut)[1]
            failed = support.student.map(result).isin(["Fail", "Withdrawn"])
            rows.append(
                {
                    "class": size,
                    "day": day,
                    "Studytrail": roc_auc_score(failed, support.priority),
                    "plain index": roc_auc_score(failed, plain_index(support)),
                    "flagged": support.flagged.mean(),
                    "of whom failed": failed[support.flagged].mean(),
                    "all who failed": failed.mean(),
                }
            )
    show("AUC, and shares of students", pd.DataFrame(rows).groupby(["class", "day"]).mean())
