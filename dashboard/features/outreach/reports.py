"""Reports and tables to take away."""

from collections.abc import Callable
from typing import IO

import pandas as pd
import streamlit as st

from studytrail.dashboard.server import downloads
from studytrail.dashboard.ui import markup
from studytrail.dashboard.ui.stored import StoredCourse
from studytrail.engine.exporting.reports import Printer
from studytrail.engine.exporting.research import write_research
from studytrail.engine.exporting.spreadsheets import write_csv, write_workbook
from studytrail.engine.exporting.tables import EXPORTS, export_table
from studytrail.engine.privacy.masking import Mask
from studytrail.engine.store import students
from studytrail.engine.store.connection import Connection
from studytrail.engine.store.courses import CourseRecord


def _report(course: StoredCourse, label: str, name: str, page: Callable[[Printer], str]) -> None:
    def write(connection: Connection, record: CourseRecord, stream: IO[bytes]) -> None:
        stream.write(page(Printer(connection, record, _mask(course, connection))).encode())

    downloads.offer(course, label, f"{name}.html", write)


def _mask(course: StoredCourse, connection: Connection) -> Mask | None:
    """Made with the file, because the class may have grown since the link was drawn."""
    if not course.hides_names:
        return None
    return Mask(students.members(connection, course.record.id), course.record.key)


def _hidden_by(mask: Mask | None, table: pd.DataFrame) -> pd.DataFrame:
    return mask.hide(table) if mask else table


def student_downloads(course: StoredCourse, student: str) -> None:
    key = course.students.key[student]
    with st.container(horizontal=True):
        _report(course, "Report to print", f"report-{key}", lambda printer: printer.student_report(student))
        _report(course, "Handout for the student", f"handout-{key}", lambda printer: printer.handout(student))


def csv_button(course: StoredCourse, label: str, name: str) -> None:
    def write(connection: Connection, record: CourseRecord, stream: IO[bytes]) -> None:
        # The mark at the start makes Excel read the file as UTF-8.
        stream.write(b"\xef\xbb\xbf")
        write_csv(_hidden_by(_mask(course, connection), export_table(connection, record, name)), stream)

    downloads.offer(course, label, f"{name}.csv", write)


def _workbook(course: StoredCourse, label: str, file: str, names: list[str]) -> None:
    def write(connection: Connection, record: CourseRecord, stream: IO[bytes]) -> None:
        mask = _mask(course, connection)
        tables = ((name, _hidden_by(mask, export_table(connection, record, name))) for name in names)
        write_workbook(tables, stream)

    downloads.offer(course, label, f"{file}.xlsx", write)


def class_downloads(course: StoredCourse) -> None:
    st.header("Class report")
    markup.quiet(
        "Who needs help, gains, marks and sticking points, to print. A student's own report and handout "
        "are on their page."
    )
    _report(course, "Download the class report", "class-report", Printer.class_report)
    st.header("Tables")
    if course.hides_names:
        markup.quiet("While names are hidden, these have codes in place of them.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Table", EXPORTS, list(EXPORTS).index("support"), width=260)
        csv_button(course, "As CSV", name)
        _workbook(course, "As a workbook", name, [name])
        _workbook(course, "Every table in one workbook", "tables", list(EXPORTS))
    st.header("For research")
    markup.quiet("Pseudonyms and numbers only, with noisy counts of the searches that many students made.")
    downloads.offer(course, "Download the research export", "research.zip", write_research)
