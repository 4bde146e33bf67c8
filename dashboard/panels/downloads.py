"""Reports and tables to take away. Each is made when its button is pressed."""

import io
from collections.abc import Callable

import pandas as pd
import streamlit as st

from studytrail.dashboard import markup
from studytrail.dashboard.reports.printing import Printer
from studytrail.dashboard.stored import StoredCourse
from studytrail.engine.exports import EXPORTS, export_table
from studytrail.engine.spreadsheets import write_csv, write_workbook
from studytrail.engine.store.connection import reading


def report_button(course: StoredCourse, label: str, file: str, page: Callable[[Printer], str]) -> None:
    def made() -> str:
        with reading(course.store) as connection:
            return page(Printer(connection, course.record, course.students.label))

    st.download_button(label, made, f"{file}.html", "text/html", on_click="ignore")


def student_downloads(course: StoredCourse, student: str) -> None:
    key = course.students.key[student]
    with st.container(horizontal=True):
        report_button(
            course, "Report to print", f"report-{key}", lambda printer: printer.student_report(student)
        )
        report_button(
            course, "Handout for the student", f"handout-{key}", lambda printer: printer.handout(student)
        )


def _table(course: StoredCourse, name: str) -> pd.DataFrame:
    with reading(course.store) as connection:
        return export_table(connection, course.record, name)


def csv_button(course: StoredCourse, label: str, name: str) -> None:
    def made() -> bytes:
        # The mark at the start makes Excel read the file as UTF-8.
        write_csv(_table(course, name), buffer := io.BytesIO())
        return b"\xef\xbb\xbf" + buffer.getvalue()

    st.download_button(label, made, f"{name}.csv", "text/csv", on_click="ignore")


def class_downloads(course: StoredCourse) -> None:
    st.subheader("Class report")
    markup.quiet(
        "Who needs help, gains, marks and sticking points, to print. A student's own report and handout "
        "are on their page."
    )
    report_button(course, "Download the class report", "class-report", Printer.class_report)
    st.subheader("Tables")
    markup.quiet("These name students, whatever the screen shows.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Table", EXPORTS, list(EXPORTS).index("support"), width=260)
        csv_button(course, "As CSV", name)
        _workbook_button(course, "As a workbook", name, [name])
        _workbook_button(course, "Every table in one workbook", "tables", list(EXPORTS))


def _workbook_button(course: StoredCourse, label: str, file: str, names: list[str]) -> None:
    def made() -> bytes:
        write_workbook(((name, _table(course, name)) for name in names), buffer := io.BytesIO())
        return buffer.getvalue()

    st.download_button(label, made, f"{file}.xlsx", on_click="ignore")
