"""A real server and a real Chromium."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

LAPTOP = {"width": 1366, "height": 768}
STUDYTRAIL = (sys.executable, "-c", "from studytrail.dashboard.cli import main; main()")


def chromium_path():
    return os.environ.get("STUDYTRAIL_CHROMIUM") or next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=flags)
        expect.set_options(timeout=60_000)
        yield browser
        browser.close()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def server(store, command=(*STUDYTRAIL, "serve", "--no-browser", "--port"), port=None, **settings):
    """Run `command` with a free port added, from the store's folder, and give its address."""
    port = port or free_port()
    address = f"http://127.0.0.1:{port}"
    environment = os.environ | {"STUDYTRAIL_STORE": str(store)} | settings
    with subprocess.Popen(
        [*command, str(port)], cwd=store.parent, env=environment, stdout=subprocess.DEVNULL
    ) as process:
        try:
            wait_for(f"{address}/_stcore/health", process)
            yield address
        finally:
            process.terminate()


def wait_for(address, process):
    """Until the process answers there, even if with a refusal."""
    for _ in range(1800):
        assert process.poll() is None, "the server ended"
        try:
            with urllib.request.urlopen(address):
                return
        except urllib.error.HTTPError as refusal:
            refusal.close()
            return
        except OSError:
            time.sleep(0.1)
    raise TimeoutError(address)


def settle(page):
    page.wait_for_timeout(400)
    page.wait_for_selector("[data-test-script-state=notRunning]")
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def open_page(page, name):
    page.get_by_test_id("stSidebarNav").get_by_role("link", name=name).click()
    settle(page)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(option)
    page.get_by_role("option", name=option).first.click()
    settle(page)


def upload(page, address, course, files):
    page.goto(f"{address}/upload")
    page.get_by_label("Course name", exact=True).fill(course)
    page.keyboard.press("Enter")
    settle(page)
    page.locator("input[type=file]").set_input_files(files)
    page.get_by_role("button", name=f"Save {len(files)} file").click()
    page.get_by_role("button", name="See the class").click()
    expect(page.get_by_role("heading", name="Who needs help")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_have_count(0)
    settle(page)


def click_node(page, text):
    """Scroll to the first node whose label starts with `text`, and click it with the mouse."""
    tree = page.locator(".trail-tree")
    tree.scroll_into_view_if_needed()
    find = "Object.values(box.network?.body?.nodes ?? {}).find((node) => node.options.label.startsWith(text))"
    page.wait_for_function(
        f"(text) => {{ const box = document.querySelector('.trail-tree'); return !!{find}; }}", arg=text
    )
    tree.evaluate(f"(box, text) => {{ box.scrollTop = {find}.y - 100; }}", text)
    page.wait_for_timeout(200)
    tree.click(position=tree.evaluate(f"(box, text) => box.network.canvasToDOM({find})", text))
    settle(page)
