import datetime as dt
import json

import pandas as pd
import pytest

from studytrail.engine.text import urls
from tests.builders import add, search_log

VISITS = [
    ("09:00", "https://secret-before.example/", "link"),
    ("10:00", "https://www.google.de/search?q=cell+wall&client=secret", "generated"),
    ("10:01", "https://ada:secret@bio.example/page?id=4&utm_source=secret&token=secret#secret", "link"),
    ("10:02", "https://secret-other-tab.example/", "link"),
    ("10:03", "https://www.google.de/search?q=cell+wall&start=10", "link"),
    ("10:04", "https://mail.example/secret", "link"),
    ("10:05", "https://wiki.example/Cell_wall", "link"),
    ("10:06", "https://secret-typed.example/cell", "typed"),
    ("11:00", "https://moodle.school.example/mod/page?id=2&sesskey=secret", "typed"),
    ("11:01", "https://video.example/watch?v=course", "link"),
    ("11:02", "https://video.example/watch?v=secret", "link"),
]


def takeout(visits=VISITS, day="2026-03-02"):
    records = [
        {
            "url": url,
            "title": "",
            "page_transition": how.upper(),
            "time_usec": pd.Timestamp(f"{day} {time}").value // 1000,
        }
        for time, url, how in visits
    ]
    return json.dumps({"Browser History": records[::-1]})


def test_only_searches_their_pages_and_the_courses_sites_reach_the_store(course):
    add(course, "resource,url\nfilm,https://video.example/watch?v=course\n")
    add(
        course, takeout(), student="ada", sites=["school.example"], keep_sites=["bio.example", "wiki.example"]
    )
    activity = course.table("activity")
    assert list(zip(activity.action, activity.text.fillna(activity.url).fillna(""), strict=True)) == [
        ("query", "cell wall"),
        ("click", "https://bio.example/page?id=4"),
        ("click", ""),
        ("click", "https://wiki.example/Cell_wall"),
        ("view", "https://moodle.school.example/mod/page?id=2"),
        ("view", "https://video.example/watch?v=course"),
    ]
    stored = course.store.read_bytes()
    assert b"cell wall" in stored and b"secret" not in stored


def test_confirmed_dates_bound_this_history_and_the_next(course):
    add(course, takeout(), student="ada", since=dt.date(2026, 3, 2), until=dt.date(2026, 3, 2))
    two_days = "url,time\n" + "".join(
        f"https://bing.com/search?q=day{day},2026-03-0{day} 23:00\n" for day in (2, 3)
    )
    add(course, two_days, student="bo")
    assert course.table("activity").text.dropna().tolist() == ["cell wall", "day2"]


def test_a_removed_search_leaves_the_stores_bytes_and_does_not_come_back(course):
    add(course, takeout(), student="ada", keep_sites=["bio.example"])
    add(course, search_log(["atoms"], "ada", start="2026-03-09"))
    course.analyze()
    assert b"cell wall" in course.store.read_bytes()
    course.correct.remove_search("ada", "Cell  wall")
    add(course, takeout(VISITS[1:]), student="ada")
    assert course.table("tasks")["query"].tolist() == course.table("activity").text.tolist() == ["atoms"]
    for file in course.store.parent.glob("store*"):
        assert b"cell wall" not in file.read_bytes().lower() and b"bio.example/" not in file.read_bytes()


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("https://duckduckgo.com/?t=h&q=c%2B%2B+vector", "c++ vector"),
        ("https://uk.search.yahoo.com/search;_ylt=x?p=cells", "cells"),
        ("https://www.baidu.com/s?wd=%E7%81%AB%E5%B1%B1", "火山"),
        ("https://m.youtube.com/results?search_query=mitosis", "mitosis"),
        ("https://en.wikipedia.org/w/index.php?search=atom", "atom"),
        ("https://www.google.com/url?q=https://x.example", ""),
        ("https://www.google.com/maps/search?q=home", ""),
        ("https://mail.google.com/search?q=payslip", ""),
        ("https://shop.example/search?q=shoes", ""),
        ("http://[broken?q=x", ""),
    ],
)
def test_which_addresses_are_searches(url, words):
    assert urls.search_words(url) == words
