import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from studytrail.engine.api import Course
from studytrail.engine.store import courses
from studytrail.engine.store.connection import reading
from tests.browser.driving import STUDYTRAIL, free_port, open_page, server, settle, upload
from tests.builders import add

SETTINGS = """
may_start_courses = ["ann@example.org"]
[auth]
redirect_uri = "http://127.0.0.1:{port}/oauth2callback"
cookie_secret = "a secret that is only for this one test"
client_id = "studytrail"
client_secret = "anything"
server_metadata_url = "http://127.0.0.1:{provider}/.well-known/openid-configuration"
"""


@pytest.fixture
def shared_address(course, tmp_path):
    for name, teacher in (("Anns", "Ann@example.org"), ("Bobs", "bob@example.org")):
        add(Course(name), f"student,name,assessment,score,max_score\n1,Pupil of {name},Quiz,1,10\n")
        Course(name).correct.set_teachers([teacher])
        Course(name).analyze()
    port, provider = free_port(), free_port()
    (tmp_path / "sign-in.toml").write_text(SETTINGS.format(port=port, provider=provider))
    command = (*STUDYTRAIL, "serve", "--no-browser", "--sign-in", tmp_path / "sign-in.toml", "--port")
    with subprocess.Popen(
        [sys.executable, "-m", "oidc_provider_mock", "--port", str(provider)], stderr=subprocess.DEVNULL
    ) as process:
        try:
            with server(course.store, command, port=port) as address:
                for _ in range(300):
                    with socket.socket() as probe:
                        if probe.connect_ex(("127.0.0.1", provider)) == 0:
                            break
                    time.sleep(0.1)
                yield address
        finally:
            process.terminate()


@contextmanager
def signed_in(browser, address, email):
    with browser.new_context() as context:
        # The provider's own page asks a CDN for its style sheet.
        context.route(lambda url: not url.startswith("http://127.0.0.1"), lambda route: route.abort())
        page = context.new_page()
        page.goto(f"{address}/student")
        expect(page.get_by_text("Sign in to see your courses")).to_be_visible()
        assert "Pupil" not in page.content()
        settle(page)
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Sign in").click()
        page.locator("input[name=sub]").first.fill(email)
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="Sign out")).to_be_visible()
        settle(page)
        yield page


def test_a_course_is_open_only_to_its_teachers(browser, course, shared_address, tmp_path):
    with reading(course.store) as connection:
        anns = courses.require(connection, "Anns").key
    with (
        signed_in(browser, shared_address, "ann@example.org") as ann,
        signed_in(browser, shared_address, "bob@example.org") as bob,
    ):
        open_page(ann, "Student")
        report = shared_address + ann.get_by_role("link", name="Report to print").get_attribute("href")
        assert "Pupil of Anns" in ann.request.get(report).text()
        assert bob.request.get(report).status == 403
        with browser.new_context() as stranger:
            assert stranger.request.get(report).status == 403

        bob.goto(f"{shared_address}/student?course={anns}")
        expect(bob.get_by_text("not open to you")).to_be_visible()
        assert "Anns" not in bob.content()
        bob.goto(f"{shared_address}/upload")
        for name, refusal in (("anns", "Another teacher's course"), ("New", "To start a new one")):
            bob.get_by_label("Course name", exact=True).fill(name)
            bob.keyboard.press("Enter")
            expect(bob.get_by_text(refusal)).to_be_visible()
            expect(bob.locator("input[type=file]")).to_have_count(0)

        Course("Anns").correct.set_teachers([])
        assert ann.request.get(report).status == 403
        ann.get_by_role("button", name="Mark as contacted").click()
        expect(
            ann.get_by_text("not open to you").or_(ann.get_by_text("Welcome to Studytrail"))
        ).to_be_visible()
        assert Course("Anns").table("contacts").empty

        upload(ann, shared_address, "New", [tmp_path / "file.csv"])
        assert Course("New").teachers() == ["ann@example.org"]
