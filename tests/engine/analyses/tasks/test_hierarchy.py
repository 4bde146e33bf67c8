import numpy as np
import pandas as pd
import pytest

from studytrail.engine.analyses.tasks import episodes
from studytrail.engine.analyses.tasks.titles import tidied
from tests.builders import add, search_log

TWO_TASKS = {
    "English": (
        ["read csv file", "csv file skip header", "csv header row"],
        ["volcano eruption", "why volcanoes erupt"],
    ),
    "Russian": (
        ["чтение файла csv", "чтение файлов по строкам"],
        ["извержение вулкана", "вулкан извержения причины"],
    ),
    "Chinese": (["如何读取文件", "读取文件的方法"], ["火山爆发的原因", "火山爆发视频"]),
    "Hindi": (["प्रकाश संश्लेषण क्या है", "प्रकाश संश्लेषण प्रक्रिया"], ["ज्वालामुखी विस्फोट", "ज्वालामुखी कारण"]),
}


@pytest.mark.parametrize(("first", "second"), TWO_TASKS.values(), ids=TWO_TASKS)
def test_two_needs_in_one_sitting_are_two_tasks(course, first, second):
    add(course, search_log(first + second, minutes=6))
    assert course.table("tasks").task.tolist() == [1] * len(first) + [2] * len(second)


@pytest.mark.parametrize(
    "queries", [["one"], ["same", "same"], ["same words"] * 40, [">>="] * 3, ["the", "the"]], ids=str
)
def test_one_search_or_identical_ones_are_one_task_and_one_subtask(course, queries):
    add(course, search_log(queries))
    assert course.table("tasks")[["task", "subtask"]].to_numpy().tolist() == [[1, 1]] * len(queries)


def test_task_numbers_are_unique_within_a_student_across_assignments(course):
    add(course, search_log(["loops", "loops"]).assign(assignment=["B", "A"]))
    assert course.table("tasks").task.tolist() == [1, 2]


def test_a_row_belongs_to_its_own_students_query_within_thirty_minutes():
    rows = [("a", 0, "click"), ("a", 1, "query"), ("a", 31, "click"), ("a", 32, "click"), ("b", 2, "click")]
    activity = pd.DataFrame(rows, columns=["student", "minute", "action"])
    activity = activity.assign(
        time=pd.to_datetime(activity.minute, unit="m"), text="x", title="", assignment=""
    )
    assert episodes.gather_episodes(activity).clicks.minute.tolist() == [31]


def test_a_long_log_is_cut_at_its_longest_pause(monkeypatch):
    monkeypatch.setattr(episodes, "LONGEST_STRETCH", 10)
    clock = np.arange(15.0) + (np.arange(15) >= 7) * 100
    assert episodes.stretches(slice(0, 15), clock) == [slice(0, 7), slice(7, 15)]


@pytest.mark.parametrize(
    ("search", "title"),
    [
        ("how do i sort a list stackoverflow", "Sort a list"),
        ("os.path join", "os.path join"),
        ("wikipedia", "Wikipedia"),
    ],
)
def test_titles_lose_their_boilerplate(search, title):
    assert tidied(search) == title
