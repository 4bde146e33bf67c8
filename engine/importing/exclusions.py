"""What must stay out of every upload: erased students, their names in others' text, and removed searches."""

from dataclasses import replace

from ..model.decisions.log import students_of
from ..model.files import ParsedFile, ParsedTable
from ..model.lookup import lookup
from ..people.register import Register
from ..privacy.erased import Erased
from ..privacy.free_text import with_text_rewritten
from ..privacy.removal import goes_with_removed
from ..text.wording import counted
from .context import ImportContext


def without_people(file: ParsedFile, whos: set[str]) -> ParsedFile | None:
    """None for a file that is about nobody else."""
    named = {who for table in file.tables if len(table.people) for who in table.people.who}
    if not named & whos:
        return file
    if named <= whos:
        return None
    tables = [_without_rows_of(table, whos) for table in file.tables]
    note = (
        f"Left out: the rows of {counted(len(named & whos), 'student')} who had been erased from this course."
    )
    return replace(file, tables=[table for table in tables if len(table.rows)], notes=[*file.notes, note])


def _without_rows_of(table: ParsedTable, whos: set[str]) -> ParsedTable:
    if table.people.empty:
        return table
    return replace(
        table, rows=table.rows[~table.rows.who.isin(whos)], people=table.people[~table.people.who.isin(whos)]
    )


def without_mentions(file: ParsedFile, erased: Erased) -> ParsedFile:
    """With a stand-in for erased students' names, as the rows already stored have."""
    tables = [
        replace(
            table,
            rows=with_text_rewritten(table.rows, erased.rewritten, leave=("who",)),
            people=with_text_rewritten(table.people, erased.rewritten, leave=("who", "role")),
        )
        for table in file.tables
    ]
    return replace(file, name=erased.rewritten(file.name), tables=tables)


def without_removed_searches(file: ParsedFile, register: Register, context: ImportContext) -> ParsedFile:
    anchoring = register.anchoring
    removed = {
        (student, made.decision.digest)
        for made in context.removed_searches
        for student in students_of(
            made.decision, anchoring.student(made.anchors), anchoring.students(made.made_for)
        )
    }
    if not removed:
        return file
    student_of = register.members.set_index("who").student
    tables = []
    notes = list(file.notes)
    for table in file.tables:
        if table.kind == "activity":
            students = lookup(table.rows.who.astype("str"), student_of)
            gone = goes_with_removed(table.rows, students, context.key, removed)
            if gone.any():
                notes.append(f"Left out: {counted(gone.sum(), 'row')} of searches that you removed.")
                table = replace(table, rows=table.rows[~gone])
        tables.append(table)
    return replace(file, tables=tables, notes=notes)
