import subprocess
import sys

import pandas as pd
import pytest

from studytrail.dashboard.features.searches.tree_chart import outline
from tests.builders import EXAMPLES, PROJECT, add
from tests.dashboard.driving import PAGE_TABS, PAGES, TABS, finish_analysis, press, text_of, visit


@pytest.fixture
def in_demo(beside_demo, monkeypatch):
    monkeypatch.setenv("STUDYTRAIL_STORE", str(beside_demo))


def test_an_empty_store_opens_on_the_welcome_which_leads_to_the_demo(in_demo):
    app = visit()
    assert [button.label for button in app.button] == ["Upload files", "Open the demo"]
    assert "Who needs help" in text_of(press(app, "Open the demo"))


@pytest.mark.parametrize("page", PAGES)
def test_the_demo_is_marked_as_simulated_on_every_page(in_demo, page):
    assert "Simulated course" in text_of(visit(page, course="demo"))


def test_the_overview_shows_the_stored_figures_and_filters_them(in_demo, demo):
    app = visit(course="demo")
    assert f"Need help {demo.table('support').flagged.sum()} of 39 students" in text_of(app)
    assert "No activity at all" in text_of(app)
    app.selectbox(key="Section-demo").select("Monday lab").run()
    assert set(app.dataframe[0].value.Section) == {"Monday lab"}
    app.selectbox(key="Assignment-demo").select("A2 Word counter").run()
    assert "Activity and planning are for A2 Word counter" in text_of(app)


@pytest.mark.parametrize(
    ("tab", "expected"),
    list(
        zip(
            TABS,
            ("What to read next", "pages opened", "Rests on", "Fixations a minute", "Essay after"),
            strict=True,
        )
    ),
)
def test_each_tab_of_a_student(in_demo, tab, expected):
    app = visit("student", course="demo")
    app.session_state["student_tab"] = tab
    app.selectbox(key="student_choice").select_index(0).run()
    assert expected in text_of(app)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_with_one_kind_of_data_every_page_says_what_would_fill_the_rest(course, path):
    course.import_files(path)
    course.analyze()
    assert "Upload" in text_of(visit())
    for page, (key, tabs) in PAGE_TABS.items():
        assert all(text_of(visit(page, {key: tab})) for tab in tabs)
    for tab in TABS:
        text = text_of(visit("student", {"student_tab": tab}))
        assert text and " nan" not in text.lower()


@pytest.mark.parametrize(
    ("page", "key", "tab"), [(page, key, tab) for page, (key, tabs) in PAGE_TABS.items() for tab in tabs]
)
def test_every_tab_of_the_class_pages_is_filled_by_the_demo(in_demo, page, key, tab):
    app = visit(page, {key: tab}, course="demo")
    assert " nan" not in text_of(app).lower() and not any(
        '"trail-empty"' in html.proto.body for html in app.get("html")
    )


def test_a_link_to_nobody_shows_nobody(in_demo):
    text = text_of(visit("student", course="demo", student="unknown"))
    assert "not in this course" in text and "class median" not in text


def test_a_link_to_another_store_shows_no_course(course):
    add(course, "student\n1\n")
    assert "not open to you" in text_of(visit(course="unknown"))


def test_namesakes_can_be_told_apart(course):
    add(course, "student,name\n1,Ann Lee\n2,Ann Lee\n")
    course.analyze()
    assert visit("student").selectbox(key="student_choice").options == ["Ann Lee (1)", "Ann Lee (2)"]


def test_upload_asks_previews_saves_analyses_and_undoes(course):
    app = visit("upload")
    app.text_input[0].set_value("Course")
    app.file_uploader[0].upload(
        "log.csv", b"student,time,action\na,03/04/2026,view\na,04/04/2026,view\na,,view\n"
    ).run()
    assert "reads both ways" in text_of(app) and app.button[0].disabled
    app.radio[0].set_value("dmy").run()
    assert "from 3 Apr 2026 to 4 Apr 2026" in text_of(app) and 'row 4, column "time"' in text_of(app)
    assert not course.store.exists()
    assert "Saved to Course" in text_of(press(app, "Save 1 file"))
    assert len(course.table("activity")) == 2
    press(finish_analysis(app), "Upload more")
    next(box for box in app.selectbox if "wrong file" in box.label).select_index(0).run()
    finish_analysis(press(app, "Undo"))
    assert course.table("activity").empty


def test_pages_load_no_model_library(in_demo):
    script = (
        "import sys; from tests.dashboard.driving import TABS, visit; "
        "[visit('student', {'student_tab': tab}, course='demo') for tab in TABS]; visit('upload'); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", script], cwd=PROJECT, capture_output=True, text=True, check=True
    ).stdout.split()
    assert "studytrail.dashboard.features.searches.tasks" in loaded
    assert not {"torch", "gensim", "sklearn", "numba"} & set(loaded)


def test_a_small_tree_is_all_open_and_a_large_one_only_along_the_chosen_node():
    def searches(count):
        rows = [(at // 10 + 1, at % 10 // 5 + 1, "task", "subtask", f"q{at}") for at in range(count)]
        return pd.DataFrame(rows, columns=["task", "subtask", "task_title", "subtask_title", "query"])

    assert [node.kind for node in outline(searches(5), "All", "all")] == ["root", "task", *["search"] * 5]
    kinds = [node.kind for node in outline(searches(300), "All", "all/task3/subtask2")]
    assert [kinds.count(kind) for kind in ("task", "subtask", "search")] == [30, 2, 5]
