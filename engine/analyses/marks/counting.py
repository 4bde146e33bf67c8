"""From every upload's score rows to the one mark that counts for each student and assessment."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...model.corrections import Marking
from ...model.lookup import lookup
from ...text.phases import DEFAULT_TEST, phases_by_name

SCORE_TYPES = {
    "student": "str",
    "assessment": "str",
    "status": "str",
    "item": "str",
    "concept": "str",
    "response": "str",
    "test": "str",
    "phase": "str",
    "rule": "str",
    "upload": "float64",
    "position": "float64",
    "score": "float64",
    "max_score": "float64",
    "attempt": "float64",
    "time": "M8[us]",
    "due": "M8[us]",
    "time_is_date": "boolean",
    "due_is_date": "boolean",
}
_WORK = ["student", "assessment"]
# A total is the row with no item.
_QUESTION = [*_WORK, "item"]
_STATUS_ORDER = {"graded": 0, "excused": 1, "ungraded": 2}


@dataclass(frozen=True)
class SettledMarks:
    """`attempts` are all that were made, `counted` the one of each student that counts.

    `assessments` has each one's max_score, due, test, phase and attempt rule, and `pairs` each half of each
    test. `answers` are the questions of the attempts that count.
    """

    assessments: pd.DataFrame
    attempts: pd.DataFrame
    counted: pd.DataFrame
    pairs: pd.DataFrame
    answers: pd.DataFrame

    def for_everyone(self, students: pd.Series) -> pd.DataFrame:
        """A row for each student and assessment; those with no mark are `missing`."""
        grid = pd.MultiIndex.from_product([students, self.assessments.index], names=_WORK)
        every = grid.to_frame(index=False).merge(self.counted, on=_WORK, how="left")
        return every.assign(
            status=every.status.fillna("missing"),
            max_score=every.max_score.fillna(every.assessment.map(self.assessments.max_score)),
        )


def settle_marks(scores: pd.DataFrame, marking: Marking) -> SettledMarks:
    """`scores` are in the order of their uploads and of their files."""
    assessments, pairs = _assessments(scores, marking)
    standing = _not_replaced(scores[scores.status.notna()])
    attempts = _totals(standing)
    maxima = pd.Series(marking.maxima, dtype=float)
    attempts["max_score"] = lookup(attempts.assessment, maxima).fillna(attempts.max_score)
    assessments["max_score"] = maxima.reindex(assessments.index).fillna(assessments.max_score)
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
    columns = [*_WORK, "score", "max_score", "fraction", "status", "time", "time_is_date", "concept"]
    return SettledMarks(
        assessments=assessments,
        attempts=attempts,
        counted=counted[columns].reset_index(drop=True),
        pairs=pairs,
        answers=_answers(standing, counted),
    )


def _answers(rows: pd.DataFrame, counted: pd.DataFrame) -> pd.DataFrame:
    """Of a question's several answers, the one with the counted attempt's number, time or place in the file."""
    items = _with_attempts(rows[rows["item"].notna()])
    taken = counted.loc[counted.status.isin(["graded", "ungraded"]), [*_WORK, "attempt", "time", "position"]]
    both = items.merge(taken, on=_WORK, suffixes=("", "_counted"))
    both = both.assign(
        is_other_attempt=both.attempt != both.attempt_counted,
        is_other_time=both.time != both.time_counted,
        distance=(both.position - both.position_counted).abs(),
    )
    nearest_first = both.sort_values(["is_other_attempt", "is_other_time", "distance"], kind="stable")
    chosen = nearest_first.drop_duplicates([*_WORK, "item"])
    # Q2 before Q10, and whatever the order of the files.
    order = (
        chosen["item"]
        .str.replace(r"(\d+)", r"000\1", regex=True)
        .str.replace(r"0*(\d{4})", r"\1", regex=True)
    )
    return chosen.assign(order=order).sort_values([*_WORK, "order"], ignore_index=True)[rows.columns]


def _with_attempts(items: pd.DataFrame) -> pd.DataFrame:
    """Without attempt numbers, the second answer to a question belongs to the second attempt."""
    repeat = items.sort_values("time", kind="stable").groupby([*_WORK, "item"]).cumcount() + 1
    return items.assign(attempt=items.attempt.fillna(repeat))


def _assessments(rows: pd.DataFrame, marking: Marking) -> tuple[pd.DataFrame, pd.DataFrame]:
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
    found = pd.DataFrame({"test": test, "phase": assessments.phase}).dropna().reset_index()
    own = [
        (name, test, phase)
        for test, names in marking.pairs.items()
        for name, phase in zip(names, ("pre", "post"), strict=False)
    ]
    pairs = pd.concat(
        [found[~found.test.isin(marking.pairs)], pd.DataFrame(own, columns=found.columns, dtype="str")]
    )
    pairs = pairs[pairs.assessment.isin(assessments.index)].sort_values(["test", "phase"], ignore_index=True)
    # What is the post-test of one pair has been taught, though it be the pre-test of another.
    assessments[["test", "phase"]] = (
        pairs.sort_values("phase", kind="stable")
        .drop_duplicates("assessment")
        .set_index("assessment")[["test", "phase"]]
    )
    rules = pd.Series(marking.rules, dtype="str").reindex(assessments.index).fillna(assessments.rule)
    rules = rules.mask(rules.isna() & (assessments.phase == "pre"), "first").fillna("best")
    return assessments.assign(rule=rules), pairs


def _not_replaced(rows: pd.DataFrame) -> pd.DataFrame:
    """Drop what a later upload says again: the same attempt, or the same work with no attempt named."""
    if rows.upload.nunique() < 2:
        return rows
    rows = rows[~_is_said_again(rows)]
    # Only now: an echo must first replace earlier gradebooks, and a replaced attempt has no echo.
    rows = rows[~_is_echo(rows)]
    is_plain = _is_plain(rows)
    under_a_regrade = _has_later(rows, _QUESTION, among=is_plain)
    under_an_attempt = is_plain & _has_later(rows, _QUESTION, among=~is_plain)
    return rows[~under_a_regrade & ~under_an_attempt]


def _is_plain(rows: pd.DataFrame) -> pd.Series:
    """As a gradebook's marks are: of no attempt in particular."""
    return rows.attempt.isna() & rows.time.isna()


