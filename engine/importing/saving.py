"""Importing. One plan serves the preview and the saving, so what is shown is what is stored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from ..editing.erasure import forget_quotations, quotable_searches
from ..errors import StudytrailError, UnusableFileError
from ..model.files import ParsedFile
from ..model.lookup import lookup
from ..model.options import ReadOptions
from ..people.register import Register, build_register
from ..privacy.erased import Erased
from ..privacy.free_text import with_text_rewritten
from ..privacy.removal import goes_with_removed
from ..readers.bundles import bundled
from ..readers.files.sources import Source
from ..readers.parsing import read
from ..store import courses, results, students, uploads
from ..store.connection import writing
from ..store.decisions import Kind, decide, require_teacher
from ..store.uploads import EarlierUpload
from ..text.wording import counted
from .context import ImportContext, context_in, context_of
from .receipts import FileReceipt, Receipt, about_students, file_receipt


@dataclass(frozen=True)
class Plan:
    """`additions` are by upload number; one that the course already uses replaces that upload."""

    additions: dict[int, ParsedFile]
    register: Register
    receipt: Receipt


def prepare(source: Source, options: ReadOptions, known: ImportContext) -> ParsedFile:
    """Read a file. One seen before is read with the answers given then, unless new ones are given now."""
    earlier = known.same_file(source.digest, options)
    return read(source, options.over(earlier.options.over(known.usual) if earlier else known.usual))


def prepare_all(
    sources: Sequence[Source],
    options: ReadOptions,
    known: ImportContext,
    progress: Callable[[str, float], None],
) -> tuple[list[ParsedFile], list[str]]:
    """The files read, and why others in their archives were passed over."""
    done: dict[Source, ParsedFile] = {}
    passed_over = []
    for at, source in enumerate(wanted := bundled(list(sources), options.phase)):
        progress(f"Reading {source.name}", at / (len(wanted) + 1))
        try:
            done[source] = prepare(source, options, known)
        except UnusableFileError as error:
            if not source.in_archive:
                raise
            passed_over.append(str(error))
    if not done:
        raise UnusableFileError(next((text for text in passed_over if "Takeout" in text), passed_over[0]))
    wider = known.with_resources_of(done.values())
    if wider.usual.course_urls != known.usual.course_urls:
        done |= {source: prepare(source, options, wider) for source, one in done.items() if one.is_history}
    return list(done.values()), passed_over


def plan(known: ImportContext, readings: Sequence[ParsedFile]) -> Plan:
    additions: dict[int, ParsedFile] = {}
    numbers: list[int | None] = []
    seen, free = known, max((earlier.upload for earlier in known.uploads), default=0) + 1
    for one in readings:
        earlier = seen.same_file(one.digest, one.options)
        numbers.append(
            None
            if earlier and earlier.options == one.options
            else earlier.upload
            if earlier
            else free + len(additions)
        )
        if (number := numbers[-1]) is not None:
            additions[number] = one
            seen = replace(seen, uploads=[EarlierUpload(number, one.digest, one.options), *seen.uploads])
    stored = known.evidence.people
    register = _register(known, additions)
    erased = Erased(known.erased, known.key)
    if whos := erased.returning(register, set(stored.who)):
        additions = {
            number: kept for number, one in additions.items() if (kept := _without_people(one, whos))
        }
        register = _register(known, additions)
    additions = {number: _without_removed(one, register, known) for number, one in additions.items()}
    if erased.has_spellings:
        # Removed searches are looked for again: one removed after the erasure is known without the name.
        unnamed = {number: _without_mentions(one, erased) for number, one in additions.items()}
        register = _register(known, unnamed)
        additions = {number: _without_removed(one, register, known) for number, one in unnamed.items()}

    files = []
    for one, number in zip(readings, numbers, strict=True):
        if number is None:
            files.append(FileReceipt(one.name, lines=["Already in the course, so nothing changes."]))
            continue
        if number not in additions:
            files.append(FileReceipt(one.name, lines=["Left out: it is about a student who was erased."]))
            continue
        files.append(file_receipt(additions[number], register, known.marking))
        if number < free:
            files[-1].lines.append("Read again with the new options, in place of the earlier upload.")
    zone = (
        additions[max(additions)].options if additions and max(additions) >= free - 1 else known.usual
    ).timezone
    lines = about_students(register, set(stored.who)) if additions else []
    return Plan(additions, register, Receipt(known.name, zone or "UTC", files, lines))


def save(
    store: Path,
    course_name: str,
    readings: Sequence[ParsedFile],
    *,
    simulated: bool = False,
    teacher: str | None = None,
) -> Receipt:
    """A `teacher` must be one of the course's, and is the first of a new one."""
    # A file that is read again, with narrower dates or fewer sites, must leave nothing of its first reading.
    known = context_of(store, course_name)
    replaces = any(_is_read_again(one, known) for one in readings)
    with writing(store, scrub=replaces, keep_replaced=True) as connection:
        course = courses.find(connection, course_name)
        if course is None:
            course = courses.create(connection, course_name, simulated=simulated)
            decide(connection, course.id, Kind.TEACHER, [("", teacher, "")] if teacher else [])
        require_teacher(connection, course.id, teacher)
        if course.simulated != simulated:
            raise StudytrailError("The simulated course takes no uploads. Choose another course name.")
        planned = plan(context_in(connection, course_name), readings)
        batch = uploads.next_batch(connection, course.id)
        searches = quotable_searches(connection, course.id) if replaces else None
        for number, one in planned.additions.items():
            uploads.remove(connection, course.id, number)
            uploads.add(connection, course.id, number, batch, one)
        if planned.additions:
            students.save_register(connection, course.id, planned.register)
        if searches is not None:
            forget_quotations(connection, course.id, searches)
            results.discard(connection, course.id)
        return planned.receipt


