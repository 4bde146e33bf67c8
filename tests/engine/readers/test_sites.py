"""A history keeps a page's address and title only where they are known to be safe."""

import base64
import datetime as dt
import json

import pandas as pd
import pytest

from studytrail.engine.errors import StudytrailError
from studytrail.engine.model.options import ReadOptions
from studytrail.engine.privacy import safe_sites
from studytrail.engine.privacy.safe_sites import SiteRules, Standing
from studytrail.engine.text import urls
from tests.builders import add, reading_of, rows_of, said

PRIVATE_ADDRESSES = [
    "https://mail.google.com/mail/u/0/",
    "https://webmail2.college.example/",
    "https://secure.chase.com/overview",
    "https://my.town.bank/",
    "https://shop.example/en-gb/checkout/pay",
    "https://forum.example/login.php",
]
PUBLIC_ADDRESSES = [
    "https://data.worldbank.org/indicator/SP.POP.TOTL",
    "https://go.drugbank.com/drugs/DB00945",
    "https://docs.djangoproject.com/en/5.0/topics/auth/",
    "https://www.dailymail.example/science/",
    "https://mail.python.org/pipermail/tutor/",
    "https://payscale.example/accounting-basics",
]


def history(*pages, day="2026-03-02"):
    """A search before each page, which is an address or an address and a title."""
    rows = []
    for number, page in enumerate(pages):
        url, title = (page, "Hush") if isinstance(page, str) else page
        start = pd.Timestamp(f"{day} 09:00") + pd.Timedelta(minutes=5 * number)
        rows.append((f"https://duckduckgo.com/?q=tides+{number}", "", start))
        rows.append((url, title, start + pd.Timedelta(seconds=20)))
    return pd.DataFrame(rows, columns=["url", "title", "time"]).to_csv(index=False)


def standing(url, title="", **options):
    return SiteRules(ReadOptions(**options)).standing(url, title)


def test_whole_parts_of_an_address_say_whether_it_is_private():
    assert [url for url in PRIVATE_ADDRESSES + PUBLIC_ADDRESSES if urls.is_private(url)] == PRIVATE_ADDRESSES


@pytest.mark.parametrize(
    "url",
    [
        "https://de.m.wikipedia.org/wiki/Gezeiten",
        "https://en.wikipedia.org/wiki/Dune:_Part_Two",
        "https://www.britannica.com/science/tide",
        "https://stackoverflow.com/questions/1/login",
        "https://docs.djangoproject.com/en/5.0/topics/auth/",
        "https://www.bbc.co.uk/bitesize/guides/z1",
    ],
)
def test_reference_pages_pass(url):
    assert standing(url) is Standing.REFERENCE


@pytest.mark.parametrize(
    "url",
    [
        "https://mail.britannica.com/science/tide",
        "https://shop.britannica.com/",
        "https://britannica.com.evil.example/",
        "https://en.wikipedia.org@evil.example/wiki/Tide",
        "https://de.wikipedia.org/wiki/Benutzer:Ada",
        "https://en.wikipedia.org/wiki/Special%3AWatchlist",
        "https://stackoverflow.com/users/1/ada",
        "https://www.khanacademy.org/profile/ada",
        "https://learn.microsoft.com/en-us/users/ada/",
        "https://www.bbc.co.uk/news/1",
        "https://ada.github.io/diary",
        "https://ada.readthedocs.io/",
        "https://safe_sites.google.com/view/ada",
        "https://counselling.mit.edu/",
        "https://www.irs.gov/refunds",
        "https://www.nhs.uk/conditions/acne/",
    ],
)
def test_neighbours_of_reference_sites_do_not(url):
    assert standing(url) in (Standing.UNKNOWN, Standing.PRIVATE)


def test_every_listed_site_can_pass():
    entries = [
        f"https://{host.replace('LANG', 'fr')}{start}"
        for host, starts in safe_sites._reference_paths().items()
        for start in starts
    ]
    assert len(entries) > 400
    assert [url for url in entries if standing(url) is not Standing.REFERENCE] == []


@pytest.mark.parametrize(
    ("url", "title"),
    [
        ("https://ex01.college.example/owa/", ""),
        ("https://correo.college.example/", ""),
        ("https://post.college.example/?_task=mail", ""),
        ("https://post.college.example/", "Posteingang (4)"),
        ("https://post.college.example/", "Re: resit - ada@college.example - Post"),
        ("https://id.college.example/cas/login", ""),
        ("https://id.college.example/go?SAMLRequest=x", ""),
        ("https://id.college.example/", "College: Log in to the site"),
        ("https://college.example/moodle/login/index.php", ""),
        ("https://moodle.college.example/message/index.php", ""),
        ("https://moodle.college.example/user/view.php?id=4", "Bo Birch"),
    ],
)
def test_mail_sign_in_and_people_on_the_courses_own_domain_are_private(url, title):
    assert standing(url, title, sites=("college.example",)) is Standing.PRIVATE
    assert (
        standing("https://moodle.college.example/my/", "Dashboard", sites=("college.example",))
        is Standing.COURSE
    )


