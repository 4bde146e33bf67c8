import io
import zipfile

import pandas as pd
import pytest

from studytrail.engine.exporting.own_data import write_own_data
from studytrail.engine.exporting.reports import Printer
from tests.builders import add

NAMES = ["Ada Ash", "Sam Newton", "Ife Okonjo", "Olivia Green", "Mark Cedar"]


@pytest.fixture
def opened(course):
    add(course, pd.DataFrame({"student": list("abcde"), "name": NAMES}))
    opens = {
        "Newton's laws": "bcd",
        "Plan for Ife Okonjo": "bcd",
        "Feedback_Okonjo.pdf": "bcd",
        "Support plan for Olivia": "bce",
        "Olivia's resit": "bce",
        "Resit - Mark C": "bcd",
        "Unit 2: Green Chemistry": "bcd",
        "Mark scheme": "bcd",
        "Second sitting": "cd",
        "Week 1": "abcde",
    }
    rows = [(student, resource) for resource, students in opens.items() for student in students]
    log = pd.DataFrame(rows, columns=["student", "resource"]).assign(time="2026-03-02 09:00", action="view")
    add(course, log, "log.csv")
    return course


def listed_for(course, student):
    lists = course.table("recommendations")
    return set(lists.resource[lists.student == student])


def test_nothing_is_recommended_that_names_a_student_or_that_only_two_opened(opened):
    general = {"Newton's laws", "Unit 2: Green Chemistry", "Mark scheme"}
    assert general <= listed_for(opened, "a")
    assert set(opened.table("recommendations").resource) <= {*general, "Week 1"}
    with opened.analysed() as store:
        handout = Printer(*store).handout("a")
    assert "Newton" in handout
    assert "Okonjo" not in handout


def test_a_pin_gives_a_little_opened_item_to_that_student_alone(opened):
    opened.correct.choose_resource("Second sitting", "pin", "a")
    assert "Second sitting" in listed_for(opened, "a")
    assert "Second sitting" not in listed_for(opened, "e")


def test_a_students_copy_and_message_name_no_classmate(opened):
    marks = "student,Pair work with Ife Okonjo /10\na,\nb,5\nc,5\nd,5\ne,5\n"
    add(opened, marks, "marks.csv")
    opened.correct.note_contact("a", "Ada Ash fell out with Ife Okonjo")
    with opened.analysed() as store:
        write_own_data(*store, "a", stream := io.BytesIO())
    archive = zipfile.ZipFile(stream)
    text = "".join(archive.read(name).decode() for name in archive.namelist())
    assert "Ada Ash fell out with [a classmate]" in text
    assert "Okonjo" not in text
    assert "Pair work with [a classmate]" in opened.table("messages").message.item()
