import json
import os
import shutil
import subprocess
import time
import zipfile
from contextlib import contextmanager

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser.driving import chromium_path, click_node, open_page, open_tab, upload
from tests.browser.stand_ins import PRIVATE_PAGES, PUBLIC_PAGES, SEARCH, stand_in_web
from tests.builders import PROJECT
from tests.engine.collectors.test_snapshot import record
from tests.engine.readers.test_sites import PRIVATE_ADDRESSES, PUBLIC_ADDRESSES

EXTENSION = PROJECT / "engine/collectors/extension"


@contextmanager
def students_browser(browser, profile, web):
    """The browser, its extension's worker, and the extension's popup."""
    flags = [f"--load-extension={EXTENSION}", "--disable-background-networking", "--disable-component-update"]
    with browser.browser_type.launch_persistent_context(
        profile,
        executable_path=chromium_path(),
        args=flags,
        ignore_default_args=["--disable-extensions"],
        proxy={"server": f"http://127.0.0.1:{web.server_port}"},
    ) as context:
        worker = (context.service_workers or [context.wait_for_event("serviceworker")])[0]
        popup = context.new_page()
        popup.goto(worker.url.replace("background.js", "popup.html"))
        yield context, worker, popup


def a_day_later(line):
    row = json.loads(line)
    return json.dumps(row | {"time": (pd.Timestamp(row["time"]) + pd.Timedelta(days=1)).isoformat()})


def search(page, words):
    page.goto(SEARCH + words)
    page.wait_for_timeout(900)


def test_a_recording_reaches_the_students_page_and_nothing_else_does(
    browser, page, course, address, tmp_path
):
    (tmp_path / "project").mkdir()
    with stand_in_web() as web:
        with students_browser(browser, tmp_path / "profile", web) as (context, worker, popup):
            tab = context.new_page()
            search(tab, "unsent before")
            popup.get_by_role("button", name="Start").click()
            expect(popup.get_by_role("button", name="Stop")).to_be_visible()
            tab.bring_to_front()
            search(tab, "python sort list")
            opened = time.monotonic()
            tab.get_by_role("link", name="Guide").click()
            tab.wait_for_timeout(2000)
            mail = context.new_page()
            mail.goto("http://news.example.org/unsent")
            in_front = time.monotonic() - opened
            mail.wait_for_timeout(3000)
            tab.get_by_role("link", name="Onward").click()
            search(tab, "python sort list reverse")
            with context.expect_page() as thread:
                tab.get_by_role("link", name="Ask").click()
            thread.value.wait_for_timeout(1500)
            tab.get_by_role("link", name="Mail").click()
            (tmp_path / "project/main.py").write_text("names.sort(reverse=True)")
            record(tmp_path / "project")

        with students_browser(browser, tmp_path / "profile", web) as (context, worker, popup):
            tab = context.new_page()
            for words in ("unsent regret", "volcano eruption causes"):
                search(tab, words)
            assert worker.evaluate("chrome.action.getBadgeText({})") == "REC"
            worker.evaluate("chrome.storage.local.set({lastUsed: Date.now() - 31 * 60000})")
            search(tab, "unsent after")
            expect(popup.get_by_role("status")).to_contain_text("stopped by itself")
            popup.goto(popup.url.replace("popup", "review"))
            popup.get_by_role("button", name="Delete unsent regret").click()
            expect(popup.get_by_text("unsent regret")).to_have_count(0)
            with popup.expect_download() as saving:
                popup.get_by_role("button", name="Save the file").click()
            saved = saving.value.path().read_text()
    assert "unsent" not in saved and "mail" not in saved
    # Searches seconds apart are taken for one task, so the second sitting is moved to a later day.
    saved = "\n".join(a_day_later(line) if "volcano" in line else line for line in saved.splitlines())

    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("Ada Lovelace_1_assignsubmission_file/studytrail-searches.jsonl", saved)
        archive.write(
            tmp_path / "project/studytrail-snapshots.jsonl", "Ada Lovelace_1_assignsubmission_file/code.jsonl"
        )
    upload(page, address, course.name, [tmp_path / "all.zip"])
    activity = course.table("activity")
    clicks = activity[activity.action == "click"]
    assert clicks.text.tolist() == [
        "Words of docs.example.org/python Onward",
        "Words of forum.example.org/python Onward",
    ]
    assert 1.5 <= clicks.seconds.iloc[0] <= in_front + 1
    assert (activity.action == "result").sum() == 6
    first, second, third = course.table("tasks").task
    assert first == second != third
    open_page(page, "Student")
    open_tab(page, "Tasks")
    click_node(page, course.table("tasks").task_title[0])
    expect(page.get_by_role("link", name="Page docs.example.org/python")).to_be_visible()
    expect(page.get_by_text("names.sort(reverse=True)")).to_be_visible()


