"""What an import tells the teacher."""

from dataclasses import dataclass, field

import pandas as pd

from studytrail.engine.clock import on_wall_clock
from studytrail.engine.readers.reading import Reading
from studytrail.engine.readers.tidy import Tidy
from studytrail.engine.wording import counted, day_in_words

_NOUNS = {
    "query": ("search", "searches"),
    "result": ("search result", None),
    "click": ("page opened from a search", "pages opened from searches"),
    "view": ("resource view", None),
    "snapshot": ("code snapshot", None),
    "roster": ("person", "people"),
    "resources": ("resource", None),
    "concepts": ("concept", None),
    "assignments": ("assignment", None),
    "gaze": ("gaze sample", None),
    "essays": ("essay", None),
    "ratings": ("planning rating", None),
}


@dataclass(frozen=True)
class FileReceipt:
    """`layout` is None for a file that the course already has."""

    name: str
    layout: str | None = None
    lines: list[str] = field(default_factory=list)
    rejected: pd.DataFrame = field(default_factory=pd.DataFrame)


@dataclass(frozen=True)
class Receipt:
    course: str
    timezone: str
    files: list[FileReceipt]
    lines: list[str]

    @property
    def changed(self) -> bool:
        return any(file.layout for file in self.files)


def file_receipt(reading: Reading) -> FileReceipt:
    lines = [_contents(table, reading.options.timezone or "UTC") for table in reading.tables]
    if any(table.used_zone for table in reading.tables):
        lines.append(f"Times with no zone are read as {reading.options.timezone}.")
    return FileReceipt(reading.name, reading.layout, lines + reading.notes, reading.rejected)


def _contents(table: Tidy, zone: str) -> str:
    rows = table.rows
    if table.kind == "activity":
        times = rows["count"].fillna(1) if "count" in rows else pd.Series(1, rows.index)
        totals = times.groupby(rows.action, observed=True).sum()
        what = ", ".join(counted(totals[name], *_NOUNS[name]) for name in _NOUNS if name in totals)
    elif table.kind == "scores":
        marks = (rows.status == "graded") & (rows["item"].isna() if "item" in rows else True)
        what = f"{counted(marks.sum() or (rows.status == 'graded').sum(), 'mark')} in "
        what += counted(rows.assessment.nunique(), "assessment")
    else:
        what = counted(len(rows), *_NOUNS[table.kind])
    if len(table.people) and table.kind != "roster":
        what += f", for {counted(table.people.who.nunique(), 'person', 'people')}"
    if "time" in rows and rows.time.notna().any():
        ends = rows.loc[[rows.time.idxmin(), rows.time.idxmax()]]
        first, last = map(day_in_words, on_wall_clock(ends.time, ends.time_is_date, zone))
        what += f", on {first}" if first == last else f", from {first} to {last}"
    return f"{what}."
