"""Importing: read files against what a course already has, then save them in one transaction."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from studytrail.engine.clock import computer_zone
from studytrail.engine.errors import StudytrailError
from studytrail.engine.people.register import Register, build_register
from studytrail.engine.readers.options import ReadOptions
from studytrail.engine.readers.reading import Reading, read
from studytrail.engine.readers.sources import Source
from studytrail.engine.receipts import FileReceipt, Receipt, file_receipt
from studytrail.engine.store import courses, students, uploads
from studytrail.engine.store.connection import Connection, exists, reading, writing
from studytrail.engine.store.uploads import Earlier
from studytrail.engine.wording import counted, listed


@dataclass(frozen=True)
class Known:
    """What a course already has that bears on reading another file."""

    timezone: str
    uploads: list[Earlier]

    def same_file(self, digest: str, options: ReadOptions) -> Earlier | None:
        """The same bytes are another file only when they are said to be another student's."""
        return next(
            (
                earlier
                for earlier in self.uploads
                if earlier.digest == digest
                and (options.student is None or earlier.options.student in (None, options.student))
            ),
            None,
        )


def known_of(store: Path, course_name: str) -> Known:
    courses.tidy_name(course_name)
    if exists(store):
        with reading(store) as connection:
            if course := courses.find(connection, course_name):
                return Known(course.timezone, uploads.earlier_uploads(connection, course.id))
    return Known(computer_zone(), [])


def prepare(source: Source, options: ReadOptions, known: Known) -> Reading:
    """Read a file. One seen before is read with the answers given then, unless new ones are given now."""
    earlier = known.same_file(source.digest, options)
    return read(source, options.over(earlier.options if earlier else ReadOptions(timezone=known.timezone)))


def save(store: Path, course_name: str, readings: Sequence[Reading], *, simulated: bool = False) -> Receipt:
    with writing(store) as connection:
        course = courses.find(connection, course_name) or courses.create(
            connection, course_name, simulated=simulated
        )
        if course.simulated != simulated:
            raise StudytrailError("The simulated course takes no uploads. Choose another course name.")
        before = set(students.people(connection, course.id).who)
        batch = uploads.next_number(connection, course.id)
        files = [_add(connection, course, batch, one) for one in readings]
        lines = []
        if any(file.layout for file in files):
            lines = _about_students(_refresh(connection, course.id), before)
        return Receipt(course.name, courses.require(connection, course.name).timezone, files, lines)


def undo(store: Path, course_name: str, upload: int | None = None) -> list[str]:
    """Take out one upload, or all files of the latest import, and give their names."""
    with writing(store) as connection:
        course = courses.require(connection, course_name)
        history = uploads.history(connection, course.id)
        chosen = history[history.batch == history.batch.max() if upload is None else history.upload == upload]
        if chosen.empty:
            which = "no uploads" if upload is None else f"no upload {upload}"
            raise StudytrailError(f'"{course.name}" has {which} to undo.')
        for number in chosen.upload.tolist():
            uploads.remove(connection, course.id, number)
        _refresh(connection, course.id)
        return chosen.file.tolist()


def _add(connection: Connection, course: courses.CourseRecord, batch: int, one: Reading) -> FileReceipt:
    known = Known(course.timezone, uploads.earlier_uploads(connection, course.id))
    earlier = known.same_file(one.digest, one.options)
    if earlier and earlier.options == one.options:
        return FileReceipt(one.name, lines=["Already in the course, so nothing changed."])
    if earlier:
        uploads.remove(connection, course.id, earlier.upload)
    number = earlier.upload if earlier else uploads.next_number(connection, course.id)
    uploads.add(connection, course.id, number, batch, one)
    receipt = file_receipt(one)
    if earlier:
        receipt.lines.append("Read again with the new options, in place of the earlier upload.")
    return receipt


def _refresh(connection: Connection, course: int) -> Register:
    register = build_register(students.people(connection, course))
    students.save_register(connection, course, register)
    courses.mark_changed(connection, course)
    return register


def _about_students(register: Register, whos_before: set[str]) -> list[str]:
    everyone = register.students
    pupils = everyone[~everyone.staff]
    lines = [f"The course has {counted(len(pupils), 'student')}."]
    known = register.members.student[register.members.who.isin(whos_before)]
    unexpected = ~pupils.student.isin(known) & (
        bool(whos_before) | (everyone.on_roster.any() & ~pupils.on_roster)
    )
    if unexpected.any():
        lines.append(f"New to the course: {_names(pupils[unexpected])}.")
    if everyone.staff.any():
        lines.append(f"Staff, left out of every figure: {_names(everyone[everyone.staff])}.")
    return lines


def _names(people: pd.DataFrame) -> str:
    return listed(people.name.fillna(people.student), 10)