def test_the_page_itself_says_whether_it_is_private(browser, tmp_path):
    with (
        stand_in_web() as web,
        students_browser(browser, tmp_path / "profile", web) as (context, worker, popup),
    ):
        popup.get_by_role("button", name="Start").click()
        expect(popup.get_by_role("button", name="Stop")).to_be_visible()
        tab = context.new_page()
        for address in PRIVATE_PAGES | PUBLIC_PAGES:
            search(tab, "every+kind")
            tab.get_by_role("link", name=address, exact=True).click()
            tab.wait_for_timeout(4500 if "late" in address else 1800)
        stored = worker.evaluate("chrome.storage.local.get()")
    clicks = [entry for entry in stored.values() if isinstance(entry, dict) and entry["action"] == "click"]
    assert sorted(click["url"] for click in clicks) == sorted(PUBLIC_PAGES)
    assert all(click["text"] for click in clicks if "forms" not in click["url"])
    assert "Unsent" not in json.dumps(stored)
    assert [address for address in PRIVATE_PAGES if address in json.dumps(stored)] == []


def test_the_extension_and_the_engine_agree_on_which_addresses_are_private(browser, tmp_path):
    with stand_in_web() as web, students_browser(browser, tmp_path / "profile", web) as (_, _, popup):
        kept = popup.evaluate(
            """async (every) => {
                const { keepable } = await (await import("./addresses.js")).loadAddresses();
                return every.filter(keepable);
            }""",
            [*PRIVATE_ADDRESSES, *PUBLIC_ADDRESSES],
        )
    assert kept == PUBLIC_ADDRESSES


@pytest.mark.skipif(not shutil.which("geckodriver"), reason="geckodriver and Firefox are not on the PATH")
def test_the_extension_records_in_firefox(tmp_path):
    from selenium import webdriver
    from selenium.webdriver.support.wait import WebDriverWait

    identity = json.loads((EXTENSION / "manifest.json").read_text())["browser_specific_settings"]["gecko"][
        "id"
    ]
    home = "11111111-2222-3333-4444-555555555555"
    with stand_in_web() as web:
        options = webdriver.FirefoxOptions()
        options.add_argument("-headless")
        options.binary_location = os.environ.get("STUDYTRAIL_FIREFOX") or shutil.which("firefox")
        proxy = f"127.0.0.1:{web.server_port}"
        options.proxy = webdriver.Proxy({"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy})
        for name, value in {
            "extensions.webextensions.uuids": json.dumps({identity: home}),
            "dom.security.https_first": False,
            "browser.download.folderList": 2,
            "browser.download.dir": str(tmp_path),
        }.items():
            options.set_preference(name, value)
        service = webdriver.FirefoxService(
            shutil.which("geckodriver"), service_args=["--allow-system-access"]
        )
        with webdriver.Firefox(options, service) as firefox:
            firefox.install_addon(str(EXTENSION), temporary=True)
            firefox.implicitly_wait(20)
            firefox.get(f"moz-extension://{home}/popup.html")
            firefox.find_element("xpath", "//button[text()='Start']").click()
            firefox.find_element("xpath", "//button[text()='Stop']")
            firefox.get(SEARCH + "python sort")
            time.sleep(1)
            firefox.find_element("partial link text", "Guide").click()
            time.sleep(2)
            firefox.get("http://news.example.org/unsent")
            firefox.get(f"moz-extension://{home}/review.html")
            firefox.find_element("css selector", ".row")
            firefox.find_element("id", "save").click()
            file = tmp_path / "studytrail-searches.jsonl"
            saved = WebDriverWait(firefox, 20).until(lambda _: file.exists() and file.read_text())
    rows = [json.loads(line) for line in saved.splitlines()]
    assert [row["action"] for row in rows] == ["query", "result", "result", "click"] and "unsent" not in saved
    assert rows[-1]["seconds"] > 1 and rows[-1]["text"].startswith("Words of docs")


@pytest.mark.skipif(not shutil.which("web-ext"), reason="web-ext is not on the PATH")
def test_mozillas_linter_finds_no_error():
    done = subprocess.run(
        ["web-ext", "lint", "--no-config-discovery", "--output=json"],
        cwd=EXTENSION,
        capture_output=True,
        env=os.environ | {"NO_UPDATE_NOTIFIER": "1"},
    )
    assert json.loads(done.stdout)["errors"] == []
