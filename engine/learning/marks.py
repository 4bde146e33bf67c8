"""From every upload's score rows to the one mark that counts for each student and assessment."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from studytrail.engine.learning.pairs import DEFAULT_TEST, phases_by_name
from studytrail.engine.lookup import lookup

SCORE_TYPES = {
    **dict.fromkeys(
        ("student", "assessment", "status", "item", "concept", "response", "test", "phase", "rule"), "str"
    ),
    **dict.fromkeys(("upload", "position", "score", "max_score", "attempt"), "float64"),
    **{"time": "M8[us]", "due": "M8[us]", "time_is_date": "boolean", "due_is_date": "boolean"},
}
_WORK = ["student", "assessment"]
_STATUS_ORDER = {"graded": 0, "excused": 1, "ungraded": 2}


@dataclass(frozen=True)
class Marks:
    """`attempts` are all that were made, `counted` the one of each student that counts.

    `assessments` has each one's max_score, due, test, phase and attempt rule.
    """

    assessments: pd.DataFrame
    attempts: pd.DataFrame
    counted: pd.DataFrame

    def for_everyone(self, students: pd.Series) -> pd.DataFrame:
        """A row for each student and assessment; those with no mark are `missing`."""
        grid = pd.MultiIndex.from_product([students, self.assessments.index], names=_WORK).to_frame(
            index=False
        )
        every = grid.merge(self.counted, on=_WORK, how="left")
        return every.assign(
            status=every.status.fillna("missing"),
            max_score=every.max_score.fillna(every.assessment.map(self.assessments.max_score)),
        )


def settle_marks(
    rows: pd.DataFrame, rules: pd.Series | None = None, maxima: pd.Series | None = None
) -> Marks:
    """`rows` are in the order of their uploads and of their files. `rules` and `maxima` are the teacher's own."""
    assessments = _assessments(rows)
    attempts = _totals(_not_replaced(rows[rows.status.notna()]))
    if rules is not None:
        assessments["rule"] = rules.reindex(assessments.index).fillna(assessments.rule)
    if maxima is not None:
        attempts["max_score"] = lookup(attempts.assessment, maxima.astype(float)).fillna(attempts.max_score)
        assessments["max_score"] = (
            maxima.astype(float).reindex(assessments.index).fillna(assessments.max_score)
        )
    assessments["max_score"] = assessments.max_score.fillna(attempts.groupby("assessment").max_score.max())
    attempts["max_score"] = attempts.max_score.fillna(lookup(attempts.assessment, assessments.max_score))
    attempts["fraction"] = (attempts.score / attempts.max_score).clip(0, 1)
    attempts = attempts.sort_values(["attempt", "time", "upload", "position"], ignore_index=True)

    rule = attempts.assessment.map(assessments.rule)
    order = np.arange(len(attempts))
    best = -(attempts.score / attempts.max_score).fillna(attempts.score)
    ranked = attempts.assign(
        standing=attempts.status.map(_STATUS_ORDER).astype(float),
        preference=np.select([rule == "first", rule == "last"], [order, -order], best),
    )
    counted = ranked.sort_values([*_WORK, "standing", "preference"]).drop_duplicates(_WORK)
    columns = [*_WORK, "score", "max_score", "fraction", "status", "time", "time_is_date"]
    return Marks(assessments, attempts, counted[columns].reset_index(drop=True))


def _assessments(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.assign(max_score=rows.max_score.where(rows["item"].isna()))
    assessments = rows.groupby("assessment")[["max_score", "test", "phase", "rule"]].last()
    # Where students have their own deadlines, the commonest is the class's.
    deadlines = rows.groupby(["assessment", "due", "due_is_date"]).size().sort_values(kind="stable")
    commonest = deadlines.reset_index().drop_duplicates("assessment", keep="last").set_index("assessment")
    assessments = assessments.join(commonest[["due", "due_is_date"]])
    by_name = pd.DataFrame.from_dict(
        phases_by_name(assessments.index), orient="index", columns=["test", "phase"], dtype="str"
    )
    assessments["phase"] = assessments.phase.fillna(by_name.phase)
    test = assessments.test.fillna(by_name.test).fillna(DEFAULT_TEST)
    assessments["test"] = test.where(assessments.phase.notna())
    assessments["rule"] = assessments.rule.fillna(assessments.phase.map({"pre": "first"})).fillna("best")
    return assessments


def _not_replaced(rows: pd.DataFrame) -> pd.DataFrame:
    """Drop what a later upload says again: the same attempt, or the same work with no attempt named."""
    if rows.upload.nunique() < 2:
        return rows
    work = [*_WORK, "item"]
    numbered, timed = rows.attempt.notna(), rows.time.notna()

    # A gradebook repeats the mark of one of a quiz's attempts. That is no regrade, and the attempts say more.
    detailed = (
        (numbered | timed).groupby([rows[name] for name in (*work, "score")], dropna=False).transform("any")
    )
    is_echo = detailed & ~numbered & ~timed & rows.score.notna()
    rows, numbered, timed = rows[~is_echo], numbered[~is_echo], timed[~is_echo]

    def later(key: list[str], among: pd.Series | bool = True) -> pd.Series:
        uploads = rows.upload.where(among & pd.Series(True, rows.index))
        return uploads.groupby([rows[name] for name in key], dropna=False).transform("max") > rows.upload

    replaced = (
        later(work, ~numbered & ~timed)
        | (later(work) & ~numbered & ~timed)
        | (later([*work, "attempt"]) & numbered)
        | (later([*work, "time"], ~numbered) & timed)
        | (later([*work, "time"]) & timed & ~numbered)
    )
    return rows[~replaced]


def _totals(rows: pd.DataFrame) -> pd.DataFrame:
    """A row for each attempt. Questions are summed where no file gives the total."""
    is_item = rows["item"].notna()
    totals, items = rows[~is_item], rows[is_item]
    items = items[~pd.MultiIndex.from_frame(items[_WORK]).isin(pd.MultiIndex.from_frame(totals[_WORK]))]
    if items.empty:
        return totals.copy()
    # Without attempt numbers, the second answer to a question belongs to the second attempt.
    repeat = items.sort_values("time", kind="stable").groupby([*_WORK, "item"]).cumcount() + 1
    items = items.assign(attempt=items.attempt.fillna(repeat), pending=items.status == "ungraded")
    question_maxima = items.groupby(["assessment", "item"]).max_score.last()
    out_of = question_maxima.groupby("assessment").sum(skipna=False)
    excused = items.max_score.where(items.status == "excused", 0)
    summed = (
        items.assign(excused=excused, standing=items.status.map(_STATUS_ORDER).astype(float))
        .groupby([*_WORK, "attempt"], as_index=False)
        .agg(
            **{name: (name, "sum") for name in ("score", "excused")},
            **{name: (name, "max") for name in ("time", "upload", "position", "pending")},
            time_is_date=("time_is_date", "last"),
            standing=("standing", "min"),
        )
    )
    status = summed.standing.map({order: name for name, order in _STATUS_ORDER.items()}).fillna("missing")
    status = status.mask(summed.pending, "ungraded").astype("str")
    summed = summed.assign(
        status=status,
        score=summed.score.where(status == "graded"),
        max_score=summed.assessment.map(out_of) - summed.excused.where(status == "graded", 0),
    )
    return pd.concat(
        [totals, summed.reindex(columns=totals.columns).astype(totals.dtypes)], ignore_index=True
    )
