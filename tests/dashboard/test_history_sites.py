import datetime as dt

from tests.builders import add
from tests.dashboard.driving import finish_analysis, press, text_of, visit
from tests.engine.privacy.test_stored_sites import with_unchosen_sites
from tests.engine.readers.test_sites import PAGE, history


def tick(app, words):
    return next(box for box in app.checkbox if words in box.label).check()


def dropped(content):
    app = visit("upload")
    app.text_input[0].set_value("Course")
    return app.file_uploader[0].upload("visits.csv", content.encode()).run()


def as_bo(app):
    return next(box for box in app.selectbox if box.label == "Student").select("Bo Birch (2)").run()


def test_the_preview_shows_hosts_and_counts_alone_until_one_is_ticked(course):
    add(course, "student,name\n2,Bo Birch\n")
    course.analyze()
    app = as_bo(dropped(history(("https://sea.example/ebb", "Ebb"), "https://other.example/hush")))
    tick(app, "These dates").run()
    assert [box.label for box in app.checkbox[1:]] == ["`other.example` (1)", "`sea.example` (1)"]
    assert app.dataframe[0].value.title.dropna().tolist() == ["a page was opened", "a page was opened"]
    tick(app, "sea.example").run()
    sent = text_of(app) + app.dataframe[0].value.to_csv()
    assert "Ebb" in sent and "hush" not in sent.lower()
    finish_analysis(press(app, "Save 1 file"))
    assert course.table("activity").url.dropna().tolist() == ["https://sea.example/ebb"]
    assert b"other.example" not in course.store.read_bytes()


def test_dates_can_be_chosen_where_the_remembered_ones_leave_nothing(course):
    add(course, "student,name\n1,Ada Ash\n2,Bo Birch\n")
    add(course, history(PAGE), student="1", since=dt.date(2026, 3, 1), until=dt.date(2026, 3, 9))
    course.analyze()
    app = as_bo(dropped(history(PAGE, day="2026-05-04")))
    assert "runs from 4 May 2026" in text_of(app)
    app.date_input[1].set_value(dt.date(2026, 5, 31))
    tick(app, "These dates").run()
    finish_analysis(press(app, "Save 1 file"))
    assert course.table("tasks").student.tolist() == ["1", "2"]


def test_stored_sites_are_announced_until_they_are_chosen(course):
    with_unchosen_sites(course)
    course.analyze()
    assert "4 pages on sites that nobody has chosen" in text_of(visit("overview"))
    app = visit("settings", {"settings_tab": "Privacy"})
    for words in ("sea.example", "3 pages go for good"):
        app.session_state["settings_tab"] = "Privacy"
        tick(app, words).run()
    app.session_state["settings_tab"] = "Privacy"
    finish_analysis(press(app, "Save the choice"))
    assert "nobody has chosen" not in text_of(visit("overview"))
    assert course.table("activity").title.dropna().tolist() == ["Sea", "Tide", "Cells"]
