"""The parts of sharing that need no browser."""

import base64
import hashlib
import logging
import os
import re
import time
from pathlib import Path

import pytest
import streamlit
from streamlit.web.server.starlette import starlette_auth_routes, starlette_server_config

from studytrail.dashboard.cli.serving import teachers
from studytrail.dashboard.features.settings.addresses import pasted_addresses
from studytrail.dashboard.server import guard, logs, passes
from studytrail.dashboard.server.sign_in import SIGN_IN_VARIABLE, sign_in
from studytrail.engine.errors import StudytrailError
from studytrail.engine.location import passes_folder, store_path
from tests.browser.department import MARKS, SETTINGS
from tests.builders import PROJECT, add

ISSUER = "https://login.example.org"
COOKIE = {"_streamlit_user": "signed"}


@pytest.fixture
def settings_file(tmp_path, monkeypatch):
    file = tmp_path / "sign-in.toml"
    file.write_text(SETTINGS.format(origin="https://studytrail.example.org", provider=ISSUER))
    monkeypatch.setenv(SIGN_IN_VARIABLE, str(file))
    return file


@pytest.mark.parametrize(
    ("claims", "is_trusted"),
    [
        ({"email": "a@x.org", "email_verified": True}, True),
        ({"email": "a@x.org", "email_verified": "true"}, True),
        ({"email": "a@x.org", "email_verified": "false"}, False),
        ({"email": "a@x.org"}, False),
        ({"email": "a@Example.org", "iss": ISSUER}, True),
        ({"email": "a@x.org", "iss": ISSUER}, False),
        ({"email": "a@guests.example.org", "iss": ISSUER}, False),
        ({"email": "a@example.org", "iss": f"{ISSUER}/another-tenant"}, False),
    ],
)
def test_an_address_counts_if_verified_or_from_its_domains_issuer(settings_file, claims, is_trusted):
    assert sign_in().trusts(claims) is is_trusted


@pytest.mark.parametrize("listed", ["head@example.org", "example.org"])
def test_a_text_where_a_list_belongs_is_refused(settings_file, listed):
    settings_file.write_text(settings_file.read_text().replace(f'["{listed}"]', f'"{listed}"'))
    with pytest.raises(StudytrailError, match="must have a list"):
        sign_in()


def test_a_pass_holds_from_sign_in_to_sign_out(settings_file):
    pass_ = passes.pass_of(COOKIE)
    assert not passes.holds(pass_)
    passes.issue(pass_)
    assert passes.holds(passes.pass_of(COOKIE | {"another": "cookie"}))
    assert not passes.holds(passes.pass_of(COOKIE | {"_streamlit_user_1": "someone else"}))
    passes.end(pass_)
    assert not passes.holds(pass_)


def test_a_pass_runs_out_and_is_cleared_away(settings_file):
    old = passes.pass_of(COOKIE)
    passes.issue(old)
    file = passes_folder(store_path()) / old
    os.utime(file, (0, time.time() - starlette_server_config.AUTH_COOKIE_MAX_AGE_SECONDS))
    assert not passes.holds(old)
    passes.issue(passes.pass_of({"_streamlit_user": "new"}))
    assert not file.exists()


def test_only_streamlits_identity_cookie_makes_a_pass(settings_file):
    assert passes.pass_of({starlette_server_config.USER_COOKIE_NAME: "signed"})
    assert passes.pass_of({starlette_server_config.TOKENS_COOKIE_NAME: "signed"}) is None
    assert passes.pass_of({}) is None


def test_the_page_policy_allows_streamlits_inline_script_and_no_other():
    page = (Path(streamlit.__file__).parent / "static/index.html").read_text()
    scripts = re.findall(r"<script>(.*?)</script>", page, re.DOTALL)
    hashes = [base64.b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in scripts]
    assert re.findall(r"'sha256-(.*?)'", guard._HEADERS["Content-Security-Policy"]) == hashes


def test_only_the_tested_streamlit_is_declared():
    for file in ("pyproject.toml", "requirements.txt"):
        assert f"streamlit[auth]=={streamlit.__version__}" in (PROJECT / file).read_text()


def test_no_logger_but_the_sign_ins_keeps_an_errors_text(caplog, monkeypatch):
    monkeypatch.setattr(logging, "_logRecordFactory", logging.getLogRecordFactory())
    logs.keep_error_texts_out()
    logging.getLogger("renamed.logger").error("About %s", "Amara", exc_info=ValueError("Amara"))
    assert "ValueError" in caplog.text and "Amara" not in caplog.text
    assert starlette_auth_routes._LOGGER.name == logs.SIGN_IN_LOGGER


@pytest.mark.parametrize(
    "text",
    [
        "a@x.org; b@x.org;",
        "a@x.org,b@x.org",
        " A@x.org\tb@x.org\r\na@x.org",
        "Ann <a@x.org>, Bob Ray <b@x.org>",
        "a@x.org, Bob<b@x.org>",
        "Lee, Ann <a@x.org>; Ray, Bob <b@x.org>",
        "\"Lee, Ann\" <a@x.org>, 'b@x.org' <b@x.org>",
        '"a@x.org" mailto:b@x.org',
    ],
)
def test_addresses_are_read_as_people_paste_them(text):
    assert pasted_addresses(text) == ["a@x.org", "b@x.org"]


@pytest.mark.parametrize(
    "text", ["bob", "a@x.org bob", "a@", "a@@x.org", "a@x.org.", "Ann <a@x.org", "Ann <>"]
)
def test_what_is_no_address_is_refused(text):
    with pytest.raises(StudytrailError, match="is not an email address"):
        pasted_addresses(text)


def test_the_command_adds_pasted_addresses_and_refuses_to_remove_a_stranger(course, capsys):
    add(course, MARKS.format("Course"))
    teachers("Course", add=["Ann <a@x.org>; b@x.org"])
    said = capsys.readouterr()
    assert said.out.split() == ["a@x.org", "b@x.org"] and "Saved" in said.err
    with pytest.raises(StudytrailError, match=r'"c@x\.org" is not one of'):
        teachers("Course", remove=["a@x.org", "c@x.org"])
    teachers("Course", remove=["B@x.org"])
    assert course.teachers() == ["a@x.org"]
