"""On which days each student did something, and which day counts as today."""

import pandas as pd

from ...model.timezones import week_of

RECENT_DAYS = 14


def active_days(activity: pd.DataFrame, handed_in: pd.DataFrame) -> pd.DataFrame:
    """student, day. Handing work in is activity too. Both tables have a `day`."""
    days = pd.concat([activity[["student", "day"]], handed_in[["student", "day"]].dropna()])
    return days.drop_duplicates(ignore_index=True)


def comes_regularly(active_days: pd.Series) -> bool:
    """Where most students come once, as in a one-off study, days of activity say nothing of them."""
    return bool(active_days[active_days > 0].median() >= 2)


def reference_day(days: pd.DataFrame, class_size: int) -> pd.Timestamp | None:
    """The last day on which a tenth of the class was active, so that a past course reads as it did then."""
    if days.empty:
        return None
    active = days.day.value_counts()
    # In a small class one late visitor is a tenth, but is not the class.
    busy = active[active >= max(class_size / 10, min(class_size, 2))]
    return (busy if len(busy) else active).index.max()


def weekly_activity(activity: pd.DataFrame) -> pd.DataFrame:
    """student, assignment, week, and how many searches, pages and snapshots."""
    count = activity["count"]
    kinds = pd.DataFrame(
        {
            "searches": count.where(activity.action == "query", 0),
            "pages": count.where(activity.action.isin(["click", "view"]), 0),
            "snapshots": count.where(activity.action == "snapshot", 0),
        }
    )
    key = [activity.student, activity.assignment.fillna(""), week_of(activity.day).rename("week")]
    return kinds.groupby(key).sum().reset_index()