def _is_said_again(rows: pd.DataFrame) -> pd.Series:
    """A plain mark by a later plain one, and an attempt by a later one with its number or time."""
    is_plain = _is_plain(rows)
    is_numbered = rows.attempt.notna()
    is_timed = rows.time.notna()
    by_number = [*_QUESTION, "attempt"]
    by_time = [*_QUESTION, "time"]
    return (
        (is_plain & _has_later(rows, _QUESTION, among=is_plain))
        | (is_numbered & _has_later(rows, by_number, among=is_numbered))
        | (is_timed & is_numbered & _has_later(rows, by_time, among=~is_numbered))
        | (is_timed & ~is_numbered & _has_later(rows, by_time, among=is_timed))
    )


def _is_echo(rows: pd.DataFrame) -> pd.Series:
    """A gradebook repeats the mark of one of a quiz's attempts. That is no regrade, and the attempts say more."""
    is_plain = _is_plain(rows)
    same_score = [rows[name] for name in (*_QUESTION, "score")]
    an_attempt_has_it = (~is_plain).groupby(same_score, dropna=False).transform("any")
    return is_plain & rows.score.notna() & an_attempt_has_it


def _has_later(rows: pd.DataFrame, key: list[str], among: pd.Series) -> pd.Series:
    """Whether a row of `among` has the same `key` and is from a later upload."""
    same_key = [rows[name] for name in key]
    latest = rows.upload.where(among).groupby(same_key, dropna=False).transform("max")
    return latest > rows.upload


def _totals(rows: pd.DataFrame) -> pd.DataFrame:
    """A row for each attempt. Questions are summed where no file gives the total."""
    is_item = rows["item"].notna()
    totals = rows[~is_item]
    items = rows[is_item]
    has_total = pd.MultiIndex.from_frame(items[_WORK]).isin(pd.MultiIndex.from_frame(totals[_WORK]))
    items = items[~has_total]
    if items.empty:
        return totals.copy()
    items = _with_attempts(items).assign(pending=items.status == "ungraded")
    question_maxima = items.groupby(["assessment", "item"]).max_score.last()
    out_of = question_maxima.groupby("assessment").sum(skipna=False)
    excused = items.max_score.where(items.status == "excused", 0)
    summed = (
        items.assign(excused=excused, standing=items.status.map(_STATUS_ORDER).astype(float))
        .groupby([*_WORK, "attempt"], as_index=False)
        .agg(
            score=("score", "sum"),
            excused=("excused", "sum"),
            time=("time", "max"),
            upload=("upload", "max"),
            position=("position", "max"),
            pending=("pending", "max"),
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
