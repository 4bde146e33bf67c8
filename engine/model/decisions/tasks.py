"""Decisions on a student's tasks and planning."""

import hashlib
from dataclasses import dataclass

import pandas as pd

from ..timezones import on_wall_clock
from .base import Decision


def search_keys(searches: pd.DataFrame, zone: str) -> list[tuple[str, str]]:
    """Two keys for each search, which do not hold its words. It is known again by either.

    A file that names a zone gives the same instant whatever the course's zone is, and one that does not
    gives the same wall clock. `searches` has `time`, in UTC, and `query`.
    """
    instants = searches.time.dt.tz_localize(None)
    clocks = on_wall_clock(instants, pd.Series(False, searches.index), zone)
    rows = zip(instants, clocks, searches["query"], strict=True)
    return [(_key(instant, query), _key(clock, query)) for instant, clock, query in rows]


def _key(time: pd.Timestamp, query: str) -> str:
    return hashlib.blake2s(f"{time.isoformat()} {query}".encode(), digest_size=8).hexdigest()


@dataclass(frozen=True)
class TaskGrouping(Decision):
    """These searches are one task. A later grouping takes those that it names."""

    kind = "task grouping"
    affects = ("task_corrections",)
    is_shared_by_a_split = True
    verbatim = ("searches",)

    searches: tuple[str, ...]

    def described(self) -> str:
        return "Regrouped searches into tasks"


@dataclass(frozen=True)
class TaskTitle(Decision):
    """The title of whichever task has most of these searches. None gives the automatic one back."""

    kind = "task title"
    affects = ("task_corrections",)
    is_shared_by_a_split = True
    verbatim = ("searches", "grain")

    searches: tuple[str, ...]
    title: str | None
    grain: str = "usual"

    def described(self) -> str:
        return f"Called a task “{self.title}”" if self.title else "Gave a task its automatic title back"


@dataclass(frozen=True)
class Rating(Decision):
    kind = "rating"
    affects = ("ratings",)
    rests_on = "activity"
    verbatim = ("searches",)

    assignment: str
    level: int | None
    # The keys of the log's searches then.
    searches: tuple[str, ...] = ()

    @property
    def subject(self) -> str:
        return self.assignment

    def described(self) -> str:
        return (
            f"Planning{_in(self.assignment)}: {'not rated' if self.level is None else f'level {self.level}'}"
        )


@dataclass(frozen=True)
class TreeScore(Decision):
    kind = "tree score"
    affects = ()
    rests_on = "activity"
    verbatim = ("searches",)

    assignment: str
    score: int | None
    # The keys of the log's searches then.
    searches: tuple[str, ...] = ()

    @property
    def subject(self) -> str:
        return self.assignment

    def described(self) -> str:
        return f"The task tree{_in(self.assignment)}: {'not scored' if self.score is None else f'{self.score} of 3'}"


def _in(assignment: str) -> str:
    return f" in {assignment}" if assignment else ""
