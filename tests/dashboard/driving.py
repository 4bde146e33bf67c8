"""Opening pages in Streamlit's AppTest."""

import html
import re

from streamlit.testing.v1 import AppTest
from streamlit.util import calc_hash

from studytrail.dashboard.server import jobs

TABS = ("At a glance", "Tasks", "Planning", "Attention", "Learning")
PAGE_TABS = {
    "task_map": ("no tabs", [None]),
    "learning": ("learning_tab", ("Gains", "Questions", "Concepts", "Essays", "Resources")),
    "attention": ("no tabs", [None]),
    "outreach": ("outreach_tab", ("Messages", "Reading lists", "Reports and tables")),
    "planning": ("planning_tab", ("Rate logs", "How far can I trust this?")),
    "settings": (
        "settings_tab",
        (
            "People",
            "Marks",
            "Assignment dates",
            "Concepts",
            "Time zone",
            "Language",
            "Screen",
            "Privacy",
            "Changes",
        ),
    ),
}
PAGES = ("overview", "student", "upload", *PAGE_TABS)


def visit(page=None, state=(), **query):
    app = AppTest.from_string("from studytrail.dashboard import shell; shell.draw()", default_timeout=60)
    app.query_params.update(query)
    app.run()
    for key, value in dict(state).items():
        app.session_state[key] = value
    if page:
        # AppTest's own switch_page finds only pages that are files.
        app._page_hash = calc_hash(page)
        app.query_params.update(query)
        app.run()
    assert not app.exception, [(one.message, one.stack_trace[-2:]) for one in app.exception]
    return app


def finish_analysis(app):
    for job in list(jobs._jobs.values()):
        assert not job.is_running(wait=120) and not job.failure
    return app.run()


def text_of(app):
    """The page's own HTML, headings and linked tables, as plain text."""
    assert not app.exception
    parts = [
        element.proto.body for element in app.get("html") if not element.proto.body.startswith("<style")
    ] + [heading.value for heading in (*app.header, *app.subheader)]
    parts += [element.proto.json for element in app.get("bidi_component")]
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", " ".join(parts))).split())


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    assert not app.exception
    return app
