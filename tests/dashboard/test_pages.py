import subprocess
import sys

import pandas as pd
import pytest

from studytrail.dashboard.features.searches.tree_chart import outline
from studytrail.engine.api import Course
from tests.builders import EXAMPLES, PROJECT, add
from tests.dashboard.driving import PAGE_TABS, PAGES, TABS, finish_analysis, press, text_of, visit

EVERY_VIEW = [
    ("overview", "no tabs", None),
    ("upload", "no tabs", None),
    *(("student", "student_tab", tab) for tab in TABS),
    *((page, key, tab) for page, (key, tabs) in PAGE_TABS.items() for tab in tabs),
]
NO_ACTIVITY = "Upload an activity log to see this."
NO_SEARCHES = "Upload a log of web searches to see this."
NO_GAZE = "Upload an eye tracker's export to see this."
NO_GAINS = "Upload the scores of a pre-test and a post-test to see gains."
WITH_ONLY_A_ROSTER = {
    ("overview", None): [
        "2 students",
        "Upload marks, or an activity log that covers several days, to see who needs help.",
        NO_ACTIVITY,
        NO_GAINS,
        NO_SEARCHES,
    ],
    ("upload", None): ["Drop in exports as they are", "Already in this course"],
    ("student", "At a glance"): [
        "Nothing of this student's has a date. An activity log would fill this.",
        NO_ACTIVITY,
        "Upload a resource list, or a log of what the class has opened.",
    ],
    ("student", "Tasks"): [NO_SEARCHES],
    ("student", "Planning"): [NO_SEARCHES],
    ("student", "Attention"): [NO_GAZE],
    ("student", "Learning"): [NO_GAINS, "Upload marks to see them here."],
    ("task_map", None): [NO_SEARCHES],
    ("learning", "Gains"): [NO_GAINS],
    ("learning", "Questions"): ["Upload a quiz export with a mark for each question to see this."],
    ("learning", "Concepts"): ["Upload question marks with a concept column"],
    ("learning", "Essays"): ["Upload essays written before and after"],
    ("learning", "Resources"): ["Upload an activity log that names resources or pages to see this."],
    ("attention", None): [NO_GAZE],
    ("outreach", "Messages"): ["Nobody is on the help list, so there is nobody to write to."],
    ("outreach", "Reading lists"): ["A replay needs over two weeks of activity"],
    ("outreach", "Reports and tables"): ["Download the class report"],
    ("planning", "Rate logs"): [NO_SEARCHES],
    ("planning", "How far can I trust this?"): ["Not yet checked. Rate a log of each of"],
    ("settings", "People"): ["Nothing to confirm."],
    ("settings", "Marks"): ["Upload marks to choose how they are counted."],
    ("settings", "Assignment dates"): ["Searches and visits that name no assignment"],
    ("settings", "Concepts"): ["Upload the resources' pages or documents, and a list will be proposed."],
    ("settings", "Time zone"): ["For times that name no zone."],
    ("settings", "Language"): ["It decides which words are one"],
    ("settings", "Screen"): ["Only for eye tracking whose files do not describe their screen."],
    ("settings", "Privacy"): ["One student's data", "Erase the course"],
    ("settings", "Changes"): ["Your corrections, notes and settings will be listed here"],
}


def failures_of(app):
    return [html.proto.body for html in app.get("html") if 'role="alert"' in html.proto.body]


@pytest.fixture(scope="module")
def roster_store(tmp_path_factory):
    course = Course("Course", tmp_path_factory.mktemp("roster") / "store.duckdb")
    add(course, "student,name\n1,Ann Lee\n2,Bo Chan\n")
    course.analyze()
    return course.store


@pytest.fixture
def in_roster_course(roster_store, monkeypatch):
    monkeypatch.setenv("STUDYTRAIL_STORE", str(roster_store))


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


@pytest.mark.parametrize(("page", "key", "tab"), EVERY_VIEW)
def test_with_only_a_roster_each_page_says_what_would_fill_it(in_roster_course, page, key, tab):
    app = visit(page, {key: tab})
    assert failures_of(app) == []
    for line in WITH_ONLY_A_ROSTER[page, tab]:
        assert line in text_of(app)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_with_one_kind_of_data_no_page_fails(course, path):
    course.import_files(path)
    course.analyze()
    assert "Upload" in text_of(visit())
    for page, (key, tabs) in PAGE_TABS.items():
        for tab in tabs:
            app = visit(page, {key: tab})
            assert text_of(app)
            assert failures_of(app) == []
    for tab in TABS:
        app = visit("student", {"student_tab": tab})
        text = text_of(app)
        assert text and " nan" not in text.lower()
        assert failures_of(app) == []


@pytest.mark.parametrize(
    ("page", "key", "tab"), [(page, key, tab) for page, (key, tabs) in PAGE_TABS.items() for tab in tabs]
)
def test_every_tab_of_the_class_pages_is_filled_by_the_demo(in_demo, page, key, tab):
    app = visit(page, {key: tab}, course="demo")
    assert " nan" not in text_of(app).lower()
    is_empty = any('"trail-empty"' in html.proto.body for html in app.get("html"))
    # No teacher has changed anything in a new demo.
    assert is_empty == (tab == "Changes")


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
