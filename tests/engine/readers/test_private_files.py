"""Histories in disguise, what lies beside them in an archive, and passwords."""

import io
import json
import zipfile

import pandas as pd
import pytest

from studytrail.engine.errors import StudytrailError
from tests.builders import add, reading_of, said

ADDRESSES = [
    "https://www.google.com/search?q=tides",
    "https://hush.example/tides",
    "https://www.google.com/search?q=moon",
    "https://hush.example/moon",
]
VISITS = pd.DataFrame(
    {"Wo": ADDRESSES, "Was": "Hush page", "Wann": [f"2 March 2026 09:0{minute}" for minute in range(4)]}
)
SAFARI = json.dumps({"history": [{"url": ADDRESSES[0], "time_usec": 1772442000000000}]})
BOOKMARKS = (
    '<!DOCTYPE NETSCAPE-Bookmark-file-1><DL><DT><A HREF="https://hush.example/">Hush, my own page</A></DL>'
)
CONTACTS = "Name,Email\nHush Friend,hush@example.org\n"


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def workbook(**sheets):
    buffer = io.BytesIO()
    with pd.ExcelWriter(buffer, engine="xlsxwriter") as book:
        for name, rows in sheets.items():
            rows.to_excel(book, sheet_name=name, index=False)
    return buffer.getvalue()


def only_searches_are_stored(course, receipt):
    assert course.table("activity").text.dropna().tolist()[0] == "tides"
    assert "hush" not in said(receipt).lower()
    return b"hush" not in course.store.read_bytes().lower()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Verlauf.json", SAFARI),
        ("visits.csv", VISITS.to_csv(index=False)),
        ("visits.txt", VISITS.to_csv(index=False, sep="\t").encode("utf-16")),
        ("visits.xlsx", workbook(visits=VISITS)),
        ("visits.html", VISITS.to_html(index=False)),
    ],
    ids=["json", "csv", "utf-16", "workbook", "html"],
)
def test_nothing_else_is_read_from_an_archive_with_a_history(course, name, content):
    files = {name: content, "hush.csv": CONTACTS, "b.html": BOOKMARKS, "before.txt": "Hush, dear diary. " * 9}
    receipt = add(course, zipped(files), "export.zip", student="ada")
    assert "3 other files in export.zip" in said(receipt) and len(receipt.files) == 1
    assert only_searches_are_stored(course, receipt)


def test_nor_from_an_archive_whose_history_cannot_be_read(course):
    files = {
        "Takeout/Search.html": '<html><div class="outer-cell">https://hush.example</div>',
        "c.csv": CONTACTS,
    }
    with pytest.raises(StudytrailError, match="choose JSON"):
        add(course, zipped(files), "export.zip", student="ada")


def test_nor_from_the_other_sheets_of_a_workbook(course):
    content = workbook(friends=pd.read_csv(io.StringIO(CONTACTS)), visits=VISITS)
    assert only_searches_are_stored(course, add(course, content, "export.xlsx", student="ada"))


def test_an_archive_with_a_reading_list_is_read_whole(course):
    links = f"resource,url\nSearch,{ADDRESSES[0]}\nTides,https://sea.example/\n"
    assert len(add(course, zipped({"links.csv": links, "class.csv": CONTACTS}), "course.zip").files) == 2


@pytest.mark.parametrize(
    ("headings", "holds", "columns"),
    [
        (["Wo", "Was", "Wann"], None, None),
        (["Wo", "Name", "Wann"], None, None),
        (["resource", "title", "Wann"], None, None),
        (["Wo", "Was", "Wann"], "views", {"url": "Wo", "resource": "Was", "time": "Wann"}),
        (["Wo", "Was", "Wann"], "searches", {"text": "Was", "time": "Wann"}),
        (["Wo", "Was", "Wann"], "resources", {"resource": "Was"}),
    ],
)
def test_no_heading_or_map_makes_a_history_into_something_else(course, headings, holds, columns):
    receipt = add(course, VISITS.set_axis(headings, axis=1), student="ada", holds=holds, columns=columns)
    assert receipt.files[0].layout == "a browser history"
    assert only_searches_are_stored(course, receipt)


def test_a_platforms_log_of_addresses_is_still_read_by_its_map(course):
    log = VISITS.assign(Wo=[f"https://vle.example/{number}" for number in range(4)], Wer="ada")
    add(course, log, holds="views", columns={"student": "Wer", "url": "Wo", "time": "Wann"})
    assert course.table("activity").url.tolist() == log.Wo.tolist()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.csv", VISITS[["Wo", "Was"]].to_csv(index=False, header=False)),
        ("list.txt", "\n".join(f"{url} Hush page with a long title" for url in ADDRESSES)),
        ("list.html", "<html>" + "".join(f"<p>{url.replace('google', 'bing')} Hush" for url in ADDRESSES)),
        ("marks.html", BOOKMARKS),
        ("edited.json", f"// mine\n{SAFARI}"),
    ],
)
def test_a_history_without_times_and_bookmarks_are_refused_unquoted(name, content):
    with pytest.raises(StudytrailError, match="browser") as refusal:
        reading_of(content, name, student="ada")
    assert "hush" not in str(refusal.value).lower()


@pytest.mark.parametrize(
    "header",
    [
        "name,url,username,password",
        "a,b,login_username,login_password",
        "Titel,Ort,Wer,Passwort",
        "甲,乙,丙,密码",
    ],
)
def test_a_table_with_passwords_is_refused_alone_or_in_an_archive(course, header):
    table = f"{header}\nhush,https://hush.example/,hush@example.org,hush1\n"
    with pytest.raises(StudytrailError, match="passwords") as refusal:
        add(course, table)
    receipt = add(course, zipped({"a.csv": table, "b.csv": "student,name\n1,Ada Ash\n"}), "two.zip")
    assert "passwords" in said(receipt) and "hush" not in said(receipt) + str(refusal.value)
    assert course.table("students").name.tolist() == ["Ada Ash"]


@pytest.mark.parametrize(
    ("content", "layout"),
    [
        ("student,Quiz: Password,Pass\n1,5,1\n", "a mark sheet"),
        ("concept,group\npassword,security\n", "a concept list"),
        ("student,time,action,text\n1,2026-03-02 09:00,query,password\n", "activity"),
    ],
)
def test_a_lesson_on_passwords_is_no_list_of_them(content, layout):
    assert reading_of(content).layout == layout
