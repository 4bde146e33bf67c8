"""Edits to one of the teacher's lists. Only what was changed is kept, so a newer file still says the rest."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import pandas as pd

from ...text.wording import listed
from ..timezones import from_wall_clock
from .base import Decision

# The cells that name a row, then which of the rows with that name it is.
Key = tuple[Any, ...]
Cells = dict[str, Any]


class _Shape(NamedTuple):
    label: str
    named_by: tuple[str, ...]
    sorted_by: tuple[str, ...] = ()


LISTS = {
    "concepts": _Shape("concepts", ("concept",)),
    "resources": _Shape("resources", ("resource",)),
    "assignments": _Shape("assignment dates", ("assignment",), ("assignment",)),
    "areas": _Shape("areas of interest", ("stimulus", "aoi"), ("stimulus",)),
}
# Cells that mean something only together, so that a newer file cannot change one of them alone.
_TOGETHER = (
    ("start", "start_is_date", "start_as_written"),
    ("end", "end_is_date", "end_as_written"),
    ("x0", "y0", "x1", "y1"),
)


@dataclass(frozen=True)
class ListEdit(Decision):
    """Each of `rows` is a key, the row as it was saved, and the names of the cells that were changed.

    The whole row is there for when no upload has it. `order` is empty unless the rows were reordered.
    """

    kind = "list edit"
    affects = ("concepts", "resources", "activity", "areas", "ratings")
    verbatim = ("list_name",)

    list_name: str
    rows: tuple[tuple[Key, Cells, tuple[str, ...]], ...] = ()
    removed: tuple[Key, ...] = ()
    order: tuple[Key, ...] = ()

    @property
    def label(self) -> str:
        return LISTS[self.list_name].label

    @property
    def is_empty(self) -> bool:
        return not (self.rows or self.removed or self.order)

    def described(self) -> str:
        parts = []
        if self.rows:
            parts.append(f"set {listed(key[-2] for key, _, _ in self.rows)}")
        if self.removed:
            parts.append(f"removed {listed(key[-2] for key in self.removed)}")
        return f"In the {self.label}: {'; '.join(parts) or 'changed the order'}"


def edit_between(list_name: str, before: pd.DataFrame, after: pd.DataFrame) -> ListEdit:
    """The edit that makes `before` into `after`. Columns that `after` lacks are left as they are."""
    old = _by_key(list_name, before)
    new = _by_key(list_name, after)
    rows = []
    for key, cells in new.items():
        if changed := _changed(old.get(key), cells):
            rows.append((key, cells, changed))
    edit = ListEdit(list_name, tuple(rows), tuple(key for key in old if key not in new))
    order = _keys_in_order(list_name, new)
    if order == _keys_in_order(list_name, _edited(old, edit)):
        return edit
    return replace(edit, order=tuple(order))


def _changed(old: Cells | None, new: Cells) -> tuple[str, ...]:
    # What the teacher left blank in a new row, a file may fill.
    old = old or dict.fromkeys(new)
    differing = {name for name in new if name in old and new[name] != old[name]}
    for names in _TOGETHER:
        if differing.intersection(names):
            differing.update(names)
    return tuple(name for name in new if name in differing)


def laid_over(list_name: str, uploaded: pd.DataFrame, edits: Iterable[ListEdit], zone: str) -> pd.DataFrame:
    own = [edit for edit in edits if edit.list_name == list_name]
    if not own:
        return uploaded
    rows = _by_key(list_name, uploaded)
    for edit in own:
        rows = _edited(rows, edit)
    in_order = [_in_zone(rows[key], zone) for key in _keys_in_order(list_name, rows)]
    table = pd.DataFrame(in_order, columns=uploaded.columns)
    # A flag may be empty, which NumPy's booleans cannot say.
    return table.astype({name: kind for name, kind in uploaded.dtypes.items() if kind.kind != "b"})


def _in_zone(cells: Cells, zone: str) -> Cells:
    """A time that was typed without a zone follows the course's, as a file's does."""
    cells = dict(cells)
    for name in ("start", "end"):
        if written := cells.get(f"{name}_as_written"):
            [instant] = from_wall_clock(pd.Series([pd.Timestamp(written)]), zone)
            cells[name] = instant.isoformat(timespec="milliseconds")
    return cells


def _edited(rows: dict[Key, Cells], edit: ListEdit) -> dict[Key, Cells]:
    rows = {key: cells for key, cells in rows.items() if key not in edit.removed}
    for key, cells, changed in edit.rows:
        rows[key] = rows.get(key, cells) | {name: cells[name] for name in changed}
    return {key: rows[key] for key in edit.order if key in rows} | rows


def _keys_in_order(list_name: str, rows: dict[Key, Cells]) -> list[Key]:
    return sorted(rows, key=lambda key: [rows[key][name] for name in LISTS[list_name].sorted_by])


def _by_key(list_name: str, table: pd.DataFrame) -> dict[Key, Cells]:
    seen: Counter[Key] = Counter()
    rows = {}
    for cells in json.loads(table.to_json(orient="records", date_format="iso", double_precision=15)):
        name = tuple(cells[column] for column in LISTS[list_name].named_by)
        rows[*name, seen[name]] = cells
        seen[name] += 1
    return rows
