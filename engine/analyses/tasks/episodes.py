"""Episodes: each query with the results, clicks and code that follow it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from ...model.formats import SITTING_GAP_SECONDS

LONGEST_STRETCH = 2000
LARGEST_COHORT = 2000
_SEARCH_ACTIONS = ("query", "result", "click", "snapshot")


@dataclass(frozen=True)
class Episodes:
    """`queries` has a row for each episode, log by log and in time order; the others point to it by `episode`."""

    queries: pd.DataFrame
    results: pd.DataFrame
    clicks: pd.DataFrame
    snapshots: pd.DataFrame

    def logs(self) -> Iterator[slice]:
        """The rows of each student's log for each assignment."""
        starts = np.flatnonzero(np.diff(self.queries.log, prepend=-1))
        stops = [*starts[1:].tolist(), len(self.queries)]
        return map(slice, starts.tolist(), stops)


def gather_episodes(activity: pd.DataFrame) -> Episodes:
    """`activity` is by student and in time order. A row with no query in the 30 minutes before it gets -1."""
    wanted = activity.action.isin(_SEARCH_ACTIONS)
    rows = (activity if wanted.all() else activity[wanted]).reset_index(drop=True)
    is_query = (rows.action == "query").to_numpy()
    student = pd.factorize(rows.student)[0]
    clock = rows.time.to_numpy("M8[us]").astype(np.int64) / 1e6
    last_query = np.maximum.accumulate(np.where(is_query, np.arange(len(rows)), -1))
    same_student = (last_query >= 0) & (student[last_query] == student)
    attached = same_student & (clock - clock[last_query] <= SITTING_GAP_SECONDS)

    queries = rows[is_query].assign(clock=clock[is_query], assignment=rows.assignment[is_query].fillna(""))
    queries["log"] = queries.groupby(["student", "assignment"]).ngroup()
    queries = queries.sort_values("log", kind="stable")
    episode_of_row = np.full(len(rows) + 1, -1)
    episode_of_row[queries.index] = np.arange(len(queries))
    rows["episode"] = np.where(attached, episode_of_row[last_query], -1)
    rows["clock"] = clock

    columns = ["student", "assignment", "time", "time_is_date", "clock", "text", "count", "log", "local"]
    return Episodes(
        queries.filter(columns).reset_index(drop=True),
        rows[(rows.action == "result") & attached],
        rows[(rows.action == "click") & attached],
        _with_changes(rows[rows.action == "snapshot"]),
    )


def stretches(log: slice, clock: np.ndarray) -> list[slice]:
    """A long log cut at its longest pauses, so that cost stays linear."""
    pieces = []
    start = log.start
    while log.stop - start > LONGEST_STRETCH:
        earliest = start + LONGEST_STRETCH // 2
        pauses = np.diff(clock[earliest - 1 : start + LONGEST_STRETCH + 1])
        cut = earliest + int(np.argmax(pauses))
        pieces.append(slice(start, cut))
        start = cut
    return [*pieces, slice(start, log.stop)]


def _with_changes(snapshots: pd.DataFrame) -> pd.DataFrame:
    """Add `added`: the lines that were not in the student's previous snapshot of the same file."""
    previous: dict[tuple[str, str], set[str]] = {}
    added = []
    files = zip(snapshots.student.tolist(), snapshots.title.fillna("").tolist(), strict=True)
    for file, code in zip(files, snapshots.text.fillna("").tolist(), strict=True):
        lines = [line.strip() for line in code.splitlines()]
        known = previous.get(file, set())
        added.append("\n".join([line for line in lines if line and line not in known]))
        previous[file] = set(lines)
    return snapshots.assign(added=pd.array(added, "str"))[snapshots.episode >= 0]


def cohorts(activity: pd.DataFrame) -> list[pd.DataFrame]:
    """A very large class in equal parts, each with text enough to learn its words from, so that memory stays level."""
    starts = np.flatnonzero(activity.student != activity.student.shift())
    cohort_count = math.ceil(len(starts) / LARGEST_COHORT)
    cuts = [int(cohort[0]) for cohort in np.array_split(starts, cohort_count)]
    return [activity.iloc[start:stop] for start, stop in pairwise([*cuts, len(activity)])]
