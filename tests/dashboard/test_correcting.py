"""What the teacher changes through the pages."""

import pandas as pd

from tests.builders import add, marks_of, search_log
from tests.dashboard.driving import finish_analysis, press, text_of, visit
from tests.engine.analyses.planning.test_levels import STEPS
from tests.engine.analyses.tasks.test_for_the_teacher import FILES, VOLCANO
from tests.engine.readers.test_browsing import takeout


def box(app, label):
    return next(one for one in app.selectbox if one.label.startswith(label))


def test_an_offered_match_is_merged_and_staff_are_marked(course):
    add(course, "student,name\n0429,Ada Ash\n7,Tom Teach\n")
    add(course, "student,assessment,score\n429,Quiz,5\n")
    course.analyze()
    app = finish_analysis(press(visit("settings"), "Same person"))
    box(app, "Mark someone").select("7").run()
    finish_analysis(press(app, "Mark as staff"))
    assert marks_of(course) == {("0429", "Quiz"): 5}


def test_the_attempt_rule_is_changed(course):
    add(course, "student,assessment,score,attempt\na,Quiz,9,1\na,Quiz,4,2\n")
    course.analyze()
    app = visit("settings", {"settings_tab": "Marks"})
    app.session_state["settings_tab"] = "Marks"
    box(app, "The attempt").select("last")
    finish_analysis(press(app, "Save"))
    assert marks_of(course) == {("a", "Quiz"): 4}


def test_a_history_is_not_saved_until_its_owner_and_dates_are_confirmed(course):
    app = visit("upload")
    app.text_input[0].set_value("Course")
    app.file_uploader[0].upload("roster.csv", b"student,name\n1,Ada Ash\n").upload(
        "History.json", takeout().encode()
    ).run()
    box(app, "Student").select("Ada Ash (1)").run()
    assert app.button[-1].label == "Save 1 file"
    app.checkbox[0].check().run()
    finish_analysis(press(app, "Save 2 files"))
    assert course.table("tasks")[["student", "query"]].to_numpy().tolist() == [["1", "cell wall"]]


def test_an_unknown_table_is_mapped_with_a_preview(course):
    app = visit("upload")
    app.text_input[0].set_value("Course")
    app.file_uploader[0].upload("odd.csv", b"Kid,Result\nada,5\n").run()
    box(app, "This table holds").select("marks").run()
    box(app, "Score").select("Result")
    box(app, "Student id").select("Kid").run()
    assert "odd: 1 mark, mean 5.00" in text_of(app)
    finish_analysis(press(app, "Save 1 file"))
    assert marks_of(course) == {("ada", "odd"): 5}


def test_the_slider_makes_tasks_coarser_at_once(course):
    add(course, search_log(FILES + VOLCANO, minutes=5))
    course.analyze()
    app = visit("student", {"student_tab": "Tasks"})
    assert "in 2 tasks" in text_of(app)
    app.session_state["student_tab"] = "Tasks"
    assert "in 1 task," in text_of(app.select_slider(key="grain").set_value("coarsest").run())


def test_the_estimate_is_hidden_until_the_rating_is_given(course):
    add(course, pd.concat(search_log(STEPS, student) for student in ("ada", "bo")))
    course.analyze()
    app = visit("planning")
    assert "estimate was" not in text_of(app) and "ada" not in text_of(app).split()
    assert "You gave ada level 2. The estimate was" in text_of(press(app, "Reacts"))
    press(press(app, "Take it back"), "Plans and adapts")
    assert "No log is left" in text_of(press(app, "Reacts"))
    assert course.table("planning")[["level", "basis"]].to_numpy().tolist() == [
        [5, "teacher"],
        [2, "teacher"],
    ]


def test_the_trust_page_shows_the_exports_figures(beside_demo, demo, monkeypatch):
    monkeypatch.setenv("STUDYTRAIL_STORE", str(beside_demo))
    text = text_of(visit("planning", {"planning_tab": "How far can I trust this?"}, course="demo"))
    assert all(
        f"{row.kappa:.2f} {row.macro_f1:.2f}" in text for row in demo.table("planning-check").itertuples()
    )
