"""The files that a page offers, each made from results that are up to date."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from pathlib import Path

import pandas as pd

from ..errors import StudytrailError
from ..privacy.masking import Mask
from ..store import courses, overlays, results, students
from ..store.connection import Connection, reading
from .own_data import write_own_data
from .reports import Printer
from .research import write_research
from .spreadsheets import write_csv, write_workbook
from .tables import export_table

# Makes Excel read a CSV file as UTF-8.
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


@dataclass(frozen=True)
class Files:
    connection: Connection
    course: courses.CourseRecord
    hides_names: bool

    @property
    def printer(self) -> Printer:
        return Printer(self.connection, self.course, self._mask)

    def csv(self, name: str) -> bytes:
        stream = BytesIO()
        write_csv(self._table(name), stream)
        return _BYTE_ORDER_MARK + stream.getvalue()

    def workbook(self, names: Sequence[str]) -> bytes:
        stream = BytesIO()
        write_workbook(((name, self._table(name)) for name in names), stream)
        return stream.getvalue()

    def research(self) -> bytes:
        stream = BytesIO()
        write_research(self.connection, self.course, stream)
        return stream.getvalue()

    def own_data(self, student: str) -> bytes:
        if self.hides_names:
            raise StudytrailError(
                "A student's own copy has their name, so it is not made while names are hidden."
            )
        stream = BytesIO()
        write_own_data(self.connection, self.course, student, stream)
        return stream.getvalue()

    def _table(self, name: str) -> pd.DataFrame:
        table = export_table(self.connection, self.course, name)
        return self._mask.hide(table) if self._mask else table

    @cached_property
    def _mask(self) -> Mask | None:
        """Made with the file, because the class may have grown since its link was drawn."""
        if not self.hides_names:
            return None
        return Mask(students.members(self.connection, self.course.id), self.course.key)


def current_file(
    store: Path, course_key: str, teacher: str | None, make: Callable[[Files], bytes], *, hides_names: bool
) -> bytes | courses.CourseRecord:
    """The file, or the course if it must be analysed first. One connection checks and writes, so nothing slips in."""
    with reading(store) as connection:
        course = next((one for one in courses.every_course(connection) if one.key == course_key), None)
        if course is None:
            raise StudytrailError("This course is no longer in the store.")
        overlays.require_teacher(connection, course.id, teacher)
        analysis = results.last_analysis(connection, course)
        if analysis and analysis.is_current:
            return make(Files(connection, course, hides_names))
    return course
