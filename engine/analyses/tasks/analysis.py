"""Searches into trees, which is slow; then trees into tasks, which is all that a correction needs again.

gensim and numba are imported only when there are searches: each takes a second to load.
"""

from functools import partial

import pandas as pd
import pyarrow as pa

from ...model.corrections import TaskCorrections
from ...text.concepts import ConceptNetwork
from ..declaration import Analysis, Progress, Results, all_empty
from .exports import EXPORTS
from .tables import HABITS, NEEDS, SEARCHES, TASKS, TREES


def find_trees(
    search_activity: pd.DataFrame,
    clicked_resources: pd.DataFrame,
    network: ConceptNetwork,
    encoder: str,
    progress: Progress,
) -> Results:
    if search_activity.empty:
        return all_empty(TREE_ANALYSIS.tables)
    progress("Learning the course's words", 0.1)
    from .affinity import DEFAULT_MODEL, ENCODER_MODEL
    from .episodes import cohorts, gather_episodes
    from .evidence import gather_evidence
    from .hierarchy import grow_trees, joined

    model = ENCODER_MODEL if encoder else DEFAULT_MODEL
    parts = cohorts(search_activity)

    def report(cohort: int, share: float) -> None:
        progress("Finding tasks", 0.4 + 0.6 * (cohort + share) / len(parts))

    def grown(cohort: int) -> pd.DataFrame:
        episodes = gather_episodes(parts[cohort])
        evidence = gather_evidence(episodes, clicked_resources, network, encoder)
        return grow_trees(episodes, evidence, model, partial(report, cohort))

    return {TREES: TREES.select(joined(map(grown, range(len(parts)))))}


def find_tasks(trees: pd.DataFrame, task_corrections: TaskCorrections) -> Results:
    if trees.empty:
        return all_empty(ANALYSIS.tables)
    from ..planning.rubric import judge_searches
    from .arrangement import arrange
    from .class_map import join_across_students
    from .habit import search_habits
    from .needs import students_needs
    from .summary import summarise_tasks

    searches = arrange(trees, task_corrections)
    pa.default_memory_pool().release_unused()
    tasks, stuck = summarise_tasks(searches)
    searches = searches.assign(stuck=stuck, **judge_searches(searches), **join_across_students(searches))
    return {
        SEARCHES: SEARCHES.select(searches),
        TASKS: tasks,
        NEEDS: students_needs(searches),
        HABITS: search_habits(searches),
    }


TREE_ANALYSIS = Analysis(find_trees, (TREES,), effort=20)
ANALYSIS = Analysis(find_tasks, (SEARCHES, TASKS, NEEDS, HABITS), EXPORTS, effort=2)
