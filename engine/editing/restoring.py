"""Restoring a backup without bringing back what has since been taken away for good."""

from dataclasses import dataclass
from pathlib import Path

from ..model.decisions.log import Made, in_force
from ..model.decisions.privacy import Access, Erasure, FirstErasures, RemovedSearch
from ..people.register import build_register
from ..privacy.erased import Erased
from ..store import connection as stores
from ..store import courses, decisions, histories, overlays, results, settling, students
from ..store.connection import Connection
from ..text.wording import counted, listed
from .erasure import erase, remove_searches


@dataclass(frozen=True)
class Restored:
    """`aside` is where the replaced store is kept. `lines` say how the new one differs from the backup."""

    aside: Path | None
    lines: list[str]


@dataclass(frozen=True)
class _Removals:
    teachers: frozenset[str]
    erasures: list[Made[Erasure | FirstErasures]]
    searches: list[Made[RemovedSearch]]
    sites: dict[str, tuple[str, ...]]
    whos: set[str]


def restore(store: Path, backup: Path) -> Restored:
    lines: list[str] = []

    def carry(connection: Connection, removals: dict[str, _Removals] | None) -> None:
        if removals is None:
            lines.append("No store could be read here, so erase again whatever was erased since the backup.")
            return
        for course in courses.every_course(connection):
            if course.key in removals:
                done = _repeat(connection, course, removals[course.key])
            else:
                done = ["the course is back, whole."]
            lines.extend(f"{course.name}: {line}" for line in done)

    return Restored(stores.restore(store, backup, _removals_by_course, carry), lines)


def _removals_by_course(connection: Connection) -> dict[str, _Removals]:
    return {
        course.key: _Removals(
            overlays.teachers(connection, course.id),
            overlays.erasures(connection, course.id),
            decisions.load(connection, course.id, RemovedSearch),
            histories.choices(connection, course.id),
            set(students.members(connection, course.id).who),
        )
        for course in courses.every_course(connection)
    }


def _repeat(connection: Connection, course: courses.CourseRecord, removals: _Removals) -> list[str]:
    lines = []
    if shut_out := sorted(overlays.teachers(connection, course.id) - removals.teachers):
        settling.decide(connection, course.id, [(Access(email, False), None) for email in shut_out], None)
        lines.append(f"still not among its teachers: {listed(shut_out)}.")
    if _remove_searches_again(connection, course, removals.searches):
        lines.append("the searches that were removed stay out.")
    if pages := histories.repeat_choices(connection, course.id, removals.sites):
        results.discard(connection, course.id)
        lines.append(f"{counted(pages, 'page')} of sites that you did not keep, left with only a time.")
    if count := _erase_again(connection, course, removals):
        lines.append(f"{counted(count, 'student')} in the backup, erased since, left out.")
    return lines


def _remove_searches_again(
    connection: Connection, course: courses.CourseRecord, removed: list[Made[RemovedSearch]]
) -> bool:
    known = {(made.decision, made.made_for) for made in decisions.load(connection, course.id, RemovedSearch)}
    since = [made for made in removed if (made.decision, made.made_for) not in known]
    if not since:
        return False
    decisions.copy(connection, course.id, since)
    students.adopt_decisions(connection, course.id)
    digests: dict[str, set[str]] = {}
    for made in in_force(decisions.load(connection, course.id, RemovedSearch)):
        digests.setdefault(made.students[0], set()).add(made.decision.digest)
    found = [remove_searches(connection, course, student, own) for student, own in digests.items()]
    return any(found)


def _erase_again(connection: Connection, course: courses.CourseRecord, removals: _Removals) -> int:
    known = {made.decision for made in overlays.erasures(connection, course.id)}
    since = [made for made in removals.erasures if made.decision not in known]
    if not since:
        return 0
    erasures = [made.decision for made in since]
    register = build_register(students.evidence(connection, course.id))
    whos = Erased(erasures, course.key).returning(register, removals.whos)
    erase(connection, course, sorted(whos), erasures)
    decisions.copy(connection, course.id, since)
    return register.members.student[register.members.who.isin(whos)].nunique()
