"""The list of analyses, and the only place that loads a course, analyses it and saves the results."""

import datetime as dt
from collections.abc import Iterable
from pathlib import Path

import pandas as pd
import pyarrow as pa

from ..model.course_data import COURSE_INPUTS
from ..model.tables import Table
from ..store import courses, results
from ..store.connection import reading, writing
from ..store.gaze import samples
from ..store.loading import load_course
from .declaration import Analysis, Progress, Value, arguments_of
from .essays import analysis as essays
from .gaze import analysis as gaze
from .help import analysis as helping
from .help.tables import REFERENCE_DAY
from .marks import analysis as marks
from .marks.counting import settle_marks
from .planning import analysis as planning
from .recommending import analysis as recommending
from .resources import analysis as resources
from .resources.library import openings, with_documents
from .running import Run, check_order, part_of
from .shared_values import concept_network, with_days
from .tasks import analysis as tasks
from .tasks.searchers import clicked_resources, searchers_activity

# An argument names a course input, `as_of`, or a value or table from higher in this list.
STEPS: tuple[Analysis | Value, ...] = (
    Value("network", concept_network),
    Value("materials", with_documents),
    Value("dated_activity", with_days),
    Value("opens", openings),
    Value("settled_marks", settle_marks),
    Value("search_activity", searchers_activity, narrows=True),
    Value("clicked_resources", clicked_resources, narrows=True),
    tasks.TREE_ANALYSIS,
    tasks.ANALYSIS,
    planning.ANALYSIS,
    gaze.ANALYSIS,
    gaze.AREA_ANALYSIS,
    marks.ANALYSIS,
    essays.ANALYSIS,
    resources.ANALYSIS,
    helping.ANALYSIS,
    recommending.ANALYSIS,
)
check_order(STEPS, [*COURSE_INPUTS, "as_of"])

ANALYSES = [step for step in STEPS if isinstance(step, Analysis)]
RESULT_TABLES = {table.name: table for analysis in ANALYSES for table in analysis.tables}


def tables_affected_by(inputs: Iterable[str]) -> list[Table]:
    """The result tables that may change when these course inputs do."""
    changed = set(inputs)
    unknown = changed.difference(COURSE_INPUTS)
    if unknown:
        raise ValueError(f"{sorted(unknown)} are not course inputs. Choose from: {', '.join(COURSE_INPUTS)}.")
    for step in STEPS:
        if changed.intersection(arguments_of(step.entry)):
            changed.update(step.gives)
    return [table for name, table in RESULT_TABLES.items() if name in changed]


def analyse(store: Path, course_name: str, as_of: dt.date | None, progress: Progress) -> results.Analysis:
    """The store is held only to load and to save, so pages stay open meanwhile."""
    progress("Loading the course", 0.0)
    pa.default_memory_pool().release_unused()
    with reading(store) as connection:
        course = courses.require(connection, course_name)
        data = load_course(connection, course)
        earlier_keys = results.cache_keys(connection, course)
    if as_of:
        data = data.before(as_of)

    def stored(table: Table) -> pd.DataFrame:
        with reading(store) as connection:
            return results.load(connection, course.id, table)

    def samples_of(part: pd.Series) -> pd.DataFrame:
        with reading(store) as connection:
            return samples(connection, course.id, part)

    run = Run(STEPS, data.inputs() | {"as_of": as_of, "samples_of": samples_of}, stored)
    run.work_out(earlier_keys, part_of(progress, start=0.05, size=0.9))
    reference_day = next(iter(run.table(REFERENCE_DAY).day.dt.date), None)
    analysis = results.Analysis(is_current=True, as_of=as_of, reference_day=reference_day)

    progress("Saving", 0.95)
    with writing(store) as connection:
        # What was removed meanwhile must not come back in the results, nor may two runs' results mix.
        is_same_data = courses.require(connection, course_name).revision == course.revision
        if is_same_data and results.cache_keys(connection, course) in (earlier_keys, run.keys):
            results.save(connection, course, analysis, run.fresh, run.keys)
            return analysis
    return analyse(store, course_name, as_of, progress)
