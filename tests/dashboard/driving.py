"""Opening pages in Streamlit's AppTest."""

import html
import re

from streamlit.testing.v1 import AppTest

from studytrail.dashboard.server import jobs
from tests.builders import PROJECT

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
FOLDERS = {"task_map": "searches", "attention": "gaze", "upload": "add_data"}
PAGES = ("overview", "student", "upload", *PAGE_TABS)


def visit(page=None, state=(), **query):
    app = AppTest.from_file(PROJECT / "dashboard/shell.py", default_timeout=60)
    app.query_params.update(query)
    app.run()
    for key, value in dict(state).items():
        app.session_state[key] = value
    if page:
        app.switch_page(f"features/{FOLDERS.get(page, page)}/page.py")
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
    parts = [element.proto.body for element in app.get("html")] + [
        heading.value for heading in (*app.header, *app.subheader)
    ]
    parts += [element.proto.json for element in app.get("bidi_component")]
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", " ".join(parts))).split())


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    assert not app.exception
    return app
