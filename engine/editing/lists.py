"""Editing the concepts, resources, assignment dates and areas of interest."""

from dataclasses import replace

import pandas as pd

from ..errors import StudytrailError
from ..model.decisions.lists import LISTS, edit_between
from ..model.decisions.log import standing
from ..model.decisions.marks import EssayRuling
from ..model.formats import FORMATS
from ..model.options import ReadOptions
from ..readers.tables.drafts import Draft, describe_rejected
from ..readers.tables.tidy import tidy
from ..store import decisions, facts, gaze
from ..store.connection import Connection
from .changes import Changes

_LOADERS = {
    "concepts": facts.concepts,
    "resources": facts.resources,
    "assignments": facts.assignments,
    "areas": gaze.areas,
}


class ListChanges(Changes):
    def replace_list(self, kind: str, rows: pd.DataFrame, was: pd.DataFrame | None = None) -> None:
        """Make `rows`, in one of our formats, the course's list of that kind.

        Only what differs from the list as it stands is kept, and that lies over later uploads too.
        Where the list has changed since it was shown, `was` is the list as shown, and stands in for it.
        """
        if kind not in LISTS:
            raise StudytrailError(f'There is no list of "{kind}". Choose from: {", ".join(LISTS)}.')
        with self._course() as (connection, course):
            before = _LOADERS[kind](connection, course.id)
            columns = _editable(kind, before)
            if was is not None:
                before = _checked(kind, was, course.timezone).reindex(columns=columns)
            after = _checked(kind, rows, course.timezone).reindex(columns=columns)
            _refuse_new_repeats(kind, before, after)
            edit = edit_between(kind, before, after)
            if edit.is_empty:
                return
            rulings = _renamed_rulings(connection, course.id, before, after) if kind == "concepts" else []
            self._record(connection, course, [(edit, None), *rulings])


def _renamed_rulings(
    connection: Connection, course: int, before: pd.DataFrame, after: pd.DataFrame
) -> list[decisions.Entry]:
    """A new name in the row of one that is gone is the same concept, and what was ruled of it holds."""
    old = before.concept.tolist()
    new = after.concept.tolist()
    if len(old) != len(new):
        return []
    renamed = {was: now for was, now in zip(old, new, strict=True) if was not in new and now not in old}
    return [
        (replace(made.decision, concept=renamed[made.decision.concept]), made.student)
        for made in standing(decisions.load(connection, course, EssayRuling))
        if made.decision.concept in renamed
    ]


def _editable(kind: str, rows: pd.DataFrame) -> list[str]:
    names = {field.name for field in FORMATS[kind]}
    columns = [name for name in rows if name.removesuffix("_is_date") in names]
    return columns + [f"{name}_as_written" for name in columns if f"{name}_is_date" in columns]


def _as_text(column: pd.Series) -> pd.Series:
    """A table cannot tell a day from its midnight, and beside other times pandas would write it as a time."""
    text = column.astype("str")
    return text.str.removesuffix(" 00:00:00") if column.dtype.kind == "M" else text


def _checked(kind: str, rows: pd.DataFrame, zone: str) -> pd.DataFrame:
    """Cells are converted as a file's would be, but no row is left out in silence."""
    if rows.empty:
        return rows
    names = [field.name for field in FORMATS[kind]]
    cells = rows.reindex(columns=names).set_axis(range(1, len(rows) + 1)).apply(_as_text)
    label = f"The {LISTS[kind].label}"
    table = tidy(Draft(kind, label, cells, label), ReadOptions(course_zone=zone))
    if len(table.rejected):
        raise StudytrailError(f"{describe_rejected(table.rejected, 1)[0]} Nothing was saved.")
    return table.rows


def _refuse_new_repeats(kind: str, before: pd.DataFrame, after: pd.DataFrame) -> None:
    """An area may be made of several boxes, and a document may already have a listed resource's name."""
    if kind == "areas":
        return
    [column] = LISTS[kind].named_by
    had = before[column].value_counts()
    for name, count in after[column].value_counts().items():
        if count > had.get(name, 1):
            raise StudytrailError(f'The {LISTS[kind].label} have "{name}" twice. Nothing was saved.')
