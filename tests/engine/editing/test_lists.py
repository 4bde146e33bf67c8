"""An edit to a list lies over its files."""

import pandas as pd
import pytest

from studytrail.engine.api import StudytrailError
from tests.builders import add, said, search_log
from tests.engine.editing.classroom import LISTS, cells, read, take_back_last

CONCEPTS = "concept,group,synonyms\nloop,Flow,for\nlambda,Functions,\n"
DATES = "assignment,start,end\nLab 1,2026-03-02,2026-03-08\nLab 2,2026-03-09,2026-03-15\n"
AREAS = "stimulus,aoi,x0,y0,x1,y1\nslide,heading,0,0,100,50\n"
RESOURCES = "resource,title,format\nnotes,Notes,text\nclip,Clip,video\n"
EDITS = {
    "concepts": (CONCEPTS, "synonyms", "for; while"),
    "assignments": (DATES, "end", pd.Timestamp("2026-03-06")),
    "areas": (AREAS, "x1", 120.0),
    "resources": (RESOURCES, "title", "Week 1"),
}


def listed(course, kind):
    return read(course, LISTS[kind])


def edit_first_row(course, kind, column, value):
    rows = listed(course, kind)
    rows.loc[0, column] = value
    course.correct.replace_list(kind, rows)


@pytest.mark.parametrize("go_back", [lambda course: course.undo(), take_back_last], ids=["undo", "take back"])
@pytest.mark.parametrize("kind", EDITS)
def test_only_the_edit_is_undone(course, kind, go_back):
    file, column, value = EDITS[kind]
    add(course, file)
    uploaded = listed(course, kind)
    edit_first_row(course, kind, column, value)
    assert listed(course, kind)[column][0] == value
    go_back(course)
    pd.testing.assert_frame_equal(listed(course, kind), uploaded)
    assert course.undo() == ["file.csv"]
    assert "Already in the course" not in said(add(course, file))


@pytest.mark.parametrize("kind", EDITS)
def test_saving_a_list_as_it_is_changes_nothing(course, kind):
    add(course, EDITS[kind][0])
    course.correct.replace_list(kind, listed(course, kind))
    assert course.correct.changes().empty


@pytest.mark.parametrize("kind", EDITS)
def test_a_list_can_be_emptied_and_typed_in_again(course, kind):
    add(course, EDITS[kind][0])
    uploaded = listed(course, kind)
    course.correct.replace_list(kind, uploaded[:0])
    assert listed(course, kind).empty
    course.correct.replace_list(kind, uploaded)
    columns = " ".join(uploaded.columns.drop("is_document", errors="ignore"))
    assert cells(listed(course, kind), columns) == cells(uploaded, columns)


def test_a_newer_concept_file_says_all_but_what_was_edited(course):
    add(course, CONCEPTS)
    course.correct.replace_list(
        "concepts", pd.DataFrame({"concept": ["set", "loop"], "group": "Flow", "synonyms": [None, "while"]})
    )
    add(course, "concept,group,synonyms\nloop,Control,for\nlambda,Functions,\ntuple,Data,pair\n")
    edited = [("set", "Flow", None), ("loop", "Control", "while"), ("tuple", "Data", "pair")]
    assert cells(listed(course, "concepts"), "concept group synonyms") == edited
    assert course.undo() == ["file.csv"]
    assert cells(listed(course, "concepts"), "concept group") == [("set", "Flow"), ("loop", "Flow")]


def test_a_drawn_area_outlasts_a_newer_file(course):
    add(course, AREAS)
    drawn = pd.DataFrame([{"stimulus": "slide", "aoi": "margin", "x0": 0, "y0": 60, "x1": 20, "y1": 90}])
    course.correct.replace_list("areas", pd.concat([listed(course, "areas"), drawn]))
    add(course, "stimulus,aoi,x0,y0,x1,y1\nslide,figure,5,5,50,50\n")
    assert cells(listed(course, "areas"), "aoi y1") == [("figure", 50), ("margin", 90)]


def test_an_edited_box_stays_whole_when_a_newer_file_moves_it(course):
    add(course, AREAS)
    edit_first_row(course, "areas", "x1", 120.0)
    add(course, "stimulus,aoi,x0,y0,x1,y1,word\nslide,heading,300,0,400,50,Title\n")
    assert cells(listed(course, "areas"), "x0 x1 word") == [(0, 120, "Title")]


def test_an_edited_last_day_stays_a_whole_day_when_a_newer_file_has_times(course):
    add(course, DATES)
    edit_first_row(course, "assignments", "end", pd.Timestamp("2026-03-06"))
    add(course, "assignment,start,end\nLab 1,2026-03-03 09:00,2026-03-08 17:00\n")
    days = ["2026-03-02 12:00", "2026-03-06 12:00", "2026-03-07 12:00"]
    add(course, search_log(["a", "b", "c"]).assign(time=days))
    assert cells(course.table("activity"), "assignment") == [(None,), ("Lab 1",), (None,)]


def test_editing_one_date_leaves_the_others_in_a_list_of_dates_and_times(course):
    add(
        course, "assignment,start,end\nLab 1,2026-03-02,2026-03-08\nLab 2,2026-03-09 09:00,2026-03-15 17:00\n"
    )
    edit_first_row(course, "assignments", "start", pd.Timestamp("2026-03-01"))
    assert cells(listed(course, "assignments"), "start_is_date end_is_date") == [(True, True), (False, False)]


def test_a_typed_time_follows_the_courses_zone(course):
    add(course, DATES)
    edit_first_row(course, "assignments", "start", pd.Timestamp("2026-03-02 09:00"))
    course.correct.set_timezone("America/Chicago")
    assert listed(course, "assignments").start.astype(str).tolist() == [
        "2026-03-02 15:00:00",
        "2026-03-09 00:00:00",
    ]


@pytest.mark.parametrize(
    ("kind", "rows", "message"),
    [
        ("concepts", {"concept": ["loop", "loop"]}, '"loop" twice'),
        (
            "assignments",
            {"assignment": ["Lab 1", "Lab 2"], "start": ["2026-03-02", "soon"]},
            "Nothing was saved",
        ),
        ("scores", {"student": ["11"]}, "no list of"),
    ],
)
def test_a_faulty_list_is_refused_whole(course, kind, rows, message):
    add(course, CONCEPTS)
    with pytest.raises(StudytrailError, match=message):
        course.correct.replace_list(kind, pd.DataFrame(rows))
    assert course.correct.changes().empty


def test_resources_can_be_edited_when_a_document_has_a_listed_name(course):
    add(course, RESOURCES)
    add(course, f"<html><body><p>{'Sorting a list is quick. ' * 30}</p></body></html>", "notes.html")
    edit_first_row(course, "resources", "format", "video")
    assert cells(listed(course, "resources"), "resource format")[::2] == [
        ("notes", "video"),
        ("notes", "text"),
    ]
