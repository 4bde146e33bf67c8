"""What pages ask of the store that is more than one of its own queries."""

import pandas as pd

from ..analyses.tasks.arrangement import arrange
from ..analyses.tasks.summary import summarise_tasks
from ..analyses.tasks.tables import SEARCHES
from ..store import overlays, results
from ..store.connection import Connection


def arranged(
    connection: Connection, course: int, student: str, grain: str
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Worked out before names are hidden, since a correction knows a search by its words."""
    searches = results.load(connection, course, SEARCHES, student)
    searches = arrange(searches, overlays.task_corrections(connection, course), grain)
    tasks, stuck = summarise_tasks(searches)
    return searches.assign(stuck=stuck), tasks


def essay_rulings(connection: Connection, course: int) -> pd.DataFrame:
    rows = [(*essay, verdict) for essay, verdict in overlays.essay_rulings(connection, course).items()]
    return pd.DataFrame(rows, columns=["student", "test", "phase", "concept", "is_addressed"])


def own_marking(connection: Connection, course: int) -> pd.DataFrame:
    marking = overlays.marking(connection, course)
    columns = {
        "rule": pd.Series(marking.rules, dtype="str"),
        "maximum": pd.Series(marking.maxima, dtype=float),
    }
    return pd.DataFrame(columns).rename_axis("assessment")
