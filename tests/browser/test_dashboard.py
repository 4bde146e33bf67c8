import http.client
import re
import sys

import pandas as pd
import psutil
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from studytrail.engine.exporting.reports import Printer
from studytrail.engine.store.connection import writing
from tests.browser.driving import choose, click_node, open_page, open_tab, server, settle, upload
from tests.builders import HOSTILE, PROJECT, add, search_log, shared
from tests.dashboard.driving import TABS


def assert_whole(page):
    """No failure is shown, and nothing runs off the side of the screen."""
    expect(page.locator(".trail-notice.problem, [data-testid=stException]")).to_have_count(0)
    assert page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth <= main.clientWidth")


def every_view(page):
    """Open each page, and each of its tabs."""
    for name in page.get_by_test_id("stSidebarNavLink").all_inner_texts():
        open_page(page, name.split("\n")[-1])
        for tab in page.get_by_role("tab").all_inner_texts() or [None]:
            if tab:
                open_tab(page, tab)
            assert_whole(page)
            yield name, tab


def walk_the_student(page):
    open_page(page, "Student")
    for tab in TABS:
        open_tab(page, tab)
        assert_whole(page)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_click_opens_a_student_whose_link_works_by_itself(page, demo_address, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{demo_address}/?course=demo")
    link = page.locator("a[data-student]").nth(1)
    name = link.inner_text()
    assert_whole(page)
    link.click()
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    page.goto(page.url)
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    assert re.search(r"student=[0-9a-f]{12}$", page.url)
    walk_the_student(page)


def test_a_click_in_the_class_table_opens_that_student(page, demo_address):
    page.goto(f"{demo_address}/?course=demo")
    first = page.locator("a[data-student]").first.inner_text()
    page.get_by_test_id("stDataFrame").scroll_into_view_if_needed()
    settle(page)
    page.get_by_test_id("stDataFrame").click(position={"x": 60, "y": 52})
    expect(page.get_by_role("heading", name=first)).to_be_visible()


def test_a_node_of_a_large_tree_shows_its_searches_pages_and_code(page, course, address):
    topics = [f"{first}{second}{first}um" for first in "bdfgklmnpr" for second in ("a", "eo", "ix")]
    logs = [search_log([topic] * 10, start=f"2026-03-{day + 1:02} 09:00") for day, topic in enumerate(topics)]
    after = logs[-1].tail(1).assign(time=logs[-1].time.max() + pd.Timedelta("1min"))
    click = after.assign(action="click", text=None, url="http://example.org/page", title="The last page")
    add(course, pd.concat([*logs, click, after.assign(action="snapshot", text="print('last code')")]))
    course.analyze()
    page.goto(f"{address}/student")
    open_tab(page, "Tasks")
    expect(page.get_by_text("300 searches")).to_be_visible()
    click_node(page, topics[-1].capitalize())
    expect(page.get_by_role("link", name="The last page")).to_be_visible()
    expect(page.get_by_text("print('last code')")).to_be_visible()
    assert page.locator(".trail-tree").evaluate("(box) => box.network.getScale()") == 1


def test_users_text_stays_text_on_every_page(page, course, address, tmp_path):
    people = [f"{number} {HOSTILE}" for number in range(4)]
    log = pd.concat(search_log([HOSTILE] * 6, person) for person in people).assign(assignment=HOSTILE)
    tables = [
        pd.DataFrame({"student": people, "name": HOSTILE, "section": people}),
        pd.concat(
            [
                log,
                log.assign(action="click", title=HOSTILE, url="javascript:alert(1)"),
                log.assign(action="snapshot"),
            ]
        ),
        pd.DataFrame(
            {"student": people * 2, "assessment": people[:1] * 4 + people[1:2] * 4, "test": HOSTILE}
        ).assign(phase=["pre"] * 4 + ["post"] * 4, score=[1] * 7 + [HOSTILE], max_score=10),
        pd.DataFrame({"resource": [HOSTILE], "title": HOSTILE, "url": "javascript:alert(1)"}),
        pd.DataFrame({"concept": [HOSTILE], "group": HOSTILE}),
        pd.DataFrame({"student": people, "phase": "post", "text": HOSTILE}),
        pd.concat(
            pd.DataFrame({"student": one, "recording": HOSTILE, "time_ms": range(0, 500, 10), "x": 1, "y": 1})
            for one in people
        ),
    ]
    files = [tmp_path / f"![{number}](x).csv" for number in range(len(tables))]
    for table, file in zip(tables, files, strict=True):
        table.to_csv(file, index=False)
    upload(page, address, HOSTILE, files)
    expect(page.get_by_role("heading", name="<img src=http://leak.invalid/b.png")).to_be_visible()
    reports = []
    for _ in every_view(page):
        expect(page.locator("[data-testid=stMain] img, a[href^=javascript]")).to_have_count(0)
        for link in page.locator("a.trail-download").all():
            answer = page.request.get(address + link.get_attribute("href"))
            assert answer.ok
            if ".html" in answer.headers["content-disposition"]:
                reports.append(answer.text())
    assert len(reports) == 3
    for report in reports:
        page.goto("about:blank")
        page.set_content(report)
        expect(page.locator("img, script, a")).to_have_count(0)
        expect(page.get_by_text("![x](http://leak").first).to_be_visible()


def test_hidden_names_are_on_no_page_and_axe_finds_nothing_serious(page, demo, demo_address):
    people, sent, faults = demo.table("students"), [], set()
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sent.append(frame)))
    page.goto(f"{demo_address}/?course=demo&hidden=1")
    expect(page.locator("a[data-student]").first).to_contain_text("Student ")
    for view in every_view(page):
        page.evaluate(Axe().axe_script)
        found = page.evaluate(
            "axe.run({include: ['.stHtml, .trail-linked, .trail-tree']}, {resultTypes: ['violations']})"
        )
        faults |= {
            (view, one["id"], one["nodes"][0]["html"][:80])
            for one in found["violations"]
            if one["impact"] in ("serious", "critical")
        }
    assert faults == set()
    everything = b"".join(sent)
    assert b"Student " in everything
    assert [text for text in (*people.name, *people.email.dropna()) if text.encode() in everything] == []


