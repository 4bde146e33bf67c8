"""What came of each search: time spent, pages read, and change in the code."""

import numpy as np
import pandas as pd

from ...model.formats import SITTING_GAP_SECONDS
from .episodes import Episodes


def episode_outcomes(episodes: Episodes) -> pd.DataFrame:
    """A row for each episode. `seconds` and `longest_read` are NaN where the log cannot tell.

    A page with no reading time gets an equal share of the time until the next search or snapshot.
    """
    queries = episodes.queries
    clicks = episodes.clicks
    snapshots = episodes.snapshots

    def per_episode(values: pd.Series, rows: pd.DataFrame, how: str) -> pd.Series:
        return values.groupby(rows.episode).agg(how).reindex(queries.index)

    in_time = queries.sort_values(["student", "clock"], kind="stable")
    next_search = in_time.clock.groupby(in_time.student).shift(-1).sort_index()
    next_search = next_search.where(next_search - queries.clock <= SITTING_GAP_SECONDS)
    last_read = per_episode(clicks.clock + clicks.seconds.fillna(0), clicks, "max")
    last_snapshot = per_episode(snapshots.clock, snapshots, "max")
    last_seen = np.fmax(last_read, last_snapshot)
    seconds = (next_search.fillna(last_seen) - queries.clock).clip(upper=SITTING_GAP_SECONDS)

    # Pages of which only the time is kept are equal rows when they tie, and yet are different pages.
    is_unnamed = clicks.url.isna() & clicks.resource.isna()
    pages = per_episode(clicks["count"].where(is_unnamed, 1), clicks, "sum").fillna(0)
    first_click = per_episode(clicks.clock, clicks, "min")
    after_reading = snapshots.clock.where(snapshots.clock > snapshots.episode.map(first_click))
    reading = np.fmin(next_search, per_episode(after_reading, snapshots, "min")) - first_click
    estimate = (reading / pages).mask(queries.time_is_date)
    longest_timed = per_episode(clicks.seconds / clicks["count"], clicks, "max")
    longest_read = longest_timed.fillna(estimate).mask(pages == 0, 0)

    # The page read longest, or failing that the last, is the one that a search ended on.
    last_page = (
        clicks.sort_values("seconds", kind="stable", na_position="first")
        .drop_duplicates("episode", keep="last")
        .set_index("episode")
    )
    lines = (snapshots.added.str.count("\n") + (snapshots.added != "")).astype(float)
    failed = (snapshots.status.fillna(0) != 0).astype(float)
    lines_added = per_episode(lines, snapshots, "sum").fillna(0)
    return pd.DataFrame(
        {
            "seconds": seconds.mask(queries.time_is_date),
            "pages": pages.astype(int),
            "longest_read": longest_read,
            "last_url": last_page.url.reindex(queries.index),
            "last_title": last_page.title.reindex(queries.index),
            "builds": per_episode(failed, snapshots, "size").fillna(0).astype(int),
            "failed_builds": per_episode(failed, snapshots, "sum").fillna(0).astype(int),
            "lines_added": lines_added.astype(int),
            "progressed": (lines_added > 0) & (per_episode(failed, snapshots, "last") == 0),
        }
    )
