import io
import re

import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from studytrail.engine.exporting.own_data import write_own_data
from studytrail.engine.exporting.reports import Printer
from studytrail.engine.exporting.research import write_research
from studytrail.engine.exporting.spreadsheets import write_workbook
from studytrail.engine.exporting.tables import EXPORTS, export_table
from studytrail.engine.store import courses
from studytrail.engine.store.connection import reading
from tests.builders import EXAMPLES, add
from tests.dashboard.driving import finish_analysis, press, text_of, visit


@pytest.fixture
def one_behind(course):
    add(course, 'student,name,email\na,"Lovelace, Ada",ada@example.org\nb,Bo Beech,\nc,Cy Cedar,\n')
    add(course, "student,assessment,score,max_score\na,Quiz,1,10\nb,Quiz,9,10\nc,Quiz,8,10\n")
    add(course, "resource,title,url\nr,<b>Notes</b>,https://example.org/r\n")
    course.analyze()
    return course


def test_a_message_follows_the_template_and_quotes_no_class_figure(one_behind):
    one_behind.correct.set_message("{first_name}: {reasons} {name.__class__} {other}\n{resources}")
    assert one_behind.table("messages").message.tolist() == [
        "Ada: marks average 10% {name.__class__} {other}\n- <b>Notes</b> https://example.org/r"
    ]


def test_a_handout_has_the_reading_and_nothing_of_the_flag_or_the_class(one_behind):
    with reading(one_behind.store) as connection:
        printer = Printer(connection, courses.require(connection, "Course"))
        handout, report, whole = printer.handout("a"), printer.student_report("a"), printer.class_report()
    assert "&lt;b&gt;Notes" in handout and not any(
        word in handout for word in ("help", "10%", "Beech", "median", "classmate")
    )
    assert "Needs help" in report and "Beech" not in report
    assert "1 of 3 students" in whole and "Lovelace" in whole


def test_after_a_contact_the_page_says_what_changed(one_behind):
    assert "no change since" in text_of(press(visit("student"), "Mark as contacted"))
    add(one_behind, "student,assessment,score,max_score\na,Test,10,10\nb,Test,9,10\nc,Test,8,10\n")
    assert "marks went from 10% to 55%; no longer on the list" in text_of(finish_analysis(visit()))


def test_text_in_a_workbook_is_never_a_formula():
    texts = ["=1+1", "{=1+1}", "+1", "http://example.org", "007"]
    write_workbook(
        [("sheet", pd.DataFrame({"text": texts, "number": [1, None, 2, 3, 4]}))], stream := io.BytesIO()
    )
    rows = (
        CalamineWorkbook.from_filelike(io.BytesIO(stream.getvalue()))
        .get_sheet_by_name("sheet", load_merged_cells=False)
        .to_python()
    )
    assert rows[1:] == [list(row) for row in zip(texts, [1, "", 2, 3, 4], strict=True)]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_one_kind_of_data_is_enough_for_every_report_and_export(course, path):
    course.import_files(path)
    students = course.table("students").student[:1]
    with course.analysed() as opened:
        printer = Printer(*opened)
        pages = [
            printer.class_report(),
            *map(printer.student_report, students),
            *map(printer.handout, students),
        ]
        write_workbook(((name, export_table(*opened, name)) for name in EXPORTS), io.BytesIO())
        write_research(*opened, io.BytesIO())
        for student in students:
            write_own_data(*opened, student, io.BytesIO())
    assert not any(re.search(r"\b(nan|None|NaT)\b", page) for page in pages)
