"""Download links, fetched straight from their route."""

import asyncio
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import streamlit as st
from starlette.requests import Request

from studytrail.dashboard.server import downloads, jobs, passes
from studytrail.dashboard.server.sign_in import SIGN_IN_VARIABLE
from studytrail.dashboard.ui import stored, visitor
from studytrail.engine.analyses.help.tables import STUDENTS
from studytrail.engine.store import results
from studytrail.engine.store.connection import is_busy
from tests.browser.department import SETTINGS, taught_course
from tests.builders import add


@pytest.fixture
def taught(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "_jobs", {})
    return taught_course(tmp_path / "store.duckdb", "Course", "ann@example.org")


@pytest.fixture
def offered(taught, monkeypatch):
    """Offers a file that lists the students who were analysed, and gives its token."""

    def write(files):
        return " ".join(sorted(results.load(files.connection, files.course.id, STUDENTS).student)).encode()

    def offer():
        drawn = []
        monkeypatch.setattr(st, "html", lambda html, **_: drawn.append(html))
        downloads.offer(stored.courses_in(taught.store)[0], "Download", "students.txt", write)
        return re.search(r"/download/(\w+)", drawn[0])[1]

    return offer


def run(coroutine):
    """In a thread, because Playwright may have left its own event loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


def fetch(token, cookie=""):
    scope = {"type": "http", "path_params": {"token": token}, "headers": [(b"cookie", cookie.encode())]}
    return downloads.download(Request(scope, receive=asyncio.Event().wait))


def add_student(course, student):
    add(course, f"student,assessment,score,max_score\n{student},Quiz,5,10\n")


def test_a_download_waits_for_the_analysis_and_for_changes_made_meanwhile(taught, offered):
    token = offered()
    add_student(taught, 3)

    async def change_while_waiting():
        answer = asyncio.create_task(fetch(token))
        while not jobs._jobs:
            await asyncio.sleep(0.01)
        assert not answer.done() and not is_busy(taught.store)
        # Blocks the loop, so the change falls between the analysis's end and the download's next look.
        assert not jobs._jobs[jobs.Order(taught.store, "Course")].is_running(wait=120)
        add_student(taught, 4)
        return await answer

    assert run(change_while_waiting()).body == b"1 2 3 4"


def test_a_download_says_so_when_the_analysis_fails(taught, offered, monkeypatch, tmp_path):
    token = offered()
    add_student(taught, 3)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no python"))
    answer = run(fetch(token))
    assert answer.status_code == 503 and b"analysis failed" in answer.body


@pytest.mark.parametrize(("cookie", "status"), [("_streamlit_user", 200), ("renamed_user", 403)])
def test_with_sign_in_a_link_needs_its_cookie(offered, monkeypatch, tmp_path, cookie, status):
    file = tmp_path / "sign-in.toml"
    file.write_text(SETTINGS.format(origin="https://studytrail.example.org", provider="https://example.org"))
    monkeypatch.setenv(SIGN_IN_VARIABLE, str(file))
    passes.issue(passes.pass_of({"_streamlit_user": "ann"}))
    monkeypatch.setattr(visitor, "teacher", lambda: "ann@example.org")
    monkeypatch.setattr(visitor, "own_pass", lambda: passes.pass_of({cookie: "ann"}))
    token = offered()
    assert run(fetch(token, f"{cookie}=ann")).status_code == status
    assert run(fetch(token)).status_code == 403
