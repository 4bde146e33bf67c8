"""Taking tables, reports and the student kit out."""

import io
from pathlib import Path
from typing import Annotated

import typer

from studytrail.engine.errors import StudytrailError
from studytrail.engine.location import store_path

from . import terminal
from .options import CourseName, Output, Store, open_course


def export(
    table: Annotated[
        str, typer.Argument(help="Such as students, scores, tasks or support; or all, for a workbook.")
    ],
    course: CourseName,
    output: Output = None,
    store: Store = None,
) -> None:
    """Write one of a course's tables as CSV, or as a workbook if --output ends in .xlsx."""
    from studytrail.engine.exporting.spreadsheets import write_csv, write_workbook
    from studytrail.engine.exporting.tables import EXPORTS

    is_workbook = output is not None and output.suffix.lower() == ".xlsx"
    if table == "all" and not is_workbook:
        raise StudytrailError("All tables go into a workbook: add --output NAME.xlsx.")
    with terminal.progress() as progress:
        tables = {
            name: open_course(course, store, progress).table(name)
            for name in (EXPORTS if table == "all" else [table])
        }
    with terminal.writing_to(output, store_path(store)) as stream:
        if is_workbook:
            write_workbook(tables.items(), stream)
        else:
            write_csv(tables[table], stream)


def report(
    course: CourseName,
    student: Annotated[
        str | None, typer.Argument(help="A student's id. Without one, the class report.")
    ] = None,
    handout: Annotated[bool, typer.Option("--handout", help="The page for the student to keep.")] = False,
    output: Output = None,
    store: Store = None,
) -> None:
    """Write a printable HTML page on a student or the class."""
    from studytrail.engine.exporting.reports import Printer

    if handout and student is None:
        raise StudytrailError("Name the student that the handout is for.")
    with terminal.progress() as progress, open_course(course, store, progress).analysed() as opened:
        printer = Printer(*opened)
        if student is None:
            page = printer.class_report()
        else:
            page = printer.handout(student) if handout else printer.student_report(student)
    with terminal.writing_to(output, store_path(store)) as stream:
        stream.write(page.encode())


def kit(
    output: Annotated[Path, typer.Option(help="The zip to write.")] = Path("studytrail-kit.zip"),
    store: Store = None,
) -> None:
    """Write the student kit: the browser extension, the code recorder, instructions and a notice."""
    from studytrail.engine.collectors.kit import student_kit

    with terminal.writing_to(output, store_path(store)) as stream:
        stream.write(student_kit())
    terminal.say(f"Wrote {output}.")


def export_student(
    student: Annotated[str, typer.Argument(help="The student's id.")],
    course: CourseName,
    output: Annotated[Path, typer.Option(help="The zip to write.")],
    store: Store = None,
) -> None:
    """Write all that is held on one student, for them to have."""
    from studytrail.engine.exporting.own_data import write_own_data

    with terminal.progress() as progress, open_course(course, store, progress).analysed() as opened:
        content = io.BytesIO()
        write_own_data(*opened, student, content)
    with terminal.writing_to(output, store_path(store)) as stream:
        stream.write(content.getbuffer())


def export_research(
    course: CourseName, output: Annotated[Path, typer.Option(help="The zip to write.")], store: Store = None
) -> None:
    """Write a course with pseudonyms and without anyone's text."""
    from studytrail.engine.exporting.research import write_research

    with (
        terminal.progress() as progress,
        open_course(course, store, progress).analysed() as opened,
        terminal.writing_to(output, store_path(store)) as stream,
    ):
        write_research(*opened, stream)
