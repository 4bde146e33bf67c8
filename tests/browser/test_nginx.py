"""The recipe in docs/sharing.md, run as it is written but for its host, ports and certificate."""

import os
import random
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.department import MARKS, set_claims, shared_server, sign_out, signed_in
from tests.browser.driving import free_port, open_page, upload, wait_for
from tests.builders import PROJECT

FRAME = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path spool;
    proxy_temp_path spool;
    fastcgi_temp_path spool;
    uwsgi_temp_path spool;
    scgi_temp_path spool;
    {recipe}
}}
"""
CERTIFICATE = (
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout studytrail.key -out studytrail.pem"
)


def recipe(folder, port, behind):
    block = re.search(r"```nginx(.*?)```", (PROJECT / "docs/sharing.md").read_text(), re.DOTALL)[1]
    changes = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "studytrail.example.edu": "127.0.0.1",
        "/etc/ssl": str(folder),
        ":8501": f":{behind}",
    }
    for written, here in changes.items():
        assert written in block
        block = block.replace(written, here)
    return block


@contextmanager
def nginx(folder, port, behind):
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not (program and shutil.which("openssl")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx or openssl is not installed")
    subprocess.run(["openssl", *CERTIFICATE.split()], cwd=folder, check=True, capture_output=True)
    (folder / "nginx.conf").write_text(FRAME.format(recipe=recipe(folder, port, behind)))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_for(f"http://127.0.0.1:{port}", process)
            yield
        finally:
            process.terminate()


def test_a_teacher_signs_in_uploads_downloads_and_signs_out_through_nginx(browser, provider, tmp_path):
    port = free_port()
    behind = free_port()
    site = f"https://127.0.0.1:{port}"
    # As long as the claims of someone in many groups, so that the cookie comes in parts.
    set_claims(provider, "head@example.org", name=random.Random(0).randbytes(2600).hex())
    # Over nginx's own limit of 1 MB.
    (tmp_path / "marks.csv").write_text(MARKS.format("Biology") + "\n" * 1_100_000)
    with (
        nginx(tmp_path, port, behind),
        shared_server(tmp_path / "store.duckdb", provider, behind, origin=site),
        signed_in(browser, site, "head@example.org") as page,
    ):
        cookies = {cookie["name"]: cookie["secure"] for cookie in page.context.cookies(site)}
        assert cookies["_streamlit_user"] and cookies["_streamlit_user_1"]

        upload(page, site, "Biology", [tmp_path / "marks.csv"])
        open_page(page, "Student")
        with page.expect_download() as saving:
            page.get_by_role("link", name="Report to print").click()
        assert "Pupil of Biology" in saving.value.path().read_text()

        other = page.context.new_page()
        other.goto(f"{site}/student")
        expect(other.get_by_role("heading", name="Pupil of Biology")).to_be_visible()
        sign_out(page)
        expect(other.get_by_text("Sign in to see your courses")).to_be_visible()
        assert page.request.get(saving.value.url).status == 403