def test_any_other_page_is_a_click_with_its_time_and_is_named_nowhere(course):
    pages = [
        "https://hush.example/a",
        "https://mail.hush.example/",
        ("https://fr.wikipedia.org/wiki/Mer", "Mer"),
    ]
    slipped = "Hush,https://hush.example/b,https://hush.example/c\n"
    receipt = add(course, history(*pages) + slipped, student="ada")
    clicks = course.table("activity").query("action == 'click'")
    assert clicks.title.fillna("").tolist() == ["", "", "Mer"]
    assert clicks[:2][["url", "resource", "text"]].isna().all(axis=None)
    assert "2 opened pages" in said(receipt) and len(receipt.files[0].rejected) == 1
    assert "hush" not in (said(receipt) + receipt.files[0].rejected.to_csv()).lower()
    assert course.table("task-list").pages.sum() == 3
    assert b"hush" not in course.store.read_bytes().lower()


def test_a_ticked_site_is_one_host_and_keeps_only_pages_opened_from_searches():
    pages = ["https://www.sea.example/a", "https://my.sea.example/", "https://sea.example/account"]
    content = history(*pages) + "https://sea.example/later,Hush,2026-03-02 20:00:00\n"
    reading = reading_of(content, student="ada", keep_sites=("https://WWW.Sea.example/",))
    assert reading.tables[0].rows.url.dropna().tolist() == ["https://www.sea.example/a"]
    assert reading.other_sites.to_dict() == {"my.sea.example": 1, "sea.example": 1}


def test_ticked_sites_hold_for_the_next_history(course):
    add(course, history("https://sea.example/a"), student="ada", keep_sites=["sea.example"])
    add(course, history("https://sea.example/b", "https://hush.example/"), student="bo")
    assert course.table("activity").url.dropna().tolist() == [
        "https://sea.example/a",
        "https://sea.example/b",
    ]


def test_a_history_that_says_nothing_of_typed_addresses_keeps_no_unknown_page():
    visits = [
        {"url": "https://bing.com/search?q=tides", "time_usec": 1772442000000000},
        {"url": "https://doctor.example/results", "title": "Results", "time_usec": 1772442030000000},
    ]
    rows = rows_of(json.dumps({"history": visits}), student="ada")
    assert rows.action.tolist() == ["query", "click"] and rows[["url", "title"]].isna().all(axis=None)


def test_two_unnamed_pages_in_one_minute_are_two_pages(course):
    visits = ["https://bing.com/search?q=tides", "https://a.example/tides", "https://b.example/tides"]
    add(course, pd.DataFrame({"url": visits, "time": "2026-03-02 09:00"}), student="ada")
    assert course.table("task-list").pages.tolist() == [2]


PAGE = "https://en.wikipedia.org/wiki/Tide"


@pytest.mark.parametrize(
    "redirect",
    [
        "https://www.bing.com/ck/a?!&&p=1&u=a1"
        + base64.urlsafe_b64encode(PAGE.encode()).decode().rstrip("="),
        "https://www.bing.com/ck/a?u=a1%%%",
        "https://r.search.yahoo.com/_ylt=x/RU=https%3a%2f%2fen.wikipedia.org%2fwiki%2fTide/RK=2",
        "https://www.baidu.com/link?url=opaque",
        f"https://www.google.com/url?q={PAGE}",
    ],
)
def test_a_redirect_gives_the_page_once_with_its_title(redirect):
    rows = rows_of(history((redirect, "")) + f"{PAGE},Ebb,2026-03-02 09:00:21\n", student="ada")
    assert rows[rows.action == "click"][["url", "title"]].to_numpy().tolist() == [[PAGE, "Ebb"]]


def test_remembered_dates_that_leave_nothing_are_named_with_their_options(course):
    add(course, history(PAGE), student="ada", since=dt.date(2026, 3, 1), until=dt.date(2026, 3, 9))
    with pytest.raises(
        StudytrailError, match=r"2026-05-04.*2026-03-01 up to 2026-03-09.*--since and --until"
    ):
        add(course, history(PAGE, day="2026-05-04"), student="bo")
    with pytest.raises(StudytrailError, match=r"2026-03-09.*--until"):
        add(course, history(PAGE, day="2026-05-04"), student="bo", since=dt.date(2026, 5, 1))
