"""How resources were used: by week, format and channel, and in sittings."""

import pandas as pd

from ...model.formats import SITTING_GAP_SECONDS
from ...model.lookup import lookup
from ...model.timezones import week_of

_CHANNELS = {"youtube.com": "YouTube", "youtu.be": "YouTube", "vimeo.com": "Vimeo"}


def use_by_week(opens: pd.DataFrame) -> pd.DataFrame:
    """The rows of `USE`."""
    host = (
        opens.url[opens.format == "video"]
        .str.extract(r"://(?:www\.|m\.)?([^/:?]+)", expand=False)
        .replace(_CHANNELS)
        .fillna("The course's own")
    )
    rows = opens.assign(
        week=week_of(opens.day),
        channel=host.reindex(opens.index).fillna(""),
        assignment=opens.assignment.fillna(""),
        estimated=opens.seconds.where(opens.estimated, 0),
    )
    return rows.groupby(["student", "assignment", "week", "format", "channel"], as_index=False).agg(
        opens=("count", "sum"), seconds=("seconds", "sum"), estimated_seconds=("estimated", "sum")
    )


def use_by_resource(opens: pd.DataFrame, resources: pd.DataFrame) -> pd.DataFrame:
    """Every listed or opened resource, the most used first."""
    used = opens.groupby("resource").agg(
        title=("title", "last"),
        url=("url", "last"),
        format=("format", "last"),
        is_named=("is_named", "any"),
        students=("student", "nunique"),
        opens=("count", "sum"),
        seconds=("seconds", "sum"),
    )
    listed = resources.set_index("resource")
    every = (
        used.reindex(listed.index.append(used.index.difference(listed.index)))
        .rename_axis("resource")
        .reset_index()
    )
    for name in ("title", "url", "format"):
        every[name] = lookup(every.resource, listed[name]).fillna(every[name])
    readable = every.resource.str.replace(r"^https?://(www\.)?|/$", "", regex=True)
    every = every.assign(listed=every.resource.isin(listed.index), is_named=every.is_named.eq(True))
    return every.fillna({"title": readable, "format": "text", "students": 0, "opens": 0}).sort_values(
        "students", ascending=False, kind="stable", ignore_index=True
    )


def sittings(activity: pd.DataFrame, opens: pd.DataFrame) -> pd.DataFrame:
    """student, time, seconds. A sitting ends after 30 minutes with nothing done."""
    rows = activity.loc[~activity.time_is_date, ["student", "time"]]
    ends = rows.time + pd.to_timedelta(opens.seconds.reindex(rows.index).fillna(0).round(), unit="s")
    quiet = (rows.time - ends.groupby(rows.student).cummax().shift()).dt.total_seconds()
    is_first = (rows.student != rows.student.shift()) | (quiet > SITTING_GAP_SECONDS)
    number = is_first.cumsum()
    found = (
        rows.assign(end=ends)
        .groupby(number)
        .agg(student=("student", "first"), time=("time", "min"), end=("end", "max"))
    )
    return found.assign(seconds=(found.end - found.time).dt.total_seconds())
