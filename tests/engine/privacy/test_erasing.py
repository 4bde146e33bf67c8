import datetime as dt
import json

import pytest

from studytrail.engine.api import Course, back_up, restore
from studytrail.engine.model.decisions.privacy import FirstErasures
from studytrail.engine.store import courses
from studytrail.engine.store.connection import writing
from studytrail.engine.store.settling import decide
from tests.builders import add, every_text, said, search_log

MOODLE_LOG = (
    "Time,Event context,Component,Event name,Description\n"
    "2026-03-02 09:00,File: Notes,File,Course module viewed,The user with id '7001' viewed it.\n"
    "2026-03-02 09:05,File: Notes,File,Course module viewed,The user with id '7002' viewed it.\n"
)
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11)\nPoints Possible,,,,,10\n"
    '"Ash, Ada",7001,,,A,5\n"Quill, Zed",7002,,,A,6\n'
)
ROSTER = "student,name,email\n0101,Zed Quillfeather,zq@example.org\n0102,Ada Ash,ada@example.org\n"


def ids(course):
    return course.table("students").student.tolist()


@pytest.mark.parametrize(
    ("first", "erased", "again"),
    [
        (MOODLE_LOG, "7002", "student,Quiz\n7001,4\n7002,5\n"),
        (CANVAS, "7002", "student,Test A\n7001,4\n7002,5\n"),
        ("student,Quiz\n7001,4\n7002,5\n", "7002", MOODLE_LOG),
        (ROSTER, "0101", "student,Quiz\n101,4\n0102,5\n"),
        (ROSTER, "0101", "username,Quiz\n0101,4\n0102,5\n"),
        ("student,Quiz\nzq,4\nab,5\n", "zq", "username,Test A\nZQ,4\nab,5\n"),
        (
            "student,name,Quiz\n1,Zoë Quill,4\n2,Ada Ash,5\n",
            "1",
            'name,email,Test A\n"Quill, Zoe",z@x.org,4\n',
        ),
    ],
    ids=["log", "canvas", "log later", "zeros", "as login", "letter case", "name and email"],
)
def test_whatever_would_have_joined_an_erased_student_keeps_them_out(course, first, erased, again):
    add(course, first)
    course.correct.erase_student(erased)
    left = ids(course)
    assert "erased" in said(add(course, again, "again.csv"))
    assert ids(course) == left


def test_someone_else_with_the_number_of_an_erased_students_account_gets_in(course):
    add(course, CANVAS)
    course.correct.erase_student("7002")
    add(course, "student,name\n7002,Bea Birch\n")
    assert "Bea Birch" in course.table("students").name.tolist()


def test_a_student_erased_by_the_first_release_stays_out(course):
    add(course, "student,Quiz\n7001,4\n")
    with writing(course.store) as connection:
        connection.execute("UPDATE courses SET key = 'abc'")
        # What release 0.1.0 kept of Moodle's user 7002 in a course with this key.
        kept = FirstErasures(("16b2a0595d5886a2ae909b4943915ce9",))
        decide(connection, courses.require(connection, "Course").id, [(kept, None)], None)
    add(course, MOODLE_LOG, "log.csv")
    add(course, "student,Test A\n7001,4\n7002,5\n", "marks.csv")
    assert ids(course) == ["7001"]


def test_an_erased_name_leaves_everyones_text_and_a_later_copy_counts_once(course):
    log = search_log(["is zed quillfeather ill", "ash tree", "QuillfeatherNotes.pdf"], "0102")
    add(course, ROSTER)
    add(course, log, "log.csv")
    add(course, "student,Resit for Zed Quillfeather\n0102,4\n", "resit.csv")
    course.correct.note_contact("0102", "Works with zq@example.org")
    course.correct.set_maximum("Resit for Zed Quillfeather", 8)
    course.correct.erase_student("0101")
    add(course, log.assign(seconds=1), "Log, with Quillfeather.csv")
    assert not any(trace in every_text(course.store) for trace in (b"quillfeather", b"zq@example"))
    texts = course.table("activity").text.str.replace(r" #\d+", "", regex=True)
    assert texts.tolist() == ["is [erased] ill", "ash tree", "[erased]Notes.pdf"]
    assert course.table("scores").max_score.tolist() == [8]
    assert course.table("contacts").note.item().startswith("Works with [erased #")


def test_erasing_leaves_ordinary_words_and_a_siblings_surname(course):
    add(course, "student,name\n1024,Max Newton\n2,Ife Okonjo\n3,Ade Okonjo\n")
    texts = ["max of range(1024)", "Newton's laws", "ade okonjo"]
    add(course, search_log(texts, "3"), "log.csv")
    course.correct.erase_student("1024")
    course.correct.erase_student("2")
    assert course.table("activity").text.tolist() == texts


def test_erasing_names_those_who_may_be_the_same_person(course):
    add(course, "student,Quiz\n0429,4\n")
    add(course, "student,Test A\n429,4\n", "other.csv")
    assert course.correct.erase_student("0429") == ["429"]


def retitle(course, query, title):
    searches = course.table("tasks")
    course.correct.regroup("a", [searches[searches["query"] == query]], title)


def test_an_undone_upload_is_in_no_byte_of_the_store(course):
    add(course, search_log(["volcano"] * 3))
    add(
        course,
        history_of(("https://www.google.com/search?q=xylophone+tuning", 0)),
        "Marzipan.json",
        student="a",
    )
    retitle(course, "xylophone tuning", "Xylophone tuning, again")
    retitle(course, "volcano", "Geology")
    course.analyze()
    course.undo()
    assert not any(trace in every_text(course.store) for trace in (b"xylophone", b"marzipan"))
    assert set(course.table("tasks").task_title) == {"Geology"}


