"""Searches and tasks as users get them."""

import pandas as pd

from ...model.lookup import lookup
from ...model.tables import BIG_INTEGER, NUMBER, TEXT, Column, Export
from .needs import common_needs, ending_pages
from .tables import HABITS, NEEDS, SEARCHES, TASKS

_SEARCH_COLUMNS = SEARCHES.columns_named(
    "student assignment time query task subtask task_title subtask_title concept code_concepts stuck"
)
_MAP_COLUMNS = (
    *NEEDS.columns_named("assignment title"),
    Column("students", BIG_INTEGER, "Students who looked it up"),
    Column("stuck", BIG_INTEGER, "Those who got stuck on it"),
    Column("searches", NUMBER, "Their median number of searches"),
    Column("ended_on", TEXT, "The page that most often ended the search"),
)


def _each_search(searches: pd.DataFrame) -> pd.DataFrame:
    in_time = searches.sort_values(["student", "time"], kind="stable")
    return in_time.loc[in_time.index.repeat(in_time["count"])]


def _task_map(needs: pd.DataFrame) -> pd.DataFrame:
    common = common_needs(needs)
    commonest_page = ending_pages(needs).drop_duplicates("need").set_index("need").last_url
    return common.assign(ended_on=lookup(common.need, commonest_page))


EXPORTS = (
    Export("tasks", _SEARCH_COLUMNS, _each_search),
    Export.of(
        "task-list",
        TASKS,
        "student assignment task title time searches seconds pages returns outcome struggle",
    ),
    Export("task-map", _MAP_COLUMNS, _task_map),
    Export.of("habits", HABITS),
)
