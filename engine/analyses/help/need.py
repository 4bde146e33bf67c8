"""Who needs help: a rank from how students compare, and flags only for reasons that stand by themselves."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...model.lookup import lookup
from ...text.wording import counted, listed
from ..marks.counting import SettledMarks
from .engagement import RECENT_DAYS, comes_regularly
from .priority import priority

LOW_MARKS = 0.5
VERY_LOW_MARKS = 0.25
WELL_BELOW_CLASS = 0.15


@dataclass(frozen=True)
class Today:
    """`day` is the last day that counts; work is due if its deadline is before `cutoff`."""

    day: pd.Timestamp | None
    cutoff: pd.Timestamp | None


def who_needs_help(
    enrolled: pd.Series, days: pd.DataFrame, marks: SettledMarks, deadlines: pd.Series, today: Today
) -> pd.DataFrame:
    """A row for each enrolled student, those most in need first.

    `days` is empty without activity logs, and `marks.counted` has each mark's `day`.
    """
    days_ago = pd.Series(_days_before(today, days.day).to_numpy(), pd.Index(days.student))
    due = _work_due(enrolled, marks, deadlines, today)
    # A pre-test is meant to be low. A mark with no maximum counts only once it has one.
    is_taught = marks.counted.assessment.map(marks.assessments.phase) != "pre"
    taught = marks.counted[marks.counted.student.isin(enrolled) & is_taught]
    facts = _activity(enrolled, days_ago).join(_work(enrolled, due, taught))
    regular = comes_regularly(facts.active_days)
    silent = (facts.active_days == 0) & ((facts.active_days > 0).mean() >= 0.5)
    missed_share = (facts.missed / facts.due).fillna(0)
    dated = taught.assign(days_ago=_days_before(today, taught.day))
    telling_days = days_ago if regular else days_ago.iloc[:0]
    # Where days say nothing, absence is no part of the rank, so silence must weigh more.
    for_silence = np.where(silent, 0.5 if regular else 2.5, 0)
    facts["priority"] = priority(enrolled, telling_days, dated, due) + for_silence

    # If most of the class is away too, it is a holiday.
    class_is_in = regular and (facts.recent_days[facts.active_days > 0] > 0).mean() >= 0.5
    idle = class_is_in & (facts.idle_days >= RECENT_DAYS)
    behind = (facts.missed >= 2) & (missed_share >= 0.2) | (missed_share >= 1 / 3)
    typical = facts.average.median()
    is_well_below = facts.average <= typical - WELL_BELOW_CLASS
    low = (facts.average < VERY_LOW_MARKS) | ((facts.average < LOW_MARKS) & is_well_below)
    facts["flagged"] = silent | idle | behind | low

    reasons = [
        pd.Series("no activity at all", facts.index)[silent],
        facts.idle_days[idle].map(lambda days: f"no activity for {days:.0f} days"),
        _each(facts[facts.missed > 0], _missed_in_words),
        facts.average[low].map(lambda average: f"marks average {average:.0%} (class median {typical:.0%})"),
    ]
    facts["reasons"] = _joined(reasons)
    ranked = facts.drop(columns="missed_names").fillna({"reasons": ""}).rename_axis("student").reset_index()
    return ranked.sort_values(["priority", "student"], ascending=[False, True], ignore_index=True)


def with_notes(support: pd.DataFrame, gains: pd.DataFrame, tasks: pd.DataFrame) -> pd.DataFrame:
    """Add low gain and struggles in searching to the reasons. Neither flags a student by itself."""
    no_gain = (
        gains[(gains.post <= gains.pre) & (gains.post < LOW_MARKS)]
        .drop_duplicates("student")
        .set_index("student")
    )
    notes = [
        support.set_index("student").reasons[lambda reasons: reasons != ""],
        _each(no_gain, lambda row: f"no gain in {row.test} ({row.pre:.0%} before, {row.post:.0%} after)"),
    ]
    has_struggle = tasks.struggle.fillna("") != ""
    searching = has_struggle.groupby(tasks.student).agg(stuck="sum", tasks="size")
    often = searching[(searching.stuck >= 2) & (searching.stuck >= searching.tasks / 4)]
    notes.append(_each(often, lambda row: f"got stuck in {row.stuck} of {row.tasks} search tasks"))
    return support.assign(reasons=lookup(support.student, _joined(notes)).fillna(""))


def _joined(reasons: list[pd.Series]) -> pd.Series:
    joined: dict[str, str] = {}
    for some in reasons:
        for student, reason in zip(some.index.tolist(), some.tolist(), strict=True):
            joined[student] = f"{joined[student]}; {reason}" if student in joined else reason
    return pd.Series(joined, dtype="str")


def _days_before(today: Today, days: pd.Series) -> pd.Series:
    if today.day is None or days.empty:
        return pd.Series(np.nan, days.index)
    return (today.day - days).dt.days


def _activity(enrolled: pd.Series, days_ago: pd.Series) -> pd.DataFrame:
    by_student = days_ago.groupby(level=0)
    facts = pd.DataFrame(
        {
            "active_days": by_student.size(),
            "recent_days": (days_ago < RECENT_DAYS).groupby(level=0).sum(),
            "idle_days": by_student.min().clip(lower=0),
        }
    )
    return facts.reindex(enrolled).fillna({"active_days": 0, "recent_days": 0})


def _work_due(enrolled: pd.Series, marks: SettledMarks, deadlines: pd.Series, today: Today) -> pd.DataFrame:
    every = marks.for_everyone(enrolled)
    expected = every[every.status != "excused"]
    handed_in = (expected.status != "missing").groupby(expected.assessment).mean()
    deadlines = deadlines.reindex(handed_in.index)
    has_deadline = deadlines.notna() & (today.cutoff is not None)
    is_due = ~has_deadline & (handed_in >= 0.5)
    if has_deadline.any():
        # Work that hardly anyone did was optional or called off, whatever its deadline.
        is_due |= (deadlines < today.cutoff) & (handed_in >= 0.25)
    return expected[expected.assessment.isin(is_due.index[is_due])]


def _work(enrolled: pd.Series, due: pd.DataFrame, taught: pd.DataFrame) -> pd.DataFrame:
    missed = due[due.status == "missing"].astype({"assessment": object}).groupby("student").assessment
    facts = pd.DataFrame(
        {
            "due": due.groupby("student").size(),
            "missed": missed.size(),
            "missed_names": missed.agg(lambda names: listed(names, 2)),
            "average": taught.groupby("student").fraction.mean(),
        }
    )
    return facts.reindex(enrolled).fillna({"due": 0, "missed": 0})


def _missed_in_words(row: pd.Series) -> str:
    return f"missed {row.missed:.0f} of {counted(row.due, 'assessment')} ({row.missed_names})"


def _each(rows: pd.DataFrame, words: Callable[[pd.Series], str]) -> pd.Series:
    return pd.Series([words(row) for row in rows.itertuples()], rows.index, dtype="str")
