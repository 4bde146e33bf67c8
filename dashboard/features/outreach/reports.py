"""Reports and tables to take away."""

from collections.abc import Callable

import streamlit as st

from studytrail.engine.exporting.reports import Printer
from studytrail.engine.exporting.tables import EXPORTS
from studytrail.engine.viewing.course import CourseView

from ...server import downloads
from ...ui import markup


def _report(course: CourseView, label: str, name: str, page: Callable[[Printer], str]) -> None:
    downloads.offer(course, label, f"{name}.html", lambda files: page(files.printer).encode())


def student_downloads(course: CourseView, student: str) -> None:
    key = course.students.key[student]
    with st.container(horizontal=True):
        _report(course, "Report to print", f"report-{key}", lambda printer: printer.student_report(student))
        _report(course, "Handout for the student", f"handout-{key}", lambda printer: printer.handout(student))


def csv_button(course: CourseView, label: str, name: str) -> None:
    downloads.offer(course, label, f"{name}.csv", lambda files: files.csv(name))


def _workbook(course: CourseView, label: str, file: str, names: list[str]) -> None:
    downloads.offer(course, label, f"{file}.xlsx", lambda files: files.workbook(names))


def class_downloads(course: CourseView) -> None:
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
    downloads.offer(course, "Download the research export", "research.zip", lambda files: files.research())
