"""Each page beside a bare Streamlit page with as many charts and tables, in Chromium.

`answer` runs from the browser's request to the server's last message, and `drawn` to the page's last change.
The bare page gets the same server settings as ours. Each visit to a student's tab is to a student not opened before.
"""

import itertools
import statistics
import sys
from pathlib import Path

from tests.benchmarks.courses import DATA, public_course, show, simulated_course
from tests.browser.driving import LAPTOP, chromium, open_page, open_tab, server, settle
from tests.dashboard.driving import TABS

REPEATS = 4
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
    bare_command = (sys.executable, "-m", "streamlit", "run", Path(__file__).with_name("bare_page.py"))
    safe = (
        "--server.address=127.0.0.1",
        "--browser.gatherUsageStats=false",
        "--server.headless=true",
        "--runner.postScriptGC=false",
        "--server.fileWatcherType=none",
        "--server.port",
    )
    with chromium() as browser, server(courses[0].store, (*bare_command, *safe)) as bare_address:
        context = browser.new_context(viewport=LAPTOP)
        context.add_init_script(_STOPWATCH)
        page, bare, yardsticks = context.new_page(), context.new_page(), {}
        for course in courses:
            course.analyze()
            rows, everyone = {}, course.table("students")
            names = everyone.name.fillna(everyone.student).drop_duplicates()[1:].tolist()
            with server(course.store) as address:
                page.goto(address)
                page.get_by_role("heading", name="Who needs help").wait_for()
                for name, (answer, drawn) in our_pages(page, itertools.cycle(names)):
                    size = tuple(
                        page.locator(kind).count()
                        for kind in (".js-plotly-plot, .trail-tree", ".trail-table, .stDataFrame")
                    )
                    if size not in yardsticks:
                        bare.goto(f"{bare_address}/?charts={size[0]}&tables={size[1]}")
                        yardsticks[size] = timed(
                            bare,
                            lambda _: settle(bare),
                            lambda _: bare.get_by_role("button", name="Again").click(),
                        )
                    bare_answer, bare_drawn = yardsticks[size]
                    rows[name] = {
                        **{"charts": size[0], "tables": size[1], "answer ms": answer, "bare": bare_answer},
                        **{"ratio": answer / bare_answer, "drawn ms": drawn, "bare drawn": bare_drawn},
                    }
            show(
                f"Pages: {course.name}",
                {column: {name: row[column] for name, row in rows.items()} for column in rows["Upload"]},
                1,
            )
