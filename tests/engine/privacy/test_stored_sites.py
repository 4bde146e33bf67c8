"""Choosing the sites of histories that are already stored."""

import pytest
from typer.testing import CliRunner

from studytrail.dashboard.cli import app
from studytrail.engine.errors import StudytrailError
from studytrail.engine.store.connection import writing
from tests.builders import add
from tests.engine.readers.test_sites import PAGE, history

PAGES = ["https://sea.example/a", "https://hush.example/a", "https://hush.example/b", PAGE]


def with_unchosen_sites(course):
    """A history that holds every opened page and a visit to mail, with no site chosen."""
    visit = "https://vle.college.example/a,Cells,2026-03-02 20:00:00\n"
    mail = "https://vle.college.example/b,Cells,2026-03-02 21:00:00\n"
    options = {"sites": ["college.example"], "keep_sites": ["sea.example", "hush.example"]}
    add(
        course,
        history((PAGES[0], "Sea"), *PAGES[1:3], (PAGE, "Tide")) + visit + mail,
        student="ada",
        **options,
    )
    with writing(course.store) as connection:
        connection.execute(
            """UPDATE uploads SET options = '{"timezone": "UTC", "sites": ["college.example"]}'"""
        )
        connection.execute(
            "UPDATE activity SET url = 'https://ex.college.example/owa/hush' WHERE hour(time) = 21"
        )


def test_nothing_changes_until_the_choice_and_then_nothing_stays(course):
    with_unchosen_sites(course)
    course.correct.choose_resource(PAGES[1], "block")
    course.analyze()
    stored = course.correct.stored_sites()
    assert dict(zip(stored.site, stored.unchosen, strict=True)) == {
        "hush.example": 2,
        "": 1,
        "sea.example": 1,
    }
    assert course.table("activity").url.count() == 6

    assert course.correct.keep_sites(["www.sea.example"]) == 3
    for file in course.store.parent.glob("store*"):
        assert b"hush" not in file.read_bytes().lower()
    assert course.table("activity").title.dropna().tolist() == ["Sea", "Tide", "Cells"]
    assert course.table("task-list").pages.sum() == 4
    assert course.correct.stored_sites().to_numpy().tolist() == [["sea.example", 1, 0]]


def test_a_mistyped_site_changes_nothing(course):
    with_unchosen_sites(course)
    with pytest.raises(StudytrailError, match="not one of the sites"):
        course.correct.keep_sites(["see.example"])
    assert course.table("activity").url.count() == 6


def test_other_logs_are_left_alone(course):
    add(course, "student,time,action,url\nbo,2026-03-02 09:00,click,https://hush.example/a\n")
    assert course.correct.stored_sites().empty and course.correct.keep_sites([]) == 0
    assert course.table("activity").url.tolist() == ["https://hush.example/a"]


def test_the_command_lists_and_then_chooses(course):
    with_unchosen_sites(course)

    def sites(*options):
        return CliRunner().invoke(app, ["sites", "--course", course.name, *options])

    assert "2  hush.example" in sites().output
    assert "--yes" in str(sites("--keep", "sea.example").exception)
    assert "3 pages" in sites("--keep", "sea.example", "--yes").output
    assert "sea.example (kept)" in sites().output and "hush" not in sites().output


@pytest.mark.parametrize("ticks", [("none.example", "sea.example"), ("sea.example", "none.example")])
def test_a_site_ticked_in_one_of_two_overlapping_uploads_counts_each_page_once(course, ticks):
    same_time = "https://hush.example/tides,,2026-03-02 09:00:20\n"
    for pages, site in zip((PAGES[:2], PAGES[:3]), ticks, strict=True):
        add(course, history(*pages) + same_time, student="ada", keep_sites=[site])
    merged = course.table("activity")
    assert course.table("task-list").pages.sum() == 4
    clicks = merged[merged.action == "click"]
    assert clicks["count"].sum() == 4 and clicks.url.dropna().tolist() == [PAGES[0]]
