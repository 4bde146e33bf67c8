"""A course's decisions in the order in which they were made, and those of them that stand."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

# Importing the kinds is what lets them be decoded.
from . import lists, marks, outreach, people, privacy, settings, tasks  # noqa: F401
from .base import Decision

Kind = TypeVar("Kind", bound=Decision, covariant=True)


@dataclass(frozen=True)
class Made(Generic[Kind]):
    """A decision as the store has it. Those of one `change` were made together, and are taken back together.

    `made_for` has the anchors that its student had then, and `anchors` those that they have had since.
    `students` is who that is now: nobody once their last upload is undone, and two after some splits.
    """

    number: int
    change: int
    decision: Kind
    made_at: dt.datetime
    made_by: str | None = None
    made_for: tuple[str, ...] = ()
    anchors: tuple[str, ...] = ()
    students: tuple[str, ...] = ()

    @property
    def is_about_a_student(self) -> bool:
        return bool(self.anchors or self.made_for)

    @property
    def student(self) -> str | None:
        return self.students[0] if self.students else None


def in_force(log: Iterable[Made[Kind]]) -> list[Made[Kind]]:
    """Those about the course, and once for each of their students those about someone who is in it."""
    found = []
    for made in log:
        if made.is_about_a_student:
            found += [replace(made, students=(student,)) for student in made.students]
        else:
            found.append(made)
    return found


def standing(log: Iterable[Made[Kind]]) -> list[Made[Kind]]:
    """The latest for each student and subject, of one kind."""
    latest = {(made.student, made.decision.subject): made for made in in_force(log)}
    return sorted(latest.values(), key=lambda made: made.number)


def students_of(decision: Decision, first: str | None, made_for: list[str]) -> tuple[str, ...]:
    """`first` is who a decision's anchors stand for now, and `made_for` who have the descriptions it was made for."""
    students = [first] if first else []
    if decision.is_shared_by_a_split:
        students += made_for
    return tuple(dict.fromkeys(students))