def test_a_student_can_be_opened_by_keyboard(page, demo_address):
    page.goto(f"{demo_address}/?course=demo")
    name = page.locator("a[data-student]").first.inner_text()
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.locator("a[data-student]:focus").count():
            break
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    settle(page)
    page.get_by_role("tab", name="At a glance").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.get_by_role("tab", name="Tasks")).to_have_attribute("aria-selected", "true")


@pytest.mark.parametrize(
    ("folder", "overview", "tab", "student"),
    [
        ("search-study", "127 students took both tests", "Tasks", "opened"),
        ("oulad/AAA-2013J", "323 students", "Learning", "TMA 1752"),
        ("lund", "12 students", "Attention", "4,988"),
    ],
)
def test_real_data_goes_in_by_the_upload_page(page, address, folder, overview, tab, student):
    upload(
        page, address, "Real", [path for path in shared(f"data/{folder}").iterdir() if path.stem != "truth"]
    )
    expect(page.get_by_text(overview).first).to_be_visible()
    assert_whole(page)
    walk_the_student(page)
    if folder == "lund":
        choose(page, "Student", "TH34")
    open_tab(page, tab)
    expect(page.get_by_text(student).first).to_be_visible()


@pytest.mark.parametrize("by_streamlit", [False, True])
def test_the_server_is_for_this_computer_only_however_it_is_started(course, by_streamlit):
    folder = course.store.parent / ".streamlit"
    folder.mkdir()
    (folder / "config.toml").write_text("[server]\naddress = '127.0.0.2'\n")
    command = (
        sys.executable,
        "-m",
        "streamlit",
        "run",
        PROJECT / "dashboard/app.py",
        "--server.headless=true",
        "--server.port",
    )
    with server(course.store, *[command] * by_streamlit) as address:
        port = int(address.rpartition(":")[2])
        sockets = [
            one
            for child in psutil.Process().children()
            for one in child.net_connections()
            if one.laddr.port == port
        ]
        assert {one.laddr.ip for one in sockets if one.status == "LISTEN"} == {"127.0.0.1"}
        for headers, status in (
            ({}, 200),
            ({"Host": "rebound.invalid"}, 403),
            ({"Origin": "http://other.invalid"}, 403),
        ):
            connection = http.client.HTTPConnection("127.0.0.1", port)
            connection.request("GET", "/", headers=headers)
            with connection.getresponse() as response:
                assert response.status == status
                assert status != 200 or "default-src 'self'" in response.headers["Content-Security-Policy"]
            connection.close()


def test_a_students_report_prints_on_one_page(page, demo):
    students = demo.table("support").student[:8]
    with demo.analysed() as opened:
        reports = list(map(Printer(*opened).student_report, students))
    for report in reports:
        page.set_content(report)
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 1


def test_a_page_says_when_it_is_waiting_for_an_import(page, course, address):
    add(course, "student,assessment,score,max_score\na,Quiz,1,10\n")
    course.analyze()
    with writing(course.store):
        page.goto(address)
        expect(page.get_by_text("Waiting for the store")).to_be_visible()
    expect(page.get_by_role("heading", name="Who needs help")).to_be_visible()
