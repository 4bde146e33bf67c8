import os

import pytest

from tests.browser.department import mock_provider
from tests.browser.driving import LAPTOP, chromium, chromium_path, server


@pytest.fixture(scope="package")
def browser():
    if not chromium_path():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "Chromium is not on the PATH or in STUDYTRAIL_CHROMIUM"
        )
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A laptop's screen. The test fails if the page asks for anything from outside, or has a script error."""
    faults = []
    with browser.new_context(viewport=LAPTOP) as context:
        context.set_default_timeout(90_000)
        page = context.new_page()
        page.on(
            "request",
            lambda sent: (
                sent.url.startswith(("http://127.0.0.1:", "blob:", "data:")) or faults.append(sent.url)
            ),
        )
        page.on(
            "console",
            lambda message: "Content Security Policy" in message.text and faults.append(message.text),
        )
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        yield page
    assert faults == []


@pytest.fixture
def address(course):
    with server(course.store) as address:
        yield address


@pytest.fixture(scope="package")
def demo_address(beside_demo):
    with server(beside_demo) as address:
        yield address


@pytest.fixture(scope="package")
def provider():
    with mock_provider() as address:
        yield address
