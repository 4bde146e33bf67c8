"""A shared server, a mock sign-in provider, and signing in to them."""

import json
import subprocess
import sys
import urllib.request
from contextlib import contextmanager

from playwright.sync_api import expect

from studytrail.engine.api import Course
from studytrail.engine.store import courses
from studytrail.engine.store.connection import reading
from tests.browser.driving import LAPTOP, STUDYTRAIL, free_port, server, settle, wait_for

SETTINGS = """
may_start_courses = ["head@example.org"]
[auth]
redirect_uri = "{origin}/oauth2callback"
cookie_secret = "a secret that is only for these few tests"
client_id = "studytrail"
client_secret = "anything"
server_metadata_url = "{provider}/.well-known/openid-configuration"
[trusted_issuers]
"{provider}" = ["example.org"]
"""
MARKS = "student,name,assessment,score,max_score\n1,Pupil of {0},Quiz,1,10\n2,Zed of {0},Quiz,9,10\n"


@contextmanager
def mock_provider():
    """It signs anyone in under the address that they type, and does not say that it is verified."""
    port = free_port()
    address = f"http://127.0.0.1:{port}"
    command = [sys.executable, "-m", "oidc_provider_mock", "--port", str(port)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            wait_for(address, process)
            yield address
        finally:
            process.terminate()


def set_claims(provider, email, **claims):
    body = json.dumps({"email": email} | claims).encode()
    headers = {"Content-Type": "application/json"}
    urllib.request.urlopen(
        urllib.request.Request(f"{provider}/users/{email}", body, headers, method="PUT")
    ).close()


def shared_server(store, provider, port, origin=None):
    file = store.with_name("sign-in.toml")
    file.write_text(SETTINGS.format(origin=origin or f"http://127.0.0.1:{port}", provider=provider))
    return server(store, (*STUDYTRAIL, "serve", "--no-browser", "--sign-in", file, "--port"), port=port)


def taught_course(store, name, *teachers):
    course = Course(name, store)
    file = store.with_name("marks.csv")
    file.write_text(MARKS.format(name))
    course.import_files(file)
    course.correct.set_teachers(teachers)
    course.analyze()
    return course


def key_of(course):
    with reading(course.store) as connection:
        return courses.require(connection, course.name).key


@contextmanager
def new_browser(browser):
    """The first tab of a browser that has no cookies."""
    with browser.new_context(viewport=LAPTOP, ignore_https_errors=True) as context:
        # The provider's own page asks a CDN for its style sheet.
        context.route(lambda url: "://127.0.0.1:" not in url, lambda route: route.abort())
        context.set_default_timeout(90_000)
        yield context.new_page()


def sign_in(page, email):
    """From Studytrail's sign-in page."""
    page.get_by_role("link", name="Sign in").click()
    page.locator("input[name=sub]").first.fill(email)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Sign out")).to_be_visible()
    settle(page)


@contextmanager
def signed_in(browser, link, email):
    with new_browser(browser) as page:
        page.goto(link)
        sign_in(page, email)
        yield page


def sign_out(page):
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("**/oauth2/end_session?*")