def _is_read_again(one: ParsedFile, known: ImportContext) -> bool:
    earlier = known.same_file(one.digest, one.options)
    return earlier is not None and earlier.options != one.options


def undo(store: Path, course_name: str, upload: int | None = None, teacher: str | None = None) -> list[str]:
    """Take out one upload, or all files of the latest import, and give their names. Nothing of them stays."""
    with writing(store, scrub=True, keep_replaced=True) as connection:
        course = courses.require(connection, course_name)
        require_teacher(connection, course.id, teacher)
        history = uploads.history(connection, course.id)
        chosen = history[history.batch == history.batch.max() if upload is None else history.upload == upload]
        if chosen.empty:
            which = "no uploads" if upload is None else f"no upload {upload}"
            raise StudytrailError(f'"{course.name}" has {which} to undo.')
        searches = quotable_searches(connection, course.id)
        for number in chosen.upload.tolist():
            uploads.remove(connection, course.id, number)
        forget_quotations(connection, course.id, searches)
        students.save_register(connection, course.id)
        results.discard(connection, course.id)
        return chosen.file.tolist()


def _without_removed(one: ParsedFile, register: Register, known: ImportContext) -> ParsedFile:
    if known.removed_searches.empty:
        return one
    student_of = register.members.set_index("who").student
    removed = set(
        zip(lookup(known.removed_searches.who, student_of), known.removed_searches.subject, strict=True)
    )
    tables, notes = [], list(one.notes)
    for table in one.tables:
        if table.kind == "activity":
            gone = goes_with_removed(
                table.rows, lookup(table.rows.who.astype("str"), student_of), known.key, removed
            )
            notes += [f"Left out: {counted(gone.sum(), 'row')} of searches that you removed."] * bool(
                gone.any()
            )
            table = replace(table, rows=table.rows[~gone])
        tables.append(table)
    return replace(one, tables=tables, notes=notes)


def _without_mentions(one: ParsedFile, erased: Erased) -> ParsedFile:
    """The same file with a stand-in for erased students' names, as the rows already stored have."""
    tables = [
        replace(
            table,
            rows=with_text_rewritten(table.rows, erased.rewritten, leave=("who",)),
            people=with_text_rewritten(table.people, erased.rewritten, leave=("who", "role")),
        )
        for table in one.tables
    ]
    return replace(one, name=erased.rewritten(one.name), tables=tables)


def _register(known: ImportContext, additions: dict[int, ParsedFile]) -> Register:
    added = [
        table.people.assign(upload=number)
        for number, one in additions.items()
        for table in one.tables
        if len(table.people)
    ]
    stored = known.evidence.people
    return build_register(
        replace(
            known.evidence,
            people=pd.concat([stored[~stored.upload.isin(additions)], *added], ignore_index=True),
        )
    )


def _without_people(one: ParsedFile, whos: set[str]) -> ParsedFile | None:
    """None for a file that is about nobody else."""
    named = {who for table in one.tables if len(table.people) for who in table.people.who}
    if not named & whos:
        return one
    tables = [
        replace(
            table,
            **{
                part: rows[~rows.who.isin(whos)]
                for part, rows in (("rows", table.rows), ("people", table.people))
            },
        )
        if len(table.people)
        else table
        for table in one.tables
    ]
    note = (
        f"Left out: the rows of {counted(len(named & whos), 'student')} who had been erased from this course."
    )
    return (
        replace(one, tables=[table for table in tables if len(table.rows)], notes=[*one.notes, note])
        if named - whos
        else None
    )
