"""Struggles, habits, the class map, corrections, and when trees are rebuilt."""

import pandas as pd
import pytest

from studytrail.engine.analyses.tasks import hierarchy
from studytrail.engine.analyses.tasks.habit import search_habits
from studytrail.engine.errors import StudytrailError
from studytrail.engine.text.code import code_as_words
from studytrail.engine.text.encoder import SUGGESTED_ENCODER
from tests.benchmarks.courses import public_course
from tests.benchmarks.tasks import exported_score
from tests.builders import add, search_log, shared

FILES, VOLCANO = (
    ["read csv file", "csv file header", "csv file header row"],
    ["volcano eruption", "volcano eruption causes"],
)
FAILING = ["loop never ends", "while loop never ends", "loop never ends why", "loop never ends fix"]


def followed_by(log, action, **columns):
    return log.assign(action=action, time=log.time + pd.Timedelta("10s"), **{"text": None} | columns)


def test_a_struggle_is_marked_with_its_evidence_and_reading_is_not_one(course):
    stuck, reader = search_log(FAILING, "stuck", 1), search_log(FAILING, "reader", 1)
    clicks = [
        followed_by(log, "click", url="http://x.example/loops", seconds=seconds)
        for log, seconds in ((stuck, 5), (reader, 45))
    ]
    add(course, pd.concat([stuck, reader, *clicks, followed_by(stuck, "snapshot", text="while x", status=1)]))
    assert course.table("task-list").struggle.tolist() == [
        "",
        "3 rewordings in a row, no page read for 30 seconds, no progress in the code (4 failed runs)",
    ]
    assert course.table("task-map")[["students", "stuck", "ended_on"]].to_numpy().tolist() == [
        [2, 1, "http://x.example/loops"]
    ]


def test_a_task_says_what_came_of_it_and_counts_returns(course):
    log = search_log([*FILES, *VOLCANO, FILES[0]], minutes=40)
    add(course, pd.concat([log, followed_by(log[:1], "snapshot", text="import csv\nrows = []", status=0)]))
    tasks = course.table("task-list")
    assert tasks[["returns", "outcome"]].to_numpy().tolist() == [
        [1, "2 new lines that ran"],
        [0, "no new code"],
    ]


def test_corrections_outlast_new_uploads(course):
    add(course, search_log(FILES + VOLCANO, minutes=6))
    searches = course.table("tasks")
    course.correct.regroup("a", [searches[2:], searches[:2]], title="My own title")
    add(course, search_log(VOLCANO[:1], start="2026-03-02 09:26"))
    after = course.table("tasks")
    assert after.task.tolist() == [1, 1, 2, 2, 2, 2] and after.task_title[5] == "My own title"
    course.correct.regroup("a", [after])
    assert course.table("task-list").title.tolist() == ["My own title"]


def test_a_trees_score_is_kept(course):
    add(course, search_log(FILES))
    course.correct.score_tree("a", "", 2)
    assert course.table("tree-scores").score.tolist() == [2]


def test_an_upload_that_touches_no_search_rebuilds_no_tree(course, monkeypatch):
    add(course, search_log(FILES + VOLCANO))
    before = course.table("tasks")
    monkeypatch.setattr(hierarchy, "grow_trees", lambda *_: pytest.fail("rebuilt"))
    for file in (
        "student,name\na,Ada\nb,Bo\n",
        "Student,Quiz\na,5\n",
        "resource,text\nr,csv\n",
        "student,level\na,3\n",
        "student,time,action\na,2026-03-02,view\n",
    ):
        add(course, file)
        assert course.table("tasks").equals(before)
    assert course.table("planning").basis[0] == "teacher"
    add(course, search_log(["new"], start="2026-04-01"))
    with pytest.raises(pytest.fail.Exception):
        course.analyze()


@pytest.mark.parametrize(("step", "habit"), [(1, "course"), (4, "needs")])
def test_a_habit_is_the_share_of_moves_within_a_group_beside_chance(step, habit):
    order = sorted(range(16), key=lambda concept: concept % step)
    searches = pd.DataFrame(
        {
            "student": "a",
            "task": [at // 4 for at in range(16)],
            "concept": map(str, order),
            "concept_group": [concept // 4 for concept in order],
        }
    )
    found = search_habits(searches).iloc[0]
    assert (found.habit, found.pairs, found.chance) == (habit, 12, 0.2)
    assert search_habits(searches[:8]).habit[0] == ""


@pytest.mark.parametrize(
    ("code", "construct"),
    [
        ("for x in range(3", "for loop"),
        ("  } while (i < 3);", "while loop"),
        ("public static int add(int a, int b) {", "function"),
        ("def f(n):\n    return n * f(n - 1)", "recursion"),
        ("int *p = malloc(4)", "pointer"),
        ("const xs = [1, 2]", "array"),
        ("tryCatch(log(x)", "exception"),
    ],
)
def test_constructs_are_named_even_in_broken_code(code, construct):
    assert construct in code_as_words(code)
    assert construct not in code_as_words(
        "\n".join(f"// {line}" for line in code.splitlines()) + '\nx = "for while"'
    )


def test_searches_and_code_map_to_concepts(course):
    add(course, "concept,group\nfor loop,Control\nrecursion,Functions\n")
    log = search_log(["nested for loops"])
    add(course, pd.concat([log, followed_by(log, "snapshot", text="for (int i = 0; i <")]))
    assert course.table("tasks")[["concept", "code_concepts"]].to_numpy().tolist() == [
        ["for loop", "for loop"]
    ]


def test_the_encoder_joins_searches_that_share_no_word(course):
    pytest.importorskip("sentence_transformers", reason="the encoder extra is not installed")
    add(course, search_log(["automobile repair", "fix my car"], minutes=4))
    assert course.table("tasks").task.tolist() == [1, 2]
    course.correct.set_encoder(SUGGESTED_ENCODER)
    assert course.table("tasks").task.tolist() == [1, 1]


def test_an_encoder_that_cannot_be_loaded_says_so(course, tmp_path):
    add(course, search_log(FILES))
    (tmp_path / "empty").mkdir()
    course.correct.set_encoder(str(tmp_path / "empty"))
    with pytest.raises(StudytrailError, match="turn it off"):
        course.analyze()


@pytest.mark.parametrize(("name", "least"), [("webis", 0.85), ("tranx", 0.66)])
def test_accuracy_on_labelled_logs_has_not_fallen(tmp_path, name, least):
    shared(f"data/{name}")
    assert exported_score(public_course(tmp_path, name)) >= least
