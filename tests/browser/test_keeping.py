"""A teacher's work, done with a quick hand."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from studytrail.engine.api import Course
from tests.browser.driving import choose, click_node, open_page, open_tab, server, settle
from tests.builders import EXAMPLES, add, search_log

TOPICS = ("volcano eruption", "sort a list", "tide tables", "knitting socks")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    store = tmp_path_factory.mktemp("keeping") / "store.duckdb"
    with server(store) as address:
        yield store, address


@pytest.fixture
def course(site, request):
    """The newest course in the store, and so the one that opens."""
    return Course(request.node.name[:100], site[0])


def open_at(page, site, course, path, tab=None):
    course.analyze()
    page.goto(f"{site[1]}/{path}")
    expect(
        page.get_by_role("button", name="Hide names").or_(page.get_by_text("Hide names")).first
    ).to_be_visible()
    settle(page)
    if tab:
        open_tab(page, tab)


def caught_up(page):
    settle(page)
    expect(page.get_by_role("progressbar")).to_have_count(0)
    settle(page)


def slow_double_click(page, button):
    """Slow enough for the page to be drawn again between the two."""
    button.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(450)
    settle(page)


def test_notes_are_each_kept_and_a_double_click_takes_back_one(page, site, course):
    add(course, "student,Quiz /10\na,1\n")
    open_at(page, site, course, "student")
    for note in ("Rang home", "Met after class"):
        page.get_by_label("A note to yourself").fill(note)
        slow_double_click(page, page.get_by_role("button", name="Mark as contacted"))
        expect(page.get_by_text(note)).to_be_visible()
    assert course.table("contacts").note.tolist() == ["Rang home", "Met after class"]

    open_page(page, "Course settings")
    open_tab(page, "Changes")
    slow_double_click(page, page.get_by_role("button", name="Take back").first)
    expect(page.get_by_text("Taken back: Contacted")).to_be_visible()
    assert course.table("contacts").note.tolist() == ["Rang home"]


def test_a_double_click_merges_one_task_and_its_title_stays(page, site, course):
    logs = [search_log([topic] * 2, start=f"2026-03-0{day} 09:00") for day, topic in enumerate(TOPICS, 1)]
    add(course, pd.concat(logs))
    open_at(page, site, course, "student", "Tasks")
    page.get_by_role("button", name="Rename").click()
    page.get_by_label("Title", exact=True).fill("Geology")
    page.get_by_role("button", name="Save title").click()
    caught_up(page)
    page.keyboard.press("Escape")
    click_node(page, "Tide")
    page.get_by_role("button", name="Merge", exact=True).click()
    choose(page, "Into", "Geology")
    slow_double_click(page, page.get_by_role("button", name="Merge the tasks"))
    titles = course.table("task-list").set_index("title").searches
    assert titles.to_dict() == {"Geology": 4, "Sort a list": 2, "Knitting socks": 2}


def test_save_and_download_take_what_was_just_typed(page, site, course):
    add(course, "student,assessment,item,score,max_score\na,Quiz,Q1,0,1\nb,Quiz,Q1,1,1\nc,Quiz,Q1,1,1\n")
    open_at(page, site, course, "learning", "Questions")
    choose(page, "Say which concept", "Q1")
    page.get_by_label("Concept", exact=True).press_sequentially("Osmosis")
    page.get_by_role("button", name="Save").click()
    caught_up(page)
    assert course.table("questions").concept.tolist() == ["Osmosis"]

    open_page(page, "Reach out")
    page.get_by_label("Your message").fill("Just typed")
    with page.expect_download() as download:
        page.get_by_role("link", name="mail merge").click()
    assert "Just typed" in download.value.path().read_text(encoding="utf-8")


def test_a_cell_that_is_still_being_typed_in_is_saved(page, site, course):
    add(course, "concept,group,synonyms\nosmosis,Cells,\nenzyme,Cells,\n")
    open_at(page, site, course, "settings", "Concepts")
    type_in_grid(page, page.get_by_test_id("stDataFrame").bounding_box()["width"] - 60, 0, "water potential")
    page.get_by_role("button", name="Save concepts").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert course.correct.changes().what.tolist() == ["In the concepts: set osmosis"]


def test_a_drawn_area_joins_those_of_the_file(page, site, course):
    course.import_files(*EXAMPLES)
    before = set(course.table("gaze-areas").aoi)
    open_at(page, site, course, "attention")
    chart = page.locator(".nsewdrag").first
    chart.scroll_into_view_if_needed()
    box = chart.bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + box["height"] - 80)
    page.mouse.down()
    page.mouse.move(box["x"] + 140, box["y"] + box["height"] - 10, steps=8)
    page.mouse.up()
    page.get_by_label("Name of the new area").fill("margin")
    page.get_by_role("button", name="Add the area").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert set(course.table("gaze-areas").aoi) == before | {"margin"}
    course.undo()
    assert set(course.table("gaze-areas").aoi) == before


def test_one_concept_of_an_essay_is_all_that_is_overruled(page, site, course):
    add(course, "concept\nosmosis\nenzyme\ncell\n")
    add(course, "student,phase,text\na,pre,Osmosis moves water into a cell\n", "essay.csv")
    open_at(page, site, course, "student", "Learning")
    page.get_by_role("combobox", name="Concepts addressed").click()
    page.get_by_role("option", name="enzyme").click()
    settle(page)
    add(course, "student,phase,text\na,pre,I have no idea\n", "essay.csv")
    assert course.table("essay-concepts").concept.tolist() == ["enzyme"]


def test_any_rating_can_be_changed(page, site, course):
    add(course, pd.concat(search_log([*TOPICS, "volcano ash"], student) for student in ("ann", "bob", "cat")))
    course.correct.rate("ann", "", 1)
    course.correct.rate("bob", "", 2)
    open_at(page, site, course, "planning")
    choose(page, "Change a rating", "ann")
    page.locator("[class*=st-key-rate-5] button").click()
    expect(page.get_by_text("You gave ann level 5")).to_be_visible()
    rated = course.table("planning-logs").query("basis == 'teacher'")
    assert dict(zip(rated.student, rated.level, strict=True)) == {"ann": 5, "bob": 2}
    page.get_by_role("button", name="Take it back").click()
    expect(page.get_by_text("You gave ann")).to_have_count(0)
    assert course.table("planning-logs").set_index("student").level["ann"] == 1


def test_a_files_own_zone_is_for_that_file_alone(page, site, course, tmp_path):
    add(course, search_log(["first"], start="2026-03-02 09:00"), timezone="UTC")
    open_at(page, site, course, "upload")
    for name, zone in (("second", "Asia/Tokyo"), ("third", None)):
        search_log([name], start="2026-03-03 09:00").to_csv(tmp_path / f"{name}.csv", index=False)
        page.locator("input[type=file]").set_input_files(tmp_path / f"{name}.csv")
        expect(page.get_by_role("button", name="Save 1 file")).to_be_enabled()
        if zone:
            choose(page, "A time zone for this file alone", zone)
        page.get_by_role("button", name="Save 1 file").click()
        page.get_by_role("button", name="Upload more").click()
        caught_up(page)
    open_page(page, "Course settings")
    open_tab(page, "Time zone")
    choose(page, "The course's time zone", "Europe/Paris")
    page.get_by_role("button", name="Save the zone").click()
    expect(page.get_by_text("is now Europe/Paris")).to_be_visible()
    hours = course.table("activity").set_index("text").time.dt.hour
    assert hours.to_dict() == {"first": 8, "second": 0, "third": 8}


def test_the_message_is_saved_on_leaving_its_tab_and_emptied_is_the_usual_one(page, site, course):
    add(course, "student,Quiz /10\na,1\nb,9\nc,9\n")
    open_at(page, site, course, "outreach")
    page.get_by_label("Your message").fill("Come and see me")
    open_tab(page, "Reading lists")
    assert course.table("messages").message.tolist() == ["Come and see me"]
    open_tab(page, "Messages")
    page.get_by_label("Your message").fill("")
    page.keyboard.press("Tab")
    expect(page.get_by_test_id("stCode")).to_contain_text("Hello")
    settle(page)
    expect(page.get_by_label("Your message")).to_have_value(re.compile("^Hello"))
    assert len(course.correct.changes()) == 2


def type_in_grid(page, x, row, text):
    page.get_by_test_id("stDataFrame").dblclick(position={"x": x, "y": 52 + 35 * row}, force=True)
    expect(page.locator(".gdg-input")).to_be_focused()
    page.keyboard.type(text, delay=20)
    expect(page.locator(".gdg-input")).to_have_value(text)


def test_an_unsaved_edit_outlasts_a_file_from_elsewhere(page, site, course):
    add(course, "concept,group,synonyms\nosmosis,Cells,\n")
    open_at(page, site, course, "settings", "Concepts")
    type_in_grid(page, page.get_by_test_id("stDataFrame").bounding_box()["width"] - 60, 0, "water potential")
    page.keyboard.press("Enter")
    settle(page)
    add(course, "concept,group,synonyms\nenzyme,Cells,\n", "newer.csv")
    page.get_by_role("button", name="Save concepts").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert course.correct.changes().what.tolist() == ["In the concepts: set osmosis"]


def test_an_incomplete_row_is_refused_in_words(page, site, course):
    add(course, "assignment,start\nLab 1,2026-03-01\n")
    open_at(page, site, course, "settings", "Assignment dates")
    page.get_by_test_id("stDataFrame").click(position={"x": 120, "y": 87})
    settle(page)
    type_in_grid(page, 120, 1, "Lab 2")
    page.get_by_role("button", name="Save dates").click()
    expect(page.get_by_role("alert")).to_contain_text("the cell is empty")
    assert course.correct.changes().empty
