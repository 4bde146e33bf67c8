"""The decisions that stand, in the shapes that analyses and pages take."""

from dataclasses import asdict, fields
from typing import TypeVar

import pandas as pd

from ..errors import StudytrailError
from ..model.corrections import EssayRulings, Marking, TaskCorrections
from ..model.decisions.base import Decision
from ..model.decisions.lists import ListEdit, laid_over
from ..model.decisions.log import Made, in_force, standing
from ..model.decisions.marks import AttemptRule, EssayRuling, Maximum, Pair, QuestionConcept
from ..model.decisions.outreach import Contact, MessageTemplate, ResourceChoice
from ..model.decisions.privacy import Access, Erasure, FirstErasures
from ..model.decisions.settings import CourseLanguage, Encoder, Picture, ScreenSize
from ..model.decisions.tasks import TaskGrouping, TaskTitle
from ..model.settings import Settings
from . import courses, decisions
from .connection import Connection

Kind = TypeVar("Kind", bound=Decision)


def latest(connection: Connection, course: int, kind: type[Kind]) -> Kind | None:
    """For a kind of which a course has one."""
    return next(reversed(_standing(connection, course, kind)), None)


def settings(connection: Connection, course: int) -> Settings:
    language = latest(connection, course, CourseLanguage)
    encoder = latest(connection, course, Encoder)
    return Settings(
        language=language.language if language else Settings.language,
        encoder=encoder.name if encoder else Settings.encoder,
        screen=latest(connection, course, ScreenSize),
    )


def marking(connection: Connection, course: int) -> Marking:
    return Marking(
        rules={one.assessment: one.rule for one in _standing(connection, course, AttemptRule) if one.rule},
        maxima={one.assessment: one.maximum for one in _standing(connection, course, Maximum) if one.maximum},
        pairs={one.test: list(one.halves) for one in _standing(connection, course, Pair)},
    )


def question_concepts(connection: Connection, course: int) -> dict[tuple[str, str], str]:
    return {one.subject: one.concept for one in _standing(connection, course, QuestionConcept)}


def essay_rulings(connection: Connection, course: int) -> EssayRulings:
    rulings = standing(decisions.load(connection, course, EssayRuling))
    return {(made.students[0], *made.decision.subject): made.decision.is_addressed for made in rulings}


def task_corrections(connection: Connection, course: int) -> TaskCorrections:
    return TaskCorrections(
        groupings=_by_student(decisions.load(connection, course, TaskGrouping)),
        titles=_by_student(decisions.load(connection, course, TaskTitle)),
        zone=courses.timezone_of(connection, course),
    )


def resource_choices(connection: Connection, course: int) -> pd.DataFrame:
    """student, resource, choice. A choice for the class has no student."""
    rows = _table(standing(decisions.load(connection, course, ResourceChoice)), ResourceChoice)
    return rows.dropna(subset="choice").astype("str")


def contacts(connection: Connection, course: int) -> pd.DataFrame:
    """student, day, note, the help list's figures for the student then, and the `change` that noted it."""
    log = in_force(decisions.load(connection, course, Contact))
    rows = _table(log, Contact).astype(
        {"note": "str", "active_days": float, "missed": float, "average": float}
    )
    rows = rows.assign(day=pd.to_datetime(rows.day), change=[made.change for made in log])
    return rows.sort_values("day", kind="stable")


def message_template(connection: Connection, course: int) -> str:
    chosen = latest(connection, course, MessageTemplate)
    return chosen.template if chosen else ""


def pictures(connection: Connection, course: int) -> dict[str, str]:
    """The picture chosen for a stimulus."""
    return {one.stimulus: one.picture for one in _standing(connection, course, Picture) if one.picture}


def with_edits(connection: Connection, course: int, list_name: str, uploaded: pd.DataFrame) -> pd.DataFrame:
    edits = [made.decision for made in decisions.load(connection, course, ListEdit)]
    return laid_over(list_name, uploaded, edits, courses.timezone_of(connection, course))


def erasures(connection: Connection, course: int) -> list[Made[Erasure | FirstErasures]]:
    return [*decisions.load(connection, course, Erasure), *decisions.load(connection, course, FirstErasures)]


def teachers(connection: Connection, course: int) -> frozenset[str]:
    return frozenset(one.email for one in _standing(connection, course, Access) if one.is_teacher)


def require_teacher(connection: Connection, course: int, teacher: str | None) -> None:
    """None is the store's owner, who may do anything."""
    if teacher is not None and teacher not in teachers(connection, course):
        raise StudytrailError("You are not one of this course's teachers.")


def _standing(connection: Connection, course: int, kind: type[Kind]) -> list[Kind]:
    return [made.decision for made in standing(decisions.load(connection, course, kind))]


def _by_student(log: list[Made[Kind]]) -> dict[str, list[Kind]]:
    found: dict[str, list[Kind]] = {}
    for made in in_force(log):
        found.setdefault(made.students[0], []).append(made.decision)
    return found


def _table(log: list[Made[Kind]], kind: type[Kind]) -> pd.DataFrame:
    rows = pd.DataFrame(
        [asdict(made.decision) for made in log], columns=[field.name for field in fields(kind)]
    )
    rows.insert(0, "student", pd.array([made.student for made in log], "str"))
    return rows
