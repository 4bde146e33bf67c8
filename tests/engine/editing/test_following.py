"""Decisions that follow what they are about, when its name or its zone changes."""

import pandas as pd
import pytest

from studytrail.engine.api import StudytrailError
from studytrail.engine.people.identifiers import Identifiers
from tests.builders import add, said, search_log

SEARCHES = ["tide tables", "tide times", "volcano", "volcano ash", "lava flow"]


def rated(course):
    logs = course.table("planning-logs").query("basis == 'teacher'")
    return dict(zip(logs.assignment, logs.level, strict=True))


def test_a_rating_and_a_score_follow_their_log_into_an_assignment(course):
    add(course, search_log(SEARCHES))
    course.correct.rate("a", "", 2)
    course.correct.score_tree("a", "", 3)
    add(course, "assignment,start\nLab 1,2026-03-01\n", "dates.csv")
    assert rated(course) == {"Lab 1": 2}
    course.correct.replace_list("assignments", pd.DataFrame({"assignment": ["Tides"], "start": "2026-03-01"}))
    assert rated(course) == {"Tides": 2}
    assert course.table("tree-scores").values.tolist() == [["a", "Tides", 3]]
    course.correct.rate("a", "Tides", 4)
    assert rated(course) == {"Tides": 4}


def test_a_ruling_follows_a_concept_whose_spelling_is_mended(course):
    add(course, "concept\nosmossis\nenzyme\n")
    add(course, "student,phase,text\na,pre,Water moves\n", "essay.csv")
    course.correct.rule_on_essay("a", "Test", "pre", {"osmossis": True})
    course.correct.replace_list("concepts", pd.DataFrame({"concept": ["osmosis", "enzyme"]}))
    assert course.table("essay-concepts").concept.tolist() == ["osmosis"]
    course.undo()
    assert course.table("essay-concepts").concept.tolist() == ["osmossis"]
    assert len(course.correct.changes()) == 1


def test_a_newer_file_fills_what_an_added_row_left_blank(course):
    add(course, "student,phase,text\na,pre,cell division\n", "essay.csv")
    course.correct.replace_list("concepts", pd.DataFrame({"concept": ["mitosis"]}))
    add(course, "concept,group,synonyms\nmitosis,Cells,cell division\n")
    assert course.table("essay-concepts").concept_group.tolist() == ["Cells"]


def test_words_about_a_log_that_was_handed_in_outlast_its_undoing(course):
    add(course, search_log(SEARCHES))
    course.correct.rename_task("a", course.table("tasks").head(2), "Tide tables for the trip")
    course.correct.note_contact("a", "Showed her the tide tables")
    course.undo()
    add(course, search_log(SEARCHES))
    assert "Tide tables for the trip" in course.table("tasks").task_title.tolist()
    assert course.table("contacts").note.tolist() == ["Showed her the tide tables"]


def test_a_file_with_its_own_zone_is_named_and_can_be_moved_to_the_courses(course):
    add(course, search_log(SEARCHES[:3]), "early.csv", file_timezone="America/Chicago")
    assert "early.csv" in said(add(course, search_log(SEARCHES), "all.csv", timezone="Asia/Tokyo"))
    assert len(course.table("activity")) == 8
    course.correct.follow_timezone(1)
    assert len(course.table("activity")) == 5
    with pytest.raises(StudytrailError, match="no time zone of its own"):
        course.correct.follow_timezone(1)


def test_the_list_of_changes_says_who_was_merged_or_split(course):
    add(course, "student,name,email\n1,Ben Birch,ben@x.org\n")
    add(course, "email,Quiz\nben@x.org,1\nb.b@y.org,2\n", "marks.csv")
    course.correct.merge(("1", "b.b@y.org"))
    course.correct.split("1", Identifiers(email="b.b@y.org").who)
    assert course.correct.changes()[["about", "what"]].values.tolist() == [
        ["b.b@y.org, ben@x.org", "Split into two people"],
        ["Ben Birch (1), b.b@y.org", "Merged as one person"],
    ]
