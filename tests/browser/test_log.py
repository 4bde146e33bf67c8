import sys

from playwright.sync_api import expect

from tests.browser.driving import server

FAILING_STUDYTRAIL = """
from studytrail.dashboard import cli
from studytrail.dashboard.server import downloads
from studytrail.dashboard.ui import markup

def fail(*arguments):
    raise ValueError("Amara" + " Okafor")

markup.title = fail
downloads.download = fail
cli.main()
"""


def test_an_errors_text_stays_out_of_the_page_and_the_log(page, course, capfd):
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    with server(
        course.store, (sys.executable, "-c", FAILING_STUDYTRAIL, "serve", "--no-browser", "--port")
    ) as site:
        page.goto(site)
        expect(page.get_by_text("This page failed (ValueError)")).to_be_visible()
        assert "Okafor" not in page.content()
        assert page.request.get(f"{site}/download/any").status == 500
    log = capfd.readouterr().err
    assert log.count("ValueError") == 2 and "welcome" in log
    assert "Okafor" not in log
    # Without sign-in, nothing watches for its end.
    assert [url for url in sockets if "/watch" in url] == []
