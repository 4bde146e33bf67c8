"""What pages read from the store, cached until the store's file changes."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, TypeVar, cast

import pandas as pd
import streamlit as st

from studytrail.dashboard.ui import visitor
from studytrail.engine.analyses.pipeline import RESULT_TABLES
from studytrail.engine.editing.corrections import Corrections
from studytrail.engine.errors import StudytrailError
from studytrail.engine.model.tables import Table
from studytrail.engine.model.timezones import on_wall_clock
from studytrail.engine.privacy.masking import Mask, link_key
from studytrail.engine.store import courses, facts, overlays, results, students
from studytrail.engine.store.connection import Connection, exists, is_busy, reading
from studytrail.engine.store.courses import CourseRecord

Loaded = TypeVar("Loaded")

_MOST_KEPT, _SMALL_CLASS = 200, 150
_WAITING = "Waiting for the store, which an import or an analysis is using…"


@dataclass(frozen=True)
class StoredCourse:
    """One state of a course. Its tables are shared between visitors, so nobody changes them."""

    store: Path
    record: CourseRecord
    analysis: results.Analysis | None
    teachers: frozenset[str]
    hides_names: ClassVar[bool] = False
    _kept: dict[object, Any] = field(default_factory=dict, repr=False)

    def kept(self, key: object, work: Callable[[], Loaded]) -> Loaded:
        if key not in self._kept:
            if len(self._kept) > _MOST_KEPT:
                self._kept.clear()
            value = self._kept[key] = work()
            return value
        return self._kept[key]

    def read(self, query: Callable[..., Loaded], *arguments: object) -> Loaded:
        """`query(connection, course id, *arguments)`, from one of the store's modules."""

        def work() -> Loaded:
            with (
                st.spinner(_WAITING) if is_busy(self.store) else nullcontext(),
                reading(self.store) as connection,
            ):
                return query(connection, self.record.id, *arguments)

        return self.kept((query, arguments), work)

    def table(self, table: Table | str, student: str | None = None) -> pd.DataFrame:
        if isinstance(table, str):
            table = RESULT_TABLES[table]
        if student is None:
            return self.read(results.load, table)
        return self.of_student(student, results.load, table)

    def of_student(
        self, student: str, query: Callable[..., pd.DataFrame], *arguments: object
    ) -> pd.DataFrame:
        """A small class is read once and for all, since a query costs more than the rows of one student."""
        if len(self.students) > _SMALL_CLASS:
            return self.read(query, *arguments, student)
        rows = self.read(query, *arguments)
        places = self.kept((query, arguments, "places"), lambda: rows.groupby("student").indices)
        return rows.iloc[places.get(student, [])].reset_index(drop=True)

    @property
    def correct(self) -> Corrections:
        return Corrections(self.store, self.record.name, on_change=forget, teacher=self.visitor)

    @property
    def visitor(self) -> str | None:
        """Whose rights to check. The simulated course is open to all."""
        return None if self.record.simulated else visitor.teacher()

    @cached_property
    def without_names(self) -> "StoredCourse":
        mask = Mask(self.read(students.members), self.record.key)
        record = replace(self.record, name=mask.hide(self.record.name))
        return _MaskedCourse(self.store, record, self.analysis, self.teachers, named=self, mask=mask)

    def shown(self, text: str) -> str:
        """Text that did not come through `read`, as this page may show it."""
        return text

    def local(self, rows: pd.DataFrame, column: str = "time") -> pd.Series:
        return on_wall_clock(rows[column], rows[f"{column}_is_date"], self.record.timezone)

    def activity(self, student: str) -> pd.DataFrame:
        """A student's rows, as far as the analysis looked, with `local` times."""
        rows = self.of_student(student, facts.activity)
        rows = rows.assign(local=self.local(rows))
        as_of = self.analysis and self.analysis.as_of
        return rows[rows.local < pd.Timestamp(as_of)] if as_of else rows

    @cached_property
    def students(self) -> pd.DataFrame:
        """Those in the analysis, by id. `label` is unique, and `key` stands for a student in links."""
        people = self.table("students").merge(
            self.read(students.students).drop(columns="has_left"), on="student"
        )
        label = people.name.fillna(people.student)
        people["label"] = label.mask(label.duplicated(keep=False), label + " (" + people.student + ")")
        keys = [link_key(self.record.key, student) for student in people.student]
        return _by_label(people.assign(key=pd.array(keys, "str")))


@dataclass(frozen=True, kw_only=True)
class _MaskedCourse(StoredCourse):
    """The same course with names hidden. All that a page reads passes the mask here, so no panel can forget."""

    hides_names: ClassVar[bool] = True
    named: StoredCourse
    mask: Mask

    def read(self, query: Callable[..., Loaded], *arguments: object) -> Loaded:
        return self.kept(
            (query, arguments), lambda: self.mask.hide(self.named.read(query, *self.mask.reveal(arguments)))
        )

    def of_student(
        self, student: str, query: Callable[..., pd.DataFrame], *arguments: object
    ) -> pd.DataFrame:
        def work() -> pd.DataFrame:
            return self.mask.hide(self.named.of_student(self.mask.reveal(student), query, *arguments))

        return self.kept((student, query, arguments), work).copy(deep=False)

    @property
    def correct(self) -> Corrections:
        return cast(Corrections, _Revealing(self.named.correct, self.mask))

    @cached_property
    def without_names(self) -> StoredCourse:
        return self

    def shown(self, text: str) -> str:
        return self.mask.hide(text)

    @cached_property
    def students(self) -> pd.DataFrame:
        named = self.named.students.reset_index()
        people = self.mask.hide(named.drop(columns=["key", "label", "name", "email"]))
        return _by_label(people.assign(key=named.key, label=people.student, name=None, email=None))


@dataclass(frozen=True)
class _Revealing:
    """Corrections that take codes and stand-ins, and save what they stand for."""

    corrections: Corrections
    mask: Mask

    def __getattr__(self, name: str) -> Callable[..., object]:
        method = getattr(self.corrections, name)

        def call(*arguments: object, **options: object) -> object:
            revealed = {option: self.mask.reveal(value) for option, value in options.items()}
            try:
                return self.mask.hide(method(*self.mask.reveal(arguments), **revealed))
            except StudytrailError as error:
                error.args = self.mask.hide(error.args)
                raise

        return call


def _by_label(people: pd.DataFrame) -> pd.DataFrame:
    return people.set_index("student").sort_values("label", key=lambda labels: labels.str.casefold())


def courses_in(store: Path) -> list[StoredCourse]:
    if not exists(store):
        return []
    state = store.stat()
    return _courses_in(store, (state.st_mtime_ns, state.st_size, state.st_ino))


def forget() -> None:
    """After a write of our own. Some file systems keep times too coarsely to show it."""
    _courses_in.clear()


@st.cache_resource(max_entries=16, show_spinner=_WAITING)
def _courses_in(store: Path, state: tuple[int, ...]) -> list[StoredCourse]:
    with reading(store) as connection:
        return [_stored(store, connection, record) for record in courses.every_course(connection)]


def _stored(store: Path, connection: Connection, record: CourseRecord) -> StoredCourse:
    return StoredCourse(
        store,
        record,
        results.last_analysis(connection, record),
        overlays.teachers(connection, record.id),
    )
