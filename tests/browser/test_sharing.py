"""One shared server for all of these, so each test has teachers and courses of its own."""

import shutil
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from studytrail.engine.api import Course
from studytrail.engine.demo.install import DEMO_COURSE
from studytrail.engine.location import demo_store_path
from tests.browser.department import (
    MARKS,
    key_of,
    new_browser,
    set_claims,
    shared_server,
    sign_in,
    sign_out,
    signed_in,
    taught_course,
)
from tests.browser.driving import choose, free_port, open_page, open_tab, settle, upload

# Two seconds are promised; the rest is for a busy test machine.
AT_ONCE = 6_000


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    return tmp_path_factory.mktemp("shared") / "store.duckdb"


@pytest.fixture(scope="module")
def site(store, provider):
    with shared_server(store, provider, free_port()) as address:
        yield address


def report_link(page, site):
    return site + page.get_by_role("link", name="Report to print").get_attribute("href")


def expect_signed_out(page, timeout=AT_ONCE):
    expect(page.get_by_text("Sign in to see your courses")).to_be_visible(timeout=timeout)
    assert "Pupil" not in page.content()


def test_a_course_is_open_only_to_its_teachers(browser, store, site, tmp_path):
    heads = taught_course(store, "Heads", "Head@example.org")
    taught_course(store, "Bobs", "bob@example.org")
    with (
        signed_in(browser, f"{site}/student", "head@example.org") as head,
        signed_in(browser, site, "bob@example.org") as bob,
    ):
        report = report_link(head, site)
        assert "Pupil of Heads" in head.request.get(report).text()
        assert bob.request.get(report).status == 403
        with new_browser(browser) as stranger:
            assert stranger.request.get(report).status == 403

        bob.goto(f"{site}/student?course={key_of(heads)}")
        expect(bob.get_by_text("not open to you")).to_be_visible()
        assert "Heads" not in bob.content()
        bob.goto(f"{site}/upload")
        for name, refusal in (("heads", "Another teacher's course"), ("New", "To start a new one")):
            bob.get_by_label("Course name", exact=True).fill(name)
            bob.keyboard.press("Enter")
            expect(bob.get_by_text(refusal)).to_be_visible()
            expect(bob.locator("input[type=file]")).to_have_count(0)

        (tmp_path / "marks.csv").write_text(MARKS.format("New"))
        upload(head, site, "New", [tmp_path / "marks.csv"])
        assert Course("New", store).teachers() == ["head@example.org"]


def test_signing_out_closes_an_idle_tab_and_spoils_a_copy_of_the_cookie(browser, store, site):
    taught_course(store, "Cats", "cat@example.org")
    with signed_in(browser, site, "cat@example.org") as first, new_browser(browser) as copy:
        second = first.context.new_page()
        sockets = []
        second.on("websocket", lambda socket: sockets.append(urlsplit(socket.url).path))
        second.goto(site)
        open_page(second, "Student")
        report = report_link(second, site)
        assert sockets.count("/watch") == 1
        copy.context.add_cookies(first.context.cookies())
        assert copy.request.get(report).status == 200

        sign_out(first)
        expect_signed_out(second)
        assert copy.request.get(report).status == 403
        copy.goto(f"{site}/student")
        expect_signed_out(copy)


