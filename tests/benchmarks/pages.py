"""Each page beside a bare Streamlit page with as many charts and tables, in Chromium.

`answer` runs from the browser's request to the server's last message, and `drawn` to the page's last change.
The bare page is timed with Streamlit's own settings, and with ours, which skip a garbage collection.
Each visit to a student's tab is to a student not opened before.
"""

import functools
import itertools
import statistics
import sys
from pathlib import Path

import pandas as pd

from tests.benchmarks.courses import DATA, public_course, show, simulated_course
from tests.browser.driving import LAPTOP, chromium, open_page, open_tab, server, settle
from tests.dashboard.driving import TABS

REPEATS = 3
_BARE = (
    *(sys.executable, "-m", "streamlit", "run", Path(__file__).with_name("bare_page.py")),
    *("--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--server.headless=true"),
)
_OUR_SETTINGS = ("--runner.postScriptGC=false", "--server.fileWatcherType=none")
_STOPWATCH = """
window.watch = {};
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
  watch.asked ??= performance.now();
  if (!this.watched) this.watched = !this.addEventListener("message", () => (watch.answered = performance.now()));
  send.call(this, data);
};
new MutationObserver((changes) => {
  const within = (change) => change.target.closest?.("[data-testid=stMainBlockContainer]");
  if (changes.some(within)) watch.drawn = performance.now();
}).observe(document, { childList: true, subtree: true, attributes: true });
"""


def timed(page, before, act):
    """The median milliseconds to answer and to draw, after one visit to warm up."""
    runs = []
    for turn in range(REPEATS + 1):
        before(turn)
        page.evaluate("watch = {}")
        act(turn)
        settle(page)
        runs.append(page.evaluate("[watch.answered - watch.asked, watch.drawn - watch.asked]"))
    return [statistics.median(column) for column in zip(*runs[1:], strict=True)]


def our_pages(page, students):
    def link(name):
        return page.get_by_test_id("stSidebarNav").get_by_role("link", name=name)

    names = [name.split("\n")[-1] for name in page.get_by_test_id("stSidebarNavLink").all_inner_texts()]
    for name in names:
        if name != "Student":
            away = "Upload" if name != "Upload" else "Student"
            yield (
                name,
                timed(
                    page, lambda _, away=away: open_page(page, away), lambda _, name=name: link(name).click()
                ),
            )
    open_page(page, "Student")

    def next_student(_):
        page.get_by_role("combobox", name="Student").click()
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(next(students))
        page.get_by_role("option").first.wait_for()

    for tab in TABS:
        open_tab(page, tab)
        yield f"Student: {tab}", timed(page, next_student, lambda _: page.get_by_role("option").first.click())


def run(folder, students=(30,)):
    courses = [simulated_course(folder, count) for count in students]
    if DATA.exists():
        courses.append(public_course(folder, "oulad/FFF-2013J"))
    plain, tuned = (
        server(courses[0].store, (*_BARE, *flags, "--server.port")) for flags in ((), _OUR_SETTINGS)
    )
    with chromium() as browser, plain as plain_address, tuned as tuned_address:
        context = browser.new_context(viewport=LAPTOP)
        context.add_init_script(_STOPWATCH)
        page, bare = context.new_page(), context.new_page()

        @functools.cache
        def yardstick(address, charts, tables):
            bare.goto(f"{address}/?charts={charts}&tables={tables}")
            return timed(bare, lambda _: None, lambda _: bare.get_by_role("button", name="Again").click())

        for course in courses:
            course.analyze()
            rows, everyone = {}, course.table("students")
            names = everyone.name.fillna(everyone.student).drop_duplicates()[1:].tolist()
            with server(course.store) as address:
                page.goto(address)
                page.get_by_role("heading", name="Who needs help").wait_for()
                for name, (answer, drawn) in our_pages(page, itertools.cycle(names)):
                    size = [
                        page.locator(kind).count()
                        for kind in (".js-plotly-plot, .trail-tree", ".trail-table, .stDataFrame")
                    ]
                    rows[name] = [
                        *size,
                        answer,
                        yardstick(plain_address, *size)[0],
                        yardstick(tuned_address, *size)[0],
                        drawn,
                    ]
            columns = ["charts", "tables", "answer", "bare", "bare, our settings", "drawn"]
            show(f"Pages, in ms: {course.name}", pd.DataFrame.from_dict(rows, "index", columns=columns), 0)
