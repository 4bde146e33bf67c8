"""Restoring a backup without bringing back what has since been taken away for good."""

from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from ..people.register import build_register
from ..privacy.erased import Erased
from ..store import connection as stores
from ..store import courses, students
from ..store.connection import Connection
from ..store.decisions import Kind, decide, decided, subjects
from ..text.wording import counted, listed
from .erasure import erase, remove_searches


@dataclass(frozen=True)
class Restored:
    """`aside` is where the replaced store is kept. `lines` say how the new one differs from the backup."""

    aside: Path | None
    lines: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Removals:
    teachers: frozenset[str]
    erasures: frozenset[str]
    searches: pd.DataFrame
    whos: set[str]


def restore(store: Path, backup: Path) -> Restored:
    lines: list[str] = []

    def carry(connection: Connection, removals: dict[str, _Removals] | None) -> None:
        if removals is None:
            lines.append("No store could be read here, so erase again whatever was erased since the backup.")
            return
        for course in courses.every_course(connection):
            if course.key in removals:
                lines.extend(
                    f"{course.name}: {line}" for line in _repeat(connection, course, removals[course.key])
                )
            else:
                lines.append(f"{course.name}: the course is back, whole.")

    return Restored(stores.restore(store, backup, _removals_by_course, carry), lines)


def _removals_by_course(connection: Connection) -> dict[str, _Removals]:
    return {
        course.key: _Removals(
            subjects(connection, course.id, Kind.TEACHER),
            subjects(connection, course.id, Kind.ERASED),
            decided(connection, course.id, Kind.REMOVED_SEARCH),
            set(students.members(connection, course.id).who),
        )
        for course in courses.every_course(connection)
    }


def _repeat(connection: Connection, course: courses.CourseRecord, removals: _Removals) -> list[str]:
    lines = []
    if shut_out := sorted(subjects(connection, course.id, Kind.TEACHER) - removals.teachers):
        decide(connection, course.id, Kind.TEACHER, [("", email, None) for email in shut_out])
        lines.append(f"still not among its teachers: {listed(shut_out)}.")
    if _remove_searches_again(connection, course, removals.searches):
        lines.append("the searches that were removed stay out.")
    if erasures := sorted(removals.erasures - subjects(connection, course.id, Kind.ERASED)):
        register = build_register(students.evidence(connection, course.id))
        whos = Erased(erasures, course.key).returning(register, removals.whos)
        erase(connection, course, sorted(whos), erasures)
        count = register.members.student[register.members.who.isin(whos)].nunique()
        lines.append(f"{counted(count, 'student')} in the backup, erased since, left out.")
    return lines


def _remove_searches_again(
    connection: Connection, course: courses.CourseRecord, removed: pd.DataFrame
) -> bool:
    known = decided(connection, course.id, Kind.REMOVED_SEARCH)
    removed = removed[~(removed.who + removed.subject).isin(known.who + known.subject)]
    # Also for descriptions that the backup does not have yet, since a later upload may bring them.
    decide(
        connection,
        course.id,
        Kind.REMOVED_SEARCH,
        [(row.who, row.subject, "") for row in removed.itertuples()],
    )
    by_student = removed[["who", "subject"]].merge(students.members(connection, course.id)).groupby("student")
    found = [remove_searches(connection, course, student, set(own.subject)) for student, own in by_student]
    return any(found)
