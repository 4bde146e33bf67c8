"""Each task in a line: its time, what came of it in the code, and whether it was a struggle."""

from dataclasses import dataclass, field
from statistics import mode
from typing import Any

import pandas as pd

from ...text.wording import counted
from ..planning.rubric import READ_SECONDS
from .episodes import SITTING_GAP_SECONDS

FEWEST_REWORDINGS = 3
_COLUMNS = (
    *(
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
    ),
    *("pages", "longest_read", "builds", "failed_builds", "lines_added", "progressed", "rewords"),
)
_TASK_COLUMNS = (
    *(
        "student",
        "assignment",
        "task",
        "title",
        "time",
        "time_is_date",
        "searches",
        "seconds",
        "pages",
        "returns",
    ),
    *("outcome", "struggle", "stuck_on", "unfinished"),
)


@dataclass
class _Task:
    searches: list[Any] = field(default_factory=list)
    returns: int = 0


def summarise_tasks(searches: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    """A row for each task, and for each search whether it was part of a struggle."""
    # Some students at a time: a large course's searches are too many to hold as objects.
    groups = searches[list(_COLUMNS)].groupby(pd.factorize(searches.student)[0] // 500)
    tables, stuck = zip(*(_summarised(some) for _, some in groups or [(0, searches)]), strict=True)
    return pd.concat(tables, ignore_index=True), pd.concat(stuck).reindex(searches.index)


def _summarised(searches: pd.DataFrame) -> tuple[pd.DataFrame, pd.Series]:
    tasks: dict[tuple[str, int], _Task] = {}
    last = None
    for search in searches[list(_COLUMNS)].rename(columns={"count": "times"}).itertuples():
        task = tasks.setdefault((search.student, search.task), _Task())
        task.returns += bool(task.searches) and task is not last
        task.searches.append(search)
        last = task
    has_pages = set(searches.student[searches.pages > 0])
    coded = searches[searches.builds > 0]
    has_code = set(zip(coded.student, coded.assignment, strict=True))
    rows, stuck = [], []
    for task in tasks.values():
        first, every = task.searches[0], task.searches
        reads, codes = first.student in has_pages, (first.student, first.assignment) in has_code
        run = _worst_run(every)
        stuck += [search.Index for search in run]
        timed = [search.seconds for search in every if search.seconds == search.seconds]
        rows.append(
            (
                *(
                    first.student,
                    first.assignment,
                    first.task,
                    first.task_title,
                    first.time,
                    first.time_is_date,
                ),
                *(
                    sum(search.times for search in every),
                    sum(timed) if timed else None,
                    sum(search.pages for search in every),
                    task.returns,
                ),
                _outcome(every) if codes else "",
                _evidence(run, reads, codes),
                mode(search.subtask_title for search in run) if run else "",
                bool(run and run[-1] is every[-1])
                or (codes and not any(search.progressed for search in every) and len(every) > 1),
            )
        )
    return pd.DataFrame(rows, columns=_TASK_COLUMNS), pd.Series(searches.index.isin(stuck), searches.index)


def _worst_run(searches: list[Any]) -> list[Any]:
    """The searches in a row that led to nothing and hold the most rewordings, if those are enough."""
    runs: list[list[Any]] = [[]]
    for search in searches:
        # With no pages in the log, a pause after a search may well have been reading.
        paused = search.pages == 0 and not search.seconds < 4 * READ_SECONDS and search is not searches[-1]
        is_fruitful = (
            search.progressed
            or not search.longest_read < READ_SECONDS
            or (paused and not search.failed_builds)
        )
        if is_fruitful or (runs[-1] and search.clock - runs[-1][-1].clock > SITTING_GAP_SECONDS):
            runs.append([])
        if not is_fruitful:
            runs[-1].append(search)
    worst = max(runs, key=_rewordings)
    return worst if _rewordings(worst) >= FEWEST_REWORDINGS else []


def _rewordings(run: list[Any]) -> int:
    return sum(search.rewords for search in run[1:])


def _evidence(run: list[Any], reads: bool, codes: bool) -> str:
    """Only of what the log records."""
    if not run:
        return ""
    failed = sum(search.failed_builds for search in run)
    parts = (
        f"{_rewordings(run)} rewordings in a row",
        reads and f"no page read for {READ_SECONDS} seconds",
        codes and "no progress in the code" + (f" ({counted(failed, 'failed run')})" if failed else ""),
    )
    return ", ".join(part for part in parts if part)


def _outcome(searches: list[Any]) -> str:
    ran = [search for search in searches if search.builds]
    lines, failed = (
        sum(search.lines_added for search in searches if search.progressed),
        sum(search.failed_builds for search in ran),
    )
    if lines:
        return f"{counted(lines, 'new line')} that ran" + (
            f"; {counted(failed, 'run')} failed" if failed else ""
        )
    return f"{counted(failed, 'run')} failed, and no new code ran" if failed else "no new code"
