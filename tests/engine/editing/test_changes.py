"""The list of changes, and taking back each kind."""

import dataclasses
import datetime as dt
import shutil

import pandas as pd
import pytest

from studytrail.engine.api import Course, StudytrailError
from studytrail.engine.editing.corrections import Corrections
from studytrail.engine.model.course_data import COURSE_INPUTS
from studytrail.engine.model.decisions import lists, marks, outreach, people, privacy, settings, tasks
from studytrail.engine.model.decisions.base import Decision, decoded, every_kind
from studytrail.engine.store import courses, decisions, facts, logs, overlays, students
from tests.builders import EXAMPLES, add, search_log
from tests.engine.editing.classroom import MARKS, ROSTER, cells, read, take_back_last

DESCRIBED = [
    (
        lists.ListEdit("concepts", ((("loop", 0), {"concept": "loop"}, ("concept",)),), (("set", 0),)),
        "In the concepts: set loop; removed set",
    ),
    (marks.AttemptRule("Quiz", "first"), "In Quiz, the first attempt counts"),
    (marks.Maximum("Quiz", 12.5), "Quiz is out of 12.5"),
    (marks.Pair("Basics", ("A", "B")), "Paired A with B, as Basics"),
    (marks.QuestionConcept("Quiz", "Q1", "loop"), "In Quiz, Q1 tests loop"),
    (marks.EssayRuling("Basics", "pre", "loop", False), "The essay before (Basics) does not address loop"),
    (outreach.Contact("2026-03-10", "Zoë rang", True, 2.0), "Contacted on 2026-03-10: Zoë rang"),
    (outreach.MessageTemplate("Dear {first_name}"), "Changed the message"),
    (outreach.ResourceChoice("notes", "pin"), "Always recommend notes"),
    (people.Match(("a",), ("b", "c"), True), "Merged as one person"),
    (people.Staff(True), "Marked as staff"),
    (privacy.Access("ann@example.org", False), "ann@example.org may no longer open the course"),
    (privacy.RemovedSearch("ab12"), "Removed a search"),
    (privacy.Erasure(("a",), True, ("b",), ("c",)), "Erased a student"),
    (privacy.FirstErasures(("a",)), "Erased students"),
    (settings.TimeZone("Asia/Tokyo", 2), "The time zone is Asia/Tokyo"),
    (settings.CourseLanguage("spanish"), "The language is Spanish"),
    (settings.Encoder(""), "The sentence encoder is off"),
    (settings.ScreenSize(1280, 720, 340, 600), "The screen is 1280 by 720 pixels"),
    (settings.Picture("notes", "slide"), "The picture of notes is slide"),
    (tasks.TaskGrouping(("a", "b")), "Regrouped searches"),
    (tasks.TaskTitle(("a",), "Tides", "finer"), "Called a task “Tides”"),
    (tasks.Rating("Lab 1", 4), "Planning in Lab 1: level 4"),
    (tasks.TreeScore("", 0), "The task tree: 0 of 3"),
]


@pytest.mark.parametrize("kind", every_kind(), ids=lambda kind: kind.kind)
def test_every_kind_is_stored_whole_and_describes_itself(kind):
    [(decision, words)] = [pair for pair in DESCRIBED if type(pair[0]) is kind]
    assert decoded(kind.kind, decision.encoded()) == decision
    assert decision.described().startswith(words)
    assert set(kind.affects) <= set(COURSE_INPUTS)
    assert set(kind.verbatim) <= {field.name for field in dataclasses.fields(kind)}


SEARCH = pd.DataFrame({"time": [pd.Timestamp("2026-03-02 10:10Z")], "query": "python read csv file"})
# For each kind, the method that makes one, its arguments, and what shows it.
MAKERS = {
    "list edit": ("replace_list", ("concepts", pd.DataFrame({"concept": ["set"]})), facts.concepts),
    "attempt rule": ("set_attempt_rule", ("Lab 1", "first"), overlays.marking),
    "maximum": ("set_maximum", ("Lab 1", 20), overlays.marking),
    "pair": ("unpair", ("Basics",), overlays.marking),
    "question concept": ("set_question_concept", ("Lab 1", "Q", "set"), overlays.question_concepts),
    "essay ruling": ("rule_on_essay", ("0101", "Basics", "pre", {"a": 1, "b": 0}), overlays.essay_rulings),
    "contact": ("note_contact", ("0101", "Rang"), overlays.contacts),
    "message template": ("set_message", ("Hello",), overlays.message_template),
    "resource choice": ("choose_resource", ("files-notes", "pin", "0101"), overlays.resource_choices),
    "match": ("merge", (("0101", "0102"),), students.students),
    "staff": ("mark_staff", ("0101",), students.students),
    "access": ("set_teachers", (["ann@example.org"],), overlays.teachers),
    "time zone": ("set_timezone", ("Asia/Tokyo",), facts.essays),
    "language": ("set_language", ("spanish",), overlays.settings),
    "encoder": ("set_encoder", ("some/encoder",), overlays.settings),
    "screen": ("set_screen", (1280, 720, 340, 600), overlays.settings),
    "picture": ("set_picture", ("files-notes", "slide"), overlays.pictures),
    "task grouping": ("regroup", ("0101", [SEARCH]), overlays.task_corrections),
    "task title": ("rename_task", ("0101", SEARCH, "Files"), overlays.task_corrections),
    "rating": ("rate", ("0101", "Lab 1", 2), logs.ratings),
    "tree score": ("score_tree", ("0101", "Lab 1", 3), logs.tree_scores),
}
FOR_GOOD = ("removed search", "erasure", "first erasures")


