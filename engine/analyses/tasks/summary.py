"""Each task in a line: its time, what came of it in the code, and whether it was a struggle."""

import math
from dataclasses import dataclass, field
from statistics import mode
from typing import Any, NamedTuple

import pandas as pd

from ...model.formats import SITTING_GAP_SECONDS
from ...text.wording import counted
from ..planning.rubric import READ_SECONDS

FEWEST_REWORDINGS = 3
_STUDENTS_AT_A_TIME = 500
_COLUMNS = (
    "student",
    "assignment",
    "task",
    "task_title",
    "subtask_title",
    "time",
    "time_is_date",
    "clock",
    "count",
    "seconds",
    "pages",
    "longest_read",
    "builds",
    "failed_builds",
    "lines_added",
    "progressed",
    "rewords",
)


class _TaskRow(NamedTuple):
    student: str
    assignment: str
    task: int
    title: str
    time: pd.Timestamp
    time_is_date: bool
    searches: int
    seconds: float | None
    pages: int
    returns: int
    outcome: str
    struggle: str
    stuck_on: str
    unfinished: bool


@dataclass
class _Task:
    searches: list[Any] = field(default_factory=list)
    returns: int = 0


def summarise_tasks(searches: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    """A row for each task, and for each search whether it was part of a struggle."""
    # Some students at a time: a large course's searches are too many to hold as objects.
    batches = searches[list(_COLUMNS)].groupby(pd.factorize(searches.student)[0] // _STUDENTS_AT_A_TIME)
    if not batches:
        return _summarised(searches)
    tables = []
    stuck = []
    for _, batch in batches:
        table, is_stuck = _summarised(batch)
        tables.append(table)
        stuck.append(is_stuck)
    return pd.concat(tables, ignore_index=True), pd.concat(stuck).reindex(searches.index)


def _summarised(searches: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    tasks: dict[tuple[str, int], _Task] = {}
    last = None
    for search in searches[list(_COLUMNS)].rename(columns={"count": "times"}).itertuples():
        task = tasks.setdefault((search.student, search.task), _Task())
        if task.searches and task is not last:
            task.returns += 1
        task.searches.append(search)
        last = task
    students_with_pages = set(searches.student[searches.pages > 0])
    coded = searches[searches.builds > 0]
    logs_with_code = set(zip(coded.student, coded.assignment, strict=True))
    rows = []
    stuck = []
    for task in tasks.values():
        first = task.searches[0]
        has_pages = first.student in students_with_pages
        has_code = (first.student, first.assignment) in logs_with_code
        struggle = _worst_run(task.searches)
        stuck += [search.Index for search in struggle]
        rows.append(_task_row(task, struggle, has_pages, has_code))
    table = pd.DataFrame(rows, columns=_TaskRow._fields)
    return table, pd.Series(searches.index.isin(stuck), searches.index)


def _task_row(task: _Task, struggle: list[Any], has_pages: bool, has_code: bool) -> _TaskRow:
    searches = task.searches
    first = searches[0]
    seconds = [search.seconds for search in searches if not math.isnan(search.seconds)]
    ends_stuck = bool(struggle) and struggle[-1] is searches[-1]
    led_to_no_code = has_code and len(searches) > 1 and not any(search.progressed for search in searches)
    return _TaskRow(
        student=first.student,
        assignment=first.assignment,
        task=first.task,
        title=first.task_title,
        time=first.time,
        time_is_date=first.time_is_date,
        searches=sum(search.times for search in searches),
        seconds=sum(seconds) if seconds else None,
        pages=sum(search.pages for search in searches),
        returns=task.returns,
        outcome=_outcome(searches) if has_code else "",
        struggle=_evidence(struggle, has_pages, has_code),
        stuck_on=mode(search.subtask_title for search in struggle) if struggle else "",
        unfinished=ends_stuck or led_to_no_code,
    )


def _worst_run(searches: list[Any]) -> list[Any]:
    """The searches in a row that led to nothing and hold the most rewordings, if those are enough."""
    runs: list[list[Any]] = [[]]
    for search in searches:
        # With no pages in the log, a pause after a search may well have been reading.
        paused = search.pages == 0 and not search.seconds < 4 * READ_SECONDS and search is not searches[-1]
        # A reading time that is not known counts as long enough.
        may_have_read = not search.longest_read < READ_SECONDS
        is_fruitful = search.progressed or may_have_read or (paused and not search.failed_builds)
        if is_fruitful or (runs[-1] and search.clock - runs[-1][-1].clock > SITTING_GAP_SECONDS):
            runs.append([])
        if not is_fruitful:
            runs[-1].append(search)
    worst = max(runs, key=_rewordings)
    return worst if _rewordings(worst) >= FEWEST_REWORDINGS else []


def _rewordings(run: list[Any]) -> int:
    return sum(search.rewords for search in run[1:])


def _evidence(run: list[Any], has_pages: bool, has_code: bool) -> str:
    """Only of what the log records."""
    if not run:
        return ""
    parts = [f"{_rewordings(run)} rewordings in a row"]
    if has_pages:
        parts.append(f"no page read for {READ_SECONDS} seconds")
    if has_code:
        failed = sum(search.failed_builds for search in run)
        failures = f" ({counted(failed, 'failed run')})" if failed else ""
        parts.append(f"no progress in the code{failures}")
    return ", ".join(parts)


def _outcome(searches: list[Any]) -> str:
    lines = sum(search.lines_added for search in searches if search.progressed)
    failed = sum(search.failed_builds for search in searches if search.builds)
    if lines and failed:
        return f"{counted(lines, 'new line')} that ran; {counted(failed, 'run')} failed"
    if lines:
        return f"{counted(lines, 'new line')} that ran"
    if failed:
        return f"{counted(failed, 'run')} failed, and no new code ran"
    return "no new code"
