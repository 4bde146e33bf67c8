"""Making and taking back changes, with all that follows from them in the store."""

from collections.abc import Sequence

from ..model.decisions.base import Decision
from ..model.decisions.log import Made
from ..model.decisions.settings import TimeZone
from . import clocks, courses, decisions, overlays, students
from .connection import Connection


def decide(
    connection: Connection, course: int, entries: Sequence[decisions.Entry], teacher: str | None
) -> None:
    if decisions.record(connection, course, entries, teacher):
        _settle(connection, course, [decision for decision, _ in entries])


def withdraw(connection: Connection, course: int, log: Sequence[Made[Decision]]) -> None:
    decisions.delete(connection, course, log)
    _settle(connection, course, [made.decision for made in log])


def _settle(connection: Connection, course: int, changed: list[Decision]) -> None:
    affected = {name for decision in changed for name in decision.affects}
    if "class_list" in affected:
        students.save_register(connection, course)
    if "zone" in affected:
        chosen = overlays.latest(connection, course, TimeZone)
        clocks.set_zone(
            connection, course, chosen.zone if chosen else courses.first_timezone_of(connection, course)
        )
    if affected:
        courses.mark_changed(connection, course)
