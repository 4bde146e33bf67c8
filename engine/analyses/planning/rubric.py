"""The rubric estimate: four questions about a log, each answered by a share that a teacher can count.

The questions are those that the planning paper put to its raters. The counting rules and the levels'
wording are Studytrail's own.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

FEWEST_SEARCHES = 5
FEWEST_CHANCES = 3
READ_SECONDS = 30
DETOUR_SECONDS = 600
# The mean of the shares at which each level is centred.
LEVEL_CENTRES = (0.48, 0.61, 0.74, 0.85, 0.95)


@dataclass(frozen=True)
class Part:
    question: str
    counts: str
    coaching: str


PARTS = {
    "building": Part(
        "Do searches build on each other?",
        "follow-up searches brought a new word",
        "After a search that fails, take a more exact word from the results before searching again.",
    ),
    "reading": Part(
        "Do the pages opened serve the goal?",
        f"subtasks had a page read for {READ_SECONDS} seconds or more",
        "Choose one promising result, and read it through before trying another.",
    ),
    "progress": Part(
        "Do searches lead to progress in the work?",
        "tasks were followed by new code that ran",
        "Try out each find in the code, and run it, before looking up the next thing.",
    ),
    "directness": Part(
        "Is the way there direct?",
        "searches were neither a third try nor a jump back to a task just left",
        "List the steps before searching, and finish one before starting the next.",
    ),
}

LEVELS = {
    1: ("Searches at random", "Repeats the same searches, reads little, and jumps between needs."),
    2: ("Reacts", "Searches when stuck, rewords often, and seldom uses what is found."),
    3: ("Partly plans", "Some searches build on earlier ones and lead somewhere; others go in circles."),
    4: ("Plans", "Mostly takes one need at a time, reads, and moves on, with few detours."),
    5: ("Plans and adapts", "Breaks the work into steps, sharpens each search, and uses what is found."),
}


def judge_searches(searches: pd.DataFrame) -> pd.DataFrame:
    """For each search and part: 1 if it went well, 0 if not, NaN if it does not bear on that part.

    A task's or subtask's verdict stands on its last search.
    """
    log = searches.log
    task = searches.groupby(["log", "task"]).ngroup()
    subtask = searches.groupby([task, searches.subtask]).ngroup()

    def anywhere(flags: pd.Series, within: pd.Series) -> pd.Series:
        return flags.groupby(within).transform("any")

    was_read = (searches.longest_read >= READ_SECONDS) | searches.progressed
    can_tell = anywhere(was_read, subtask) | ~anywhere(searches.longest_read.isna(), subtask)
    has_pages = anywhere(searches.pages > 0, searches.student)
    since_task = searches.clock.groupby(task).diff()
    jumped_back = (task != task.shift()) & (since_task <= DETOUR_SECONDS)
    third_try = searches.groupby(subtask).cumcount() >= 2
    has_code = anywhere(searches.builds > 0, log)
    ends_subtask = ~subtask.duplicated(keep="last")
    ends_task = ~task.duplicated(keep="last")
    return pd.DataFrame(
        {
            "building": (searches.new_terms > 0).where(task.duplicated()),
            "reading": anywhere(was_read, subtask).where(ends_subtask & can_tell & has_pages),
            "progress": anywhere(searches.progressed, task).where(ends_task & has_code),
            "directness": (~jumped_back & ~third_try).where(log.duplicated()),
        },
        dtype=float,
    )


def tally(judged: pd.DataFrame, by: pd.Series) -> pd.DataFrame:
    """Each part's `_met` and `_chances`, and the `rubric` score from 1 to 5."""
    groups = judged[list(PARTS)].groupby(by)
    met = groups.sum()
    chances = groups.count()
    shares = (met / chances).where(chances >= FEWEST_CHANCES)
    # Where no part has enough chances, as over several short logs, all chances are pooled.
    mean = shares.mean(axis=1).fillna(met.sum(axis=1) / chances.sum(axis=1))
    score = pd.Series(np.interp(mean, LEVEL_CENTRES, range(1, 6)), mean.index)
    # One question alone cannot put a student at either end.
    score = score.where(shares.count(axis=1) > 1, score.clip(2, 4)).fillna(3.0)
    # The 80% margin of that mean, from the number of chances, in levels.
    smoothed = (met + 1) / (chances + 2)
    variances = (smoothed * (1 - smoothed) / chances).where(shares.notna())
    error = np.sqrt(variances.sum(axis=1)) / shares.count(axis=1)
    margin = 1.28 * error * 4 / (LEVEL_CENTRES[-1] - LEVEL_CENTRES[0])
    return (
        met.add_suffix("_met")
        .join(chances.add_suffix("_chances"))
        .assign(rubric=score, rubric_margin=margin.fillna(2.0).clip(upper=2))
    )


def part_to_coach(tallied: pd.Series) -> str | None:
    """The part with the lowest share, unless all are as good as level 5 asks."""
    shares = {}
    for part in PARTS:
        chances = tallied[f"{part}_chances"]
        if chances >= FEWEST_CHANCES:
            shares[part] = tallied[f"{part}_met"] / chances
    weakest = min(shares, key=shares.__getitem__, default=None)
    return weakest if weakest and shares[weakest] < LEVEL_CENTRES[-1] else None


def as_level(score: np.ndarray | pd.Series | float) -> np.ndarray:
    return np.clip(np.floor(np.asarray(score, float) + 0.5), 1, 5)
