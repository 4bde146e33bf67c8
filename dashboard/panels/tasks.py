"""A student's task hierarchy, and what lies behind the chosen node."""

import pandas as pd
import streamlit as st
from markupsafe import Markup

from studytrail.dashboard import markup
from studytrail.dashboard.charts.task_tree import ROOT, Node, network_data, outline
from studytrail.dashboard.panels.planning import NO_SEARCHES
from studytrail.dashboard.panels.scope import assignments_of
from studytrail.dashboard.stored import StoredCourse
from studytrail.engine.tasks.episodes import gather_episodes
from studytrail.engine.wording import counted, shortened

_TREE_HTML = (
    '<div class="trail-tree" tabindex="0" role="group" aria-label="Task hierarchy. The arrow keys move through it.">'
    '<div><div class="trail-tree-view"></div></div></div>'
)
_MOST_ROWS = 30
_METHOD = """
Each search is taken with the pages and code that follow it within 30 minutes. Every two searches are compared
by their words, pages and code, by the searches round them, and by time. A Bayesian rose tree (IBRT) then joins
them into tasks, and within a task into subtasks. It is a reading of the log, and can be wrong.
"""


def student_tasks(course: StoredCourse, student: str) -> None:
    searches = course.table("searches", student)
    if searches.empty:
        markup.empty("This student has no searches." if len(course.table("planning")) else NO_SEARCHES)
        return
    done = set(searches.assignment)
    names = [name for name in [*assignments_of(course), ""] if name in done]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        assignment = names[0]
        if len(names) > 1:
            assignment = st.selectbox(
                "Assignment", names, format_func=lambda name: name or "(No assignment)", width=280
            )
        searches = searches[searches.assignment == assignment].reset_index(drop=True)
        logs = course.table("planning")
        typical = logs.searches[~logs.overall & (logs.assignment == assignment)].median()
        markup.quiet(
            f"{counted(searches['count'].sum(), 'search', 'searches')} (class median {typical:g}) in "
            f"{counted(searches.task.nunique(), 'task')}. Blue boxes are tasks, green ones subtasks, and plain ones "
            "searches. Click one to open it."
        )
    _tree_and_details(course, student, assignment, searches)
    markup.method_note(_METHOD)


@st.fragment
def _tree_and_details(course: StoredCourse, student: str, assignment: str, searches: pd.DataFrame) -> None:
    whose = (course.record.key, student, assignment)

    def choose() -> None:
        st.session_state["node"] = (whose, st.session_state["task_tree"].clicked)

    owner, chosen = st.session_state.get("node", (None, None))
    first_task = f"{ROOT}/task{searches.task[0]}"
    nodes = outline(searches, assignment or "All searches", chosen if owner == whose else first_task)
    node = next((node for node in nodes if node.id == chosen and owner == whose), nodes[1])
    tree, details = st.columns(2, gap="medium")
    with tree:
        component = st.components.v2.component(
            "task_tree", html=_TREE_HTML, js=markup.asset("tree.js"), isolate_styles=False
        )
        component(data=network_data(nodes, node.id), key="task_tree", on_clicked_change=choose)
    with details:
        _details(course, student, node, searches.iloc[node.rows])


def _details(course: StoredCourse, student: str, node: Node, searches: pd.DataFrame) -> None:
    episodes = course.kept(("episodes", student), lambda: gather_episodes(course.activity(student)))
    wanted = set(zip(searches.time, searches["query"], strict=True))
    chosen = [
        at
        for at, search in enumerate(zip(episodes.queries.time, episodes.queries.text, strict=True))
        if search in wanted
    ]
    clicks, snapshots = (rows[rows.episode.isin(chosen)] for rows in (episodes.clicks, episodes.snapshots))

    markup.show('<h3 class="trail-subtitle">{}</h3>', shortened(node.text, 200))
    about = [counted(len(searches), "search", "searches"), f"{counted(len(clicks), 'page')} opened"]
    if searches.seconds.notna().any():
        about.append(f"about {markup.duration(searches.seconds.sum())}")
    markup.quiet(" · ".join(about))
    rows = []
    for episode in chosen[:_MOST_ROWS]:
        search = episodes.queries.iloc[episode]
        pages = markup.each(
            "<small>↳ {}{}</small>", map(_page, clicks[clicks.episode == episode].head(8).itertuples())
        )
        when = Markup('<small class="trail-when">{}</small>').format(
            markup.moment(search.local, search.time_is_date)
        )
        rows.append((Markup("{}{}").format(shortened(search.text, 300), pages), when))
    with st.container(height=380 if len(rows) > 4 else "content", border=False):
        st.html(markup.table(("Search, and the pages opened from it", "When"), rows))
        if len(chosen) > _MOST_ROWS:
            markup.quiet(
                f"And {len(chosen) - _MOST_ROWS} more. Choose a smaller part of the tree to see them."
            )
    _code(snapshots)
    with st.popover("Remove a private search"):
        words = st.selectbox("Search", searches["query"].unique(), width=420)
        markup.quiet(
            "It goes for good, with the pages opened from it, and later uploads will not bring it back."
        )
        if st.button("Remove for good", type="primary"):
            course.correct.remove_search(student, words)
            st.rerun()


def _page(click: pd.Series) -> tuple[Markup, str]:
    name = next(
        (text for text in (click.title, click.url, click.resource) if isinstance(text, str)), "a page"
    )
    return markup.link(shortened(name, 70), click.url), "" if pd.isna(
        click.seconds
    ) else f" · {markup.duration(click.seconds)}"


def _code(snapshots: pd.DataFrame) -> None:
    if snapshots.empty:
        return
    failed = int((snapshots.status.fillna(0) != 0).sum())
    worked = snapshots[snapshots.status.fillna(0) == 0]
    added = "\n".join(filter(None, (worked if len(worked) else snapshots).added))
    markup.quiet(
        f"{counted(len(snapshots), 'code run')}, {failed} failed. "
        + ("New lines:" if added else "No new lines.")
    )
    if added:
        st.code(added[:5000], language=None, height=200 if added.count("\n") > 8 else "content")
