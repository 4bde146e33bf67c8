"""What an import tells the teacher."""

from dataclasses import dataclass, field

import pandas as pd

from ..analyses.marks.counting import SCORE_TYPES, settle_marks
from ..model.corrections import Marking
from ..model.files import ParsedFile, ParsedTable
from ..model.lookup import lookup
from ..model.timezones import on_wall_clock
from ..people.register import Register
from ..people.suggestions import likely_matches
from ..text.wording import counted, day_in_words, listed, shortened

_MOST_ASSESSMENTS = 12
_NOUNS = {
    "query": ("search", "searches"),
    "result": ("search result", None),
    "click": ("page opened from a search", "pages opened from searches"),
    "view": ("visit", None),
    "snapshot": ("code snapshot", None),
    "roster": ("person", "people"),
    "resources": ("resource", None),
    "concepts": ("concept", None),
    "assignments": ("assignment", None),
    "gaze": ("gaze sample", None),
    "gaze_events": ("eye movement", None),
    "recordings": ("recording", None),
    "areas": ("area of interest", "areas of interest"),
    "pictures": ("picture", None),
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


def file_receipt(file: ParsedFile, register: Register, marking: Marking) -> FileReceipt:
    lines = []
    student_of = register.members.set_index("who").student
    for table in file.tables:
        if len(table.rows):
            lines.append(_contents(table, student_of, file.options.zone))
        if table.kind == "scores":
            rows = table.rows.assign(
                student=lookup(table.rows.who.astype("str"), student_of),
                upload=0,
                rule=file.options.attempt,
            )
            rows = rows[~rows.student.isin(register.students.student[register.students.staff])]
            lines += _marks(rows.reindex(columns=list(SCORE_TYPES)).astype(SCORE_TYPES), marking)
    if any(table.used_zone for table in file.tables):
        lines.append(f"Times with no zone are read as {file.options.zone}.")
    return FileReceipt(file.name, file.layout, lines + file.notes, file.rejected)


def about_students(register: Register, whos_before: set[str]) -> list[str]:
    everyone = register.students.set_index("student", drop=False)
    names = everyone.name.fillna(everyone.student)
    pupils = everyone[~everyone.staff]
    known = register.members.student[register.members.who.isin(whos_before)]
    is_off_the_roster = everyone.on_roster.any() & ~pupils.on_roster
    # In a course's first upload everyone is new, which is not worth saying.
    is_worth_naming = bool(whos_before) | is_off_the_roster
    is_new = ~pupils.student.isin(known) & is_worth_naming
    matches = likely_matches(register)
    groups = {
        "New to the course": names[is_new.index[is_new]],
        "Staff, left out of every figure": names[everyone.staff],
        "Perhaps staff, which you can confirm in Course settings": names[everyone.looks_like_staff],
        "Perhaps one person, which you can confirm in Course settings": [
            f"{register.describe(one)} and {register.describe(other)}"
            for one, other in zip(matches.student, matches.other, strict=True)
        ],
    }
    lines = [f"The course has {counted(len(pupils), 'student')}."]
    for heading, people in groups.items():
        if len(people):
            lines.append(f"{heading}: {listed(people, 4)}.")
    return lines


def _contents(table: ParsedTable, student_of: pd.Series, zone: str) -> str:
    rows = table.rows
    if table.kind == "activity":
        times = rows["count"].fillna(1) if "count" in rows else pd.Series(1, rows.index)
        totals = times.groupby(rows.action, observed=True).sum()
        what = ", ".join(counted(totals[name], *_NOUNS[name]) for name in _NOUNS if name in totals)
    elif table.kind == "scores":
        what = counted(rows.assessment.nunique(), "assessment")
    else:
        what = counted(len(rows), *_NOUNS[table.kind])
    if len(table.people) and table.kind != "roster":
        what += f", for {counted(student_of[table.people.who].nunique(), 'person', 'people')}"
    if "time" in rows and rows.time.notna().any():
        ends = rows.loc[[rows.time.idxmin(), rows.time.idxmax()]]
        first, last = map(day_in_words, on_wall_clock(ends.time, ends.time_is_date, zone))
        what += f", on {first}" if first == last else f", from {first} to {last}"
    return f"{what}."


def _marks(rows: pd.DataFrame, marking: Marking) -> list[str]:
    """A line for each assessment, with means that the teacher can hold against the platform's."""
    marks = settle_marks(rows, marking)
    lines = []
    for name in rows.assessment.unique()[:_MOST_ASSESSMENTS]:
        about = marks.assessments.loc[name]
        counting = marks.counted[marks.counted.assessment == name]
        attempts = marks.attempts[marks.attempts.assessment == name]
        scores = counting.score.dropna()
        statuses = counting.status.value_counts()
        parts = [counted(len(scores), "mark")]
        if len(scores):
            maximum = counting.max_score.max()
            parts.append(f"mean {scores.mean():.2f}" + ("" if pd.isna(maximum) else f" of {maximum:g}"))
        parts += [
            f"{statuses[status]} {word}"
            for status, word in (("excused", "excused"), ("ungraded", "not yet marked"))
            if status in statuses
        ]
        line = f"{shortened(name, 60)}: {', '.join(parts)}."
        if attempts.score.count() > len(scores):
            line += (
                f" The {about.rule} attempt counts; the mean of all {attempts.score.count()} attempts is "
                f"{attempts.score.mean():.2f}."
            )
        lines.append(line)
    more = len(marks.assessments) - len(lines)
    if more:
        lines.append(f"And {counted(more, 'more assessment')}.")
    return lines