def test_a_tab_that_misses_the_news_can_neither_click_nor_upload(browser, store, site, tmp_path):
    course = taught_course(store, "Deaf", "dee@example.org")
    with signed_in(browser, site, "dee@example.org") as first, new_browser(browser) as clicking:
        clicking.context.add_cookies(first.context.cookies())
        clicking.context.route_web_socket("**/watch?*", lambda socket: None)
        clicking.goto(f"{site}/student")
        uploading = clicking.context.new_page()
        uploading.goto(f"{site}/upload")
        settle(clicking)
        settle(uploading)
        (tmp_path / "marks.csv").write_text(MARKS.format("Deaf"))
        with uploading.expect_response("**/upload_file/**") as answer:
            uploading.locator("input[type=file]").set_input_files(tmp_path / "marks.csv")
        assert answer.value.ok
        expect(clicking.get_by_test_id("stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")

        sign_out(first)
        assert uploading.request.put(answer.value.url).status == 403
        clicking.get_by_role("button", name="Mark as contacted").click()
        expect(clicking.get_by_test_id("stApp")).not_to_have_attribute(
            "data-test-connection-state", "CONNECTED"
        )
        assert course.table("contacts").empty


def test_a_removed_teachers_idle_tab_closes_and_their_other_course_stays_open(browser, store, site):
    taught_course(store, "Kept", "eve@example.org")
    lost = taught_course(store, "Lost", "eve@example.org")
    with signed_in(browser, f"{site}/student?course={key_of(lost)}", "eve@example.org") as eve:
        report = report_link(eve, site)
        lost.correct.change_teachers(remove=["eve@example.org"])
        assert eve.request.get(report).status == 403
        expect_signed_out(eve)

        sign_in(eve, "eve@example.org")
        expect(eve.get_by_text("not open to you")).to_be_visible()
        choose(eve, "Course", "Kept")
        expect(eve.get_by_role("heading", name="Pupil of Kept")).to_be_visible()


def test_a_restart_keeps_who_is_signed_in_and_who_is_not(browser, provider, tmp_path):
    store = tmp_path / "store.duckdb"
    taught_course(store, "Course", "fay@example.org")
    port = free_port()
    with new_browser(browser) as staying, new_browser(browser) as leaving:
        with shared_server(store, provider, port) as site:
            for page in (staying, leaving):
                page.goto(f"{site}/student")
                sign_in(page, "fay@example.org")
            cookies = leaving.context.cookies()
            sign_out(leaving)
        with shared_server(store, provider, port):
            staying.wait_for_event("load")
            expect(staying.get_by_role("heading", name="Pupil of Course")).to_be_visible()
            leaving.context.add_cookies(cookies)
            leaving.goto(site)
            expect_signed_out(leaving)


def test_a_link_opened_while_signed_out_opens_after_sign_in(browser, store, site):
    wanted = taught_course(store, "Wanted", "gus@example.org")
    taught_course(store, "Latest", "gus@example.org")
    with signed_in(browser, f"{site}/student?course={key_of(wanted)}", "gus@example.org") as gus:
        choose(gus, "Student", "Zed of Wanted")
        link = f"{gus.url}&hidden=1&note=a%26b"
    with new_browser(browser) as page:
        page.context.add_cookies([{"name": "another", "value": "kept", "url": site}])
        page.goto(link)
        assert page.locator("body").inner_text().split("\n\n") == [
            "Studytrail",
            "Sign in to see your courses.",
            "Sign in",
        ]
        sign_in(page, "gus@example.org")
        assert urlsplit(page.url).path == "/student"
        assert parse_qs(urlsplit(page.url).query) == parse_qs(urlsplit(link).query)
        expect(page.get_by_role("link", name="Report to print")).to_be_visible()
        assert "Zed" not in page.content()
        sign_out(page)
        assert "another" in [cookie["name"] for cookie in page.context.cookies()]


def test_sign_in_never_leads_to_another_site(browser, provider, site):
    with new_browser(browser) as page:
        page.goto(f"{site}/sign-in?{urlencode({'next': provider.removeprefix('http:')})}")
        page.locator("input[name=sub]").first.fill("hal@example.org")
        page.keyboard.press("Enter")
        expect(page.get_by_text("Welcome to Studytrail")).to_be_visible()
        assert page.url == f"{site}/"

        page.goto(f"{site}/student?course=0123456789")
        expect(page.get_by_text("Ask one of its teachers")).to_be_visible()
        expect(page.get_by_text("Page not found")).to_have_count(0)


def test_an_address_that_nobody_vouches_for_opens_no_course(browser, provider, store, site):
    taught_course(store, "Guests", "ida@elsewhere.org")
    with signed_in(browser, f"{site}/student", "ida@elsewhere.org") as ida:
        expect(ida.get_by_role("alert")).to_contain_text(f'"{provider}" = ["elsewhere.org"]')
        expect(ida.get_by_text("Page not found")).to_have_count(0)
        assert "Guests" not in ida.content()
    set_claims(provider, "ida@elsewhere.org", email_verified=True)
    with signed_in(browser, f"{site}/student", "ida@elsewhere.org") as ida:
        expect(ida.get_by_role("heading", name="Pupil of Guests")).to_be_visible()


def test_the_teachers_list_keeps_changes_made_elsewhere_and_says_what_it_did(browser, store, site):
    course = taught_course(store, "Team", "jo@example.org", "gone@x.org", "old@x.org")
    with signed_in(browser, f"{site}/settings", "jo@example.org") as jo:
        open_tab(jo, "Privacy")
        typed = jo.get_by_label("Email addresses to add")
        typed.fill("a@x.org; bob")
        jo.get_by_role("button", name="Add teachers").click()
        expect(jo.get_by_text('Nobody was added. "bob" is not an email address')).to_be_visible()
        expect(typed).to_have_value("a@x.org; bob")

        course.correct.change_teachers(add=["new@x.org"], remove=["gone@x.org"])
        typed.fill("a@x.org; Lee, Bob <B@x.org>")
        jo.get_by_role("button", name="Add teachers").click()
        expect(jo.get_by_text("a@x.org, b@x.org can now open this course")).to_be_visible()
        settle(jo)

        course.correct.change_teachers(add=["newer@x.org"])
        jo.get_by_role("button", name="Remove", exact=True).last.click()
        expect(jo.get_by_text("old@x.org can no longer open this course")).to_be_visible()
    assert course.teachers() == ["a@x.org", "b@x.org", "jo@example.org", "new@x.org", "newer@x.org"]


def test_each_teacher_has_a_demo_of_their_own(browser, store, site):
    link = f"{site}/student?course=demo"
    kims = Course(DEMO_COURSE, demo_store_path(store, "kim@example.org"))
    lous = Course(DEMO_COURSE, demo_store_path(store, "lou@example.org"))
    with new_browser(browser) as kim:
        kim.goto(link)
        sign_in(kim, "kim@example.org")
        expect(kim.get_by_role("link", name="Report to print")).to_be_visible(timeout=300_000)
        # Saves simulating it a second time.
        shutil.copy(kims.store, lous.store)
        kim.get_by_role("button", name="Mark as contacted").click()
        settle(kim)
        with signed_in(browser, link, "lou@example.org") as lou:
            assert lou.request.get(report_link(kim, site)).status == 403
            open_page(lou, "Course settings")
            open_tab(lou, "Privacy")
            assert lous.table("contacts").empty
            lou.get_by_label("Type the course's name").fill(DEMO_COURSE)
            lou.keyboard.press("Enter")
            lou.get_by_role("button", name="Erase the course").click()
            expect(lou.get_by_text("Welcome to Studytrail")).to_be_visible()
    assert len(kims.table("contacts")) == 1
