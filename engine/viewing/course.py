"""One state of a course: its results, its lists and its decisions, and the way to change it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import ClassVar, cast

import pandas as pd

from ..analyses.help.tables import STUDENTS
from ..editing.corrections import Corrections
from ..model.settings import Settings
from ..model.tables import Table
from ..model.timezones import on_wall_clock
from ..people.register import build_register
from ..privacy.masking import Mask, link_key
from ..store import (
    clocks,
    courses,
    facts,
    gaze,
    histories,
    history,
    logs,
    overlays,
    results,
    students,
    uploads,
)
from ..store.connection import exists, reading
from . import queries
from .cache import CachedCourse, Host, Loaded
from .people import People
from .revealing import Revealing

# Up to this size a class is read once and for all, since a query costs more than the rows of one student.
_SMALL_CLASS = 150
# In `stored_sites`, the site of pages that nobody can tick.
NEVER_KEPT = histories.NEVER_KEPT


def courses_in(store: Path, host: Host) -> list["CourseView"]:
    if not exists(store):
        return []
    with reading(store) as connection:
        return [
            CourseView(
                store,
                record,
                host,
                results.last_analysis(connection, record),
                overlays.teachers(connection, record.id),
            )
            for record in courses.every_course(connection)
        ]


@dataclass(frozen=True)
class CourseView(CachedCourse):
    analysis: results.Analysis | None
    teachers: frozenset[str]
    hides_names: ClassVar[bool] = False

    @property
    def correct(self) -> Corrections:
        return Corrections(self.store, self.record.name, self.host.on_change, self.visitor)

    @property
    def visitor(self) -> str | None:
        """Whose rights to check. Each teacher has a simulated course of their own."""
        return None if self.record.simulated else self.host.teacher()

    @cached_property
    def without_names(self) -> "CourseView":
        mask = Mask(self._read(students.members), self.record.key)
        record = replace(self.record, name=mask.hide(self.record.name))
        return _MaskedView(self.store, record, self.host, self.analysis, self.teachers, self, mask)

    def shown(self, text: str) -> str:
        """Text that did not come from this view, as its page may show it."""
        return text

    @cached_property
    def students(self) -> pd.DataFrame:
        """Those in the analysis, by id. `label` is unique, and `key` stands for a student in links."""
        details = self._read(students.students).drop(columns="has_left")
        people = self.table(STUDENTS).merge(details, on="student")
        label = people.name.fillna(people.student)
        people["label"] = label.mask(label.duplicated(keep=False), label + " (" + people.student + ")")
        keys = [link_key(self.record.key, student) for student in people.student]
        return _by_label(people.assign(key=pd.array(keys, "str")))

    def table(self, table: Table, student: str | None = None) -> pd.DataFrame:
        """A result of the last analysis."""
        if student is None:
            return self._read(results.load, table)
        return self._of_student(student, results.load, table)

    def activity(self, student: str) -> pd.DataFrame:
        """A student's rows, as far as the analysis looked, with `local` times."""
        rows = self._of_student(student, facts.activity)
        rows = rows.assign(local=self.local(rows))
        as_of = self.analysis and self.analysis.as_of
        return rows[rows.local < pd.Timestamp(as_of)] if as_of else rows

    def local(self, rows: pd.DataFrame, column: str = "time") -> pd.Series:
        return on_wall_clock(rows[column], rows[f"{column}_is_date"], self.record.timezone)

    def arranged(self, student: str, grain: str) -> tuple[pd.DataFrame, pd.DataFrame]:
        """A student's searches and tasks at any grain, with corrections that the analysis has not caught up with."""
        return self._read(queries.arranged, student, grain)

    def people(self) -> People:
        return self.kept(
            People, lambda: People(build_register(self._read(students.evidence)), self.uploads())
        )

    def settings(self) -> Settings:
        return self._read(overlays.settings)

    def concepts(self) -> pd.DataFrame:
        return self._read(facts.concepts)

    def resources(self) -> pd.DataFrame:
        return self._read(facts.resources)

    def assignments(self) -> pd.DataFrame:
        return self._read(facts.assignments)

    def areas(self) -> pd.DataFrame:
        return self._read(gaze.areas)

    def picture_names(self) -> list[str]:
        return self._read(gaze.picture_names)

    def picture(self, name: str) -> tuple[bytes, int, int]:
        return self._read(gaze.picture, name)

    def chosen_pictures(self) -> dict[str, str]:
        return self._read(overlays.pictures)

    def ratings(self) -> pd.DataFrame:
        return self._read(logs.ratings)

    def tree_scores(self) -> pd.DataFrame:
        return self._read(logs.tree_scores)

    def essay_rulings(self) -> pd.DataFrame:
        return self._read(queries.essay_rulings)

    def own_marking(self) -> pd.DataFrame:
        """The attempt `rule` and `maximum` that the teacher has set, by assessment."""
        return self._read(queries.own_marking)

    def contacts(self) -> pd.DataFrame:
        return self._read(overlays.contacts)

    def message_template(self) -> str:
        return self._read(overlays.message_template)

    def resource_choices(self) -> pd.DataFrame:
        return self._read(overlays.resource_choices)

    def changes(self) -> pd.DataFrame:
        return self._read(history.changes)

    def uploads(self) -> pd.DataFrame:
        return self._read(uploads.history)

    def uploads_in_own_zones(self) -> pd.DataFrame:
        return self._read(clocks.in_own_zones)

    def stored_sites(self) -> pd.DataFrame:
        return self._read(histories.stored_sites)

    def unchosen_sites(self) -> pd.DataFrame:
        return self._read(histories.unchosen_sites)

    def _of_student(
        self, student: str, query: Callable[..., pd.DataFrame], *arguments: object
    ) -> pd.DataFrame:
        if len(self.students) > _SMALL_CLASS:
            return self._read(query, *arguments, student)
        return self._from_whole_class(student, query, *arguments)


@dataclass(frozen=True)
class _MaskedView(CourseView):
    """The same course with names hidden. All that a view reads passes the mask here, so no panel can forget."""

    named: CourseView
    mask: Mask
    hides_names: ClassVar[bool] = True

    @property
    def correct(self) -> Corrections:
        return cast(Corrections, Revealing(self.named.correct, self.mask))

    @cached_property
    def without_names(self) -> CourseView:
        return self

    def shown(self, text: str) -> str:
        return self.mask.hide(text)

    @cached_property
    def students(self) -> pd.DataFrame:
        named = self.named.students.reset_index()
        people = self.mask.hide(named.drop(columns=["key", "label", "name", "email"]))
        return _by_label(people.assign(key=named.key, label=people.student, name=None, email=None))

    def _read(self, query: Callable[..., Loaded], *arguments: object) -> Loaded:
        def work() -> Loaded:
            return self.mask.hide(self.named._read(query, *self.mask.reveal(arguments)))

        return self.kept((query, arguments), work)

    def _of_student(
        self, student: str, query: Callable[..., pd.DataFrame], *arguments: object
    ) -> pd.DataFrame:
        def work() -> pd.DataFrame:
            return self.mask.hide(self.named._of_student(self.mask.reveal(student), query, *arguments))

        return self.kept((student, query, arguments), work).copy(deep=False)


def _by_label(people: pd.DataFrame) -> pd.DataFrame:
    return people.set_index("student").sort_values("label", key=lambda labels: labels.str.casefold())
