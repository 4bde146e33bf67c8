import pytest

from studytrail.engine.errors import StudytrailError
from tests.builders import add, marks_of, reading_of
from tests.engine.readers.test_private_files import zipped

MARKS = (
    "<tr><th>Email address<th>Quiz /10<tr><td><a href=x>ada@example.org</a><td>7<tr><td>bo@example.org<td>4"
)
MOODLE = (
    "<!DOCTYPE html><html><head><title>t</title><style>tr:hover td {{}}</style></head>\n"
    "<body><table border=1 cellspacing=0 cellpadding=3>{}</table></body></html>"
)
PROSE = "<p>A table keeps each kind of fact in a column of its own, and each thing in a row.</p>" * 5


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("grades.html", MOODLE.format(MARKS)),
        ("grades.xls", f"<table>{MARKS}</table>"),
        ("grades.htm", f"<html><h1>Term one</h1><table><tbody>{MARKS}</tbody></table>"),
        ("grades.html", f'<html><body id="page-grade-report-grader-index">{PROSE}<table>{MARKS}</table>'),
        ("all.zip", zipped({"Pre-test grades.html": MOODLE.format(MARKS)})),
    ],
    ids=["download", "xls", "bare", "saved page", "zip"],
)
def test_a_report_saved_as_html_is_its_table(course, name, content):
    add(course, content, name)
    assert marks_of(course) == {("ada@example.org", "Quiz"): 7, ("bo@example.org", "Quiz"): 4}
    assert course.table("resources").empty


def test_a_download_in_an_unknown_layout_is_no_resource():
    with pytest.raises(StudytrailError, match="not in a layout"):
        reading_of(MOODLE.format("<tr><th>Kuka<th>Mitä<tr><td>Ada<td>7"), "report.html")


@pytest.mark.parametrize(
    "body",
    [
        f"{PROSE}<table>{MARKS}</table>",
        "<table><tr><th>Name<th>Mass<tr><td>Helium<td>4<tr><td>Carbon<td>12</table>",
        f"<table><tr><td>Menu<td>{PROSE}</table>",
    ],
    ids=["an example", "only a table", "laid out by a table"],
)
def test_a_lesson_with_a_table_stays_a_resource(body):
    assert reading_of(f"<html><body>{body}", "lesson.html").layout == "a resource's words"
