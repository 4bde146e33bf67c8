"""Every export by name: the course's own records, and those that the analyses declare."""

import pandas as pd

from ..analyses.declaration import arguments_of
from ..analyses.pipeline import ANALYSES, RESULT_TABLES
from ..model.tables import Export, Table
from ..store import results
from ..store.connection import Connection
from ..store.courses import CourseRecord
from .course_records import ACTIVITY, CONTACTS, RECORDS, SCORES, STUDENTS, TREE_SCORES
from .messages import MESSAGES

_OF_ANALYSES = [export for analysis in ANALYSES for export in analysis.exports]
EXPORTS = {
    export.name: export
    for export in (STUDENTS, ACTIVITY, SCORES, *_OF_ANALYSES, MESSAGES, CONTACTS, TREE_SCORES)
}


def needs_analysis(name: str) -> bool:
    return any(source in RESULT_TABLES for source in _sources(EXPORTS[name]))


def export_table(connection: Connection, course: CourseRecord, name: str) -> pd.DataFrame:
    export = EXPORTS[name]
    if isinstance(export.source, Table):
        return export.published(results.load(connection, course.id, export.source))
    arguments = {source: _read(connection, course, source) for source in _sources(export)}
    return export.published(export.source(**arguments))


def _sources(export: Export) -> list[str]:
    if isinstance(export.source, Table):
        return [export.source.name]
    return arguments_of(export.source)


def _read(connection: Connection, course: CourseRecord, source: str) -> object:
    if source in RESULT_TABLES:
        return results.load(connection, course.id, RESULT_TABLES[source])
    return RECORDS[source](connection, course)