@pytest.fixture(scope="module")
def examples_store(tmp_path_factory):
    examples = Course("Course", tmp_path_factory.mktemp("examples") / "store.duckdb")
    examples.import_files(*EXAMPLES)
    return examples.store


@pytest.fixture
def examples(course, examples_store):
    shutil.copy(examples_store, course.store)
    return course


@pytest.mark.parametrize("kind", [kind.kind for kind in every_kind() if kind.kind not in FOR_GOOD])
def test_every_kind_can_be_taken_back(examples, kind):
    method, arguments, reader = MAKERS[kind]

    def shown():
        value = read(examples, reader)
        return value.to_csv() if isinstance(value, pd.DataFrame) else value

    before = shown()
    getattr(examples.correct, method)(*arguments)
    log = read(examples, lambda connection, number: decisions.load(connection, number, Decision))
    assert {made.decision.kind for made in log} == {kind}
    assert shown() != before
    take_back_last(examples)
    assert shown() == before
    assert examples.correct.changes().empty


def test_taking_back_a_removal_only_lets_a_later_upload_bring_it(course):
    log = pd.concat([search_log(["tides", "private matter"], "11"), search_log(["volcano"], "12")])
    add(course, log)
    course.correct.remove_search("11", "private matter")
    course.correct.erase_student("12")
    take_back_last(course)
    take_back_last(course)
    assert course.table("activity").text.tolist() == ["tides"]
    add(course, log[::-1])
    assert course.table("activity").text.tolist() == ["tides", "private matter", "volcano"]


def test_what_a_change_overruled_stands_again(course):
    add(course, MARKS)
    for maximum, shown in ((20, 20), (None, 10), (25, 25)):
        course.correct.set_maximum("Quiz", maximum)
        assert set(course.table("scores").max_score) == {shown}
    for shown in (10, 20, 10):
        take_back_last(course)
        assert set(course.table("scores").max_score) == {shown}


def test_a_picture_is_chosen_and_given_up(examples):
    examples.correct.set_picture("files-notes", "slide")
    assert read(examples, overlays.pictures) == {"files-notes": "slide"}
    examples.correct.set_picture("files-notes", None)
    assert read(examples, overlays.pictures) == {}


def test_changes_say_who_made_each_and_when_by_the_courses_clock(course):
    add(course, ROSTER, timezone="Asia/Tokyo")
    started = pd.Timestamp.now("Asia/Tokyo").tz_localize(None)
    course.correct.set_teachers(["ann@example.org"])
    Corrections(course.store, course.name, teacher="ann@example.org").note_contact(
        "12", "Rang", dt.date(2026, 3, 1)
    )
    changes = course.correct.changes()
    assert cells(changes, "change made_by about what") == [
        (2, "ann@example.org", "Ben Birchall", "Contacted on 2026-03-01: Rang"),
        (1, None, "", "ann@example.org may open the course"),
    ]
    assert changes.made_at.between(started, pd.Timestamp.now("Asia/Tokyo").tz_localize(None)).all()


def test_a_teacher_cannot_shut_themselves_out_and_a_stranger_sees_nothing(course):
    add(course, ROSTER)
    course.correct.set_teachers(["ann@example.org"])
    with pytest.raises(StudytrailError, match="shut you out"):
        Corrections(course.store, course.name, teacher="ann@example.org").take_back(1)
    with pytest.raises(StudytrailError, match="not one of this course's teachers"):
        Corrections(course.store, course.name, teacher="bob@example.org").changes()
    assert course.teachers() == ["ann@example.org"]


def test_a_double_click_takes_back_one_change_of_one_course(course):
    other = Course("Other")
    for one in (course, other):
        add(one, ROSTER)
        one.correct.set_timezone("Asia/Tokyo")
    course.correct.take_back(1)
    course.correct.set_language("spanish")
    with pytest.raises(StudytrailError, match="no change 1"):
        course.correct.take_back(1)
    assert [read(one, courses.timezone_of) for one in (course, other)] == ["UTC", "Asia/Tokyo"]
