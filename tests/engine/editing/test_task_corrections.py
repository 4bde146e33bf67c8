"""Renaming, merging and moving, as the page of a student's tasks does them."""

import pandas as pd
import pytest

from studytrail.engine.analyses.tasks.arrangement import arrange
from studytrail.engine.analyses.tasks.tables import SEARCHES
from studytrail.engine.store import overlays, results
from tests.builders import add, search_log
from tests.engine.editing.classroom import cells, read, take_back_last

VOLCANO = ["volcano eruption", "volcano eruption causes"]
SORTING = [
    "python sort list",
    "python sort list reverse",
    "python sort list by key",
    "python sort list stable",
]


@pytest.fixture
def log(course):
    add(course, pd.concat([search_log(VOLCANO), search_log(SORTING, start="2026-03-04 09:00")]))
    assert tasks(course) == [("Volcano eruption", 2), ("Python sort list", 4)]
    return course


def tasks(course):
    return cells(course.table("task-list"), "title searches")


def rename(course, task, title):
    course.correct.rename_task("a", course.table("tasks").query("task == @task"), title)


def move(course, queries, into=None):
    searches = course.table("tasks")
    chosen = searches[searches["query"].isin(queries)]
    left_behind = searches[searches.task == chosen.task.iloc[0]].drop(chosen.index)
    course.correct.regroup("a", [pd.concat([searches[searches.task == into], chosen]), left_behind])


def test_a_title_stays_when_a_larger_task_is_merged_in(log):
    rename(log, 1, "Geology")
    move(log, SORTING, into=1)
    assert tasks(log) == [("Geology", 6)]
    take_back_last(log)
    assert tasks(log) == [("Geology", 2), ("Python sort list", 4)]


@pytest.mark.parametrize(("task", "query"), [(1, VOLCANO[0]), (1, VOLCANO[1]), (2, SORTING[3])])
def test_a_search_moved_out_of_a_renamed_task_has_its_own_title(log, task, query):
    rename(log, task, "Mine")
    move(log, [query])
    titles = log.table("tasks").set_index("query").task_title
    assert titles[query] == query.capitalize()
    assert set(titles.index[titles == "Mine"]) == set((VOLCANO, SORTING)[task - 1]) - {query}


def test_an_empty_title_brings_the_automatic_one_back(log):
    rename(log, 1, "Geology")
    rename(log, 1, "  ")
    assert tasks(log)[0] == ("Volcano eruption", 2)


@pytest.mark.parametrize(("title", "shown"), [("Rocks", "Rocks"), ("", "Volcano eruption")])
def test_a_replaced_title_does_not_return_with_its_searches(log, title, shown):
    rename(log, 1, "Geology")
    move(log, SORTING[3:], into=1)
    rename(log, 1, title)
    move(log, SORTING[3:], into=2)
    assert tasks(log)[0] == (shown, 2)


def test_merging_twice_is_one_change(log):
    searches = log.table("tasks")
    log.correct.regroup("a", [searches])
    log.correct.regroup("a", [searches])
    assert log.correct.changes().what.tolist() == ["Regrouped searches into tasks"]


def test_a_later_search_joins_its_corrected_task(log):
    move(log, SORTING, into=1)
    rename(log, 1, "Everything")
    add(log, search_log([*VOLCANO, "volcano eruption warning"]))
    assert tasks(log) == [("Everything", 7)]


def at(course, grain):
    """With labels of its own, so that no model's weights decide what the grains are."""
    course.refresh()
    searches = read(course, lambda connection, number: results.load(connection, number, SEARCHES))
    searches = searches.sort_values("time", ignore_index=True)
    searches = searches.assign(coarsest=0, usual=[0, 0, 1, 1, 1, 1], finest=[0, 1, 2, 3, 4, 4])
    return arrange(searches, read(course, overlays.task_corrections), grain)


def test_renaming_at_a_coarser_grain_changes_only_that_title(log):
    rename(log, 1, "Geology")
    log.correct.rename_task("a", at(log, "coarsest"), "The week", "coarsest")
    assert set(at(log, "coarsest").task_title) == {"The week"}
    assert tasks(log) == [("Geology", 2), ("Python sort list", 4)]


def test_renaming_at_a_finer_grain_changes_only_that_title(log):
    log.correct.rename_task("a", at(log, "finest")[2:3], "A start", "finest")
    assert (at(log, "finest").task_title == "A start").tolist() == [False, False, True, False, False, False]
    assert tasks(log) == [("Volcano eruption", 2), ("Python sort list", 4)]


def test_merging_at_a_finer_grain_takes_no_other_task_along(log):
    log.correct.regroup("a", [at(log, "finest")[2:4]])
    assert at(log, "finest").task.tolist() == [1, 2, 3, 3, 4, 4]
    assert at(log, "usual").task.tolist() == [1, 1, 2, 2, 2, 2]
