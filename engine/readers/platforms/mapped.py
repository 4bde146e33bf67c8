"""Any other table, read as the teacher has mapped its columns."""

import re
from dataclasses import dataclass, field

from ...errors import StudytrailError
from ...model.options import ColumnMap, ReadOptions
from ..tables.drafts import Draft
from ..tables.layouts import Layout, Sheet, plain
from ..tables.wide import assessment_name
from ..values.columns import constant

_WHO = ("student", "name", "email")


@dataclass(frozen=True)
class TableKind:
    """Something that a table can hold, in the teacher's words."""

    label: str
    kind: str
    required: tuple[str, ...]
    optional: tuple[str, ...]
    fixed: dict[str, str] = field(default_factory=dict)


TABLE_KINDS = {
    "marks": TableKind(
        "Marks", "scores", ("score",), (*_WHO, "assessment", "max_score", "time", "item", "phase")
    ),
    "views": TableKind(
        "Visits to resources",
        "activity",
        ("time",),
        (*_WHO, "resource", "url", "seconds", "count", "assignment"),
        {"action": "view"},
    ),
    "searches": TableKind(
        "Searches", "activity", ("time", "text"), (*_WHO, "assignment"), {"action": "query"}
    ),
    "activity": TableKind(
        "Searches and clicks",
        "activity",
        ("time", "action"),
        (*_WHO, "text", "url", "title", "seconds", "assignment"),
    ),
    "code": TableKind(
        "Code snapshots",
        "activity",
        ("time", "text"),
        (*_WHO, "status", "title", "assignment"),
        {"action": "snapshot"},
    ),
    "roster": TableKind("A class list", "roster", (), (*_WHO, "section", "role", "left")),
    "essays": TableKind("Essays", "essays", ("phase", "text"), (*_WHO, "test", "time")),
    "gaze": TableKind(
        "Gaze samples", "gaze", ("time_ms", "x", "y"), (*_WHO, "recording", "pupil", "stimulus")
    ),
    "resources": TableKind(
        "A resource list", "resources", ("resource",), ("title", "url", "format", "concepts", "text")
    ),
    "concepts": TableKind("A concept list", "concepts", ("concept",), ("group", "synonyms")),
}


def checked_map(holds: str, headings: dict[str, str]) -> ColumnMap:
    if holds not in TABLE_KINDS:
        raise StudytrailError(f'A table cannot be read as "{holds}". Choose from: {", ".join(TABLE_KINDS)}.')
    table_kind = TABLE_KINDS[holds]
    allowed = (*table_kind.required, *table_kind.optional)
    if unknown := [name for name in headings if name not in allowed]:
        raise StudytrailError(
            f'A table of {holds} has no column "{unknown[0]}". Choose from: {", ".join(allowed)}.'
        )
    required = table_kind.required
    if not required and not headings:
        required = allowed[:1]
    if lacking := [name for name in required if name not in headings]:
        raise StudytrailError(f"Say which column holds {lacking[0]}.")
    if len({plain(heading) for heading in headings.values()}) < len(headings):
        raise StudytrailError("One column is given for two things. Choose each column once.")
    return ColumnMap(holds, tuple(sorted(headings.items())))


def mapped_layout(column_map: ColumnMap) -> Layout:
    table_kind = TABLE_KINDS[column_map.holds]

    def translate(sheet: Sheet, options: ReadOptions) -> list[Draft]:
        by_file = dict.fromkeys(
            {"scores": ["assessment"], "gaze": ["recording"]}.get(table_kind.kind, []),
            assessment_name(sheet, options),
        )
        fixed = {
            name: constant(text, sheet.cells.index)
            for name, text in (by_file | table_kind.fixed).items()
            if name not in sheet.found
        }
        return [sheet.draft(table_kind.kind, sheet.known().assign(**fixed))]

    columns = {name: re.escape(plain(heading)) for name, heading in column_map.headings}
    return Layout(
        f"{table_kind.label.lower()}, by your choice of columns", columns, tuple(columns), translate
    )