def test_a_file_read_again_with_narrower_dates_leaves_nothing_of_the_rest(course):
    visits = [
        {"url": f"https://www.google.com/search?q={words}", "time_usec": 1_772_000_000_000_000 + at * 10**12}
        for at, words in enumerate(["xylophone", "volcano"])
    ]
    add(course, json.dumps({"Browser History": visits}), "history.json", student="a")
    course.analyze()
    add(course, json.dumps({"Browser History": visits}), "history.json", since=dt.date(2026, 3, 1))
    assert b"volcano" in every_text(course.store)
    assert b"xylophone" not in every_text(course.store)


def test_a_removed_search_leaves_the_teachers_titles_and_notes(course):
    add(course, search_log(["volcano", "xylophone rash", "volcano ash"]))
    searches = course.table("tasks")
    course.correct.regroup("a", [searches], "Volcano and xylophone")
    course.correct.note_contact("a", "Asked about Xylophone rash, kindly")
    course.correct.remove_search("a", "xylophone rash")
    assert b"xylophone" not in every_text(course.store)
    assert course.table("contacts").note.tolist() == ["Asked about [removed], kindly"]
    assert course.table("tasks").task.nunique() == 1


def test_removals_and_erasures_outlast_a_restore(course, tmp_path):
    add(course, ROSTER)
    add(course, search_log(["volcano", "xylophone rash", "zed quillfeather"], "0102"), "log.csv")
    course.correct.set_teachers(["ann@example.org", "bob@example.org"])
    back_up(course.store, tmp_path / "backup")
    course.correct.change_teachers(remove=["bob@example.org"])
    course.correct.remove_search("0102", "xylophone rash")
    course.correct.erase_student("0101")
    add(course, "student\nlater\n", "later.csv")
    restore(course.store, tmp_path / "backup")
    assert ids(course) == ["0102"]
    assert course.teachers() == ["ann@example.org"]
    assert not any(trace in every_text(course.store) for trace in (b"quillfeather", b"xylophone"))
    assert "erased" in said(add(course, "student,Quiz\n0101,4\n0102,5\n", "marks.csv"))


def test_a_backup_is_restored_over_a_damaged_store(course, tmp_path):
    add(course, ROSTER)
    back_up(course.store, tmp_path / "backup")
    course.store.write_bytes(b"damaged" * 5000)
    restore(course.store, tmp_path / "backup")
    assert ids(Course("Course")) == ["0101", "0102"]


def test_an_undo_keeps_the_store_that_a_restore_set_aside(course, tmp_path):
    add(course, ROSTER)
    back_up(course.store, tmp_path / "backup")
    aside = restore(course.store, tmp_path / "backup")
    course.undo()
    assert aside.exists()


def test_erasing_spares_longer_words_a_classmates_name_and_round_numbers(course):
    add(course, "student,name\n10000,Ermina Petrov\n2,Anna Petrova\n")
    names = ["Germination", "Terminal", "Review of Petrova", "range(10000)"]
    add(course, f"student,{','.join(names)},Resit Ermina,Resit Ermina Petrov\n2,1,2,3,4,5,6\n", "marks.csv")
    course.correct.erase_student("10000")
    scores = course.table("scores").set_index("assessment").score
    assert scores[names].tolist() == [1, 2, 3, 4]
    assert sorted(scores) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("name", "written"), [("王伟", "王伟"), ("Łukasz Wójcik", "Lukasz"), ("Jürgen Weiß", "Juergen Weiss")]
)
def test_a_name_is_erased_in_any_script_or_spelling(course, name, written):
    add(course, f"student,name\n1,{name}\n2,Ada Ash\n")
    add(course, search_log([f"ask {written}"], "2"), "log.csv")
    course.correct.erase_student("1")
    assert course.table("activity").text.item().startswith("ask [erased #")


def history_of(*visits):
    rows = [
        {"url": url, "title": "", "time_usec": (1_772_000_000 + second) * 10**6} for url, second in visits
    ]
    return json.dumps({"Browser History": rows})


def test_a_search_gone_back_to_much_later_takes_all_its_pages_with_it(course):
    search = "https://www.google.com/search?q=xylophone"
    page = "https://en.wikipedia.org/wiki/Xylophone"
    visits = [
        (search, 0),
        (page, 20),
        (search, 1500),
        (f"{page}_care", 3000),
        (search, 9000),
        (f"{page}s", 9020),
    ]
    add(course, history_of(*visits, ("https://www.google.com/search?q=tides", 9900)), "h.json", student="a")
    assert course.table("activity").action.tolist().count("click") == 3
    course.correct.remove_search("a", "xylophone")
    assert course.table("activity").text.tolist() == ["tides"]


def test_the_choice_of_sites_outlasts_a_restore(course, tmp_path):
    visits = [("https://www.google.com/search?q=rash", 0), ("https://hush.example/marzipan", 20)]
    add(course, history_of(*visits), "h.json", student="a", keep_sites=["hush.example"])
    back_up(course.store, tmp_path / "backup")
    course.correct.keep_sites([])
    restore(course.store, tmp_path / "backup")
    assert b"marzipan" not in every_text(course.store)
    assert course.table("activity").action.tolist() == ["query", "click"]


def test_an_undo_leaves_a_word_that_the_teacher_also_used(course):
    add(course, search_log(["exam", "osmosis"]))
    course.correct.note_contact("a", "Will resit the exam on osmosis")
    retitle(course, "osmosis", "Osmosis, at last")
    course.undo()
    add(course, search_log(["exam", "osmosis"]))
    assert course.table("contacts").note.tolist() == ["Will resit the exam on osmosis"]
    assert "Osmosis, at last" in course.table("tasks").task_title.tolist()
