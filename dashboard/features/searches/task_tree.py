"""One log's task hierarchy, and what lies behind the chosen node."""

from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from studytrail.engine.analyses.tasks.episodes import gather_episodes
from studytrail.engine.text import spelling
from studytrail.engine.text.wording import counted, shortened
from studytrail.engine.viewing.course import CourseView

from ...ui import markup
from .log import Log
from .task_corrections import correction_buttons
from .tree_chart import ROOT, Node, network_data, outline

_TREE_HTML = (
    '<div class="trail-tree" tabindex="0" role="group" aria-label="Task hierarchy. The arrow keys move through it.">'
    '<div><div class="trail-tree-view"></div></div></div>'
)
_MOST_ROWS = 30


@st.fragment
def tree_and_details(course: CourseView, log: Log, *, correctable: bool) -> None:
    """For rating, the tree is not `correctable`, and all of the log is shown at first."""
    whose = (course.record.key, log.student, log.assignment)

    def choose() -> None:
        st.session_state["node"] = (whose, st.session_state["task_tree"].clicked)

    owner, chosen = st.session_state.get("node", (None, None))
    struggles = log.tasks.task[log.tasks.struggle != ""]
    first = f"{ROOT}/task{next(iter(struggles), log.tasks.task.iloc[0])}" if correctable else ROOT
    chosen = chosen if owner == whose else first
    nodes = outline(log.searches, log.assignment or "All searches", chosen, mark_struggles=correctable)
    _root, first_task, *_ = nodes
    node = next((node for node in nodes if node.id == chosen), first_task)
    tree, details = st.columns(2, gap="medium")
    with tree:
        component = st.components.v2.component(
            "task_tree", html=_TREE_HTML, js=markup.asset("tree.js"), isolate_styles=False
        )
        component(data=network_data(nodes, node.id), key="task_tree", on_clicked_change=choose)
        markup.quiet(
            "Blue boxes are tasks, green ones subtasks, and plain ones searches. Click one to open it."
        )
    with details:
        searches = log.searches.iloc[node.rows]
        _heading(log, node, searches, correctable)
        _episodes(course, log.student, searches)
        if correctable:
            correction_buttons(course, log, node, searches)


def _heading(log: Log, node: Node, searches: pd.DataFrame, with_verdict: bool) -> None:
    about = [counted(len(searches), "search", "searches"), f"{counted(searches.pages.sum(), 'page')} opened"]
    if searches.seconds.notna().any():
        about.append(f"about {spelling.duration(searches.seconds.sum())}")
    task = log.tasks[log.tasks.task == searches.task.iloc[0]].iloc[0]
    if node.kind == "task" and task.outcome:
        about.append(task.outcome)
    markup.show(
        '<h3 class="trail-subtitle">{}</h3><p class="trail-quiet">{}</p>',
        shortened(node.text, 200),
        " · ".join(about),
    )
    if with_verdict and node.kind != "root" and searches.stuck.any():
        markup.notice(f"A struggle, over “{task.stuck_on}”: {task.struggle}.", "attention")


def _episodes(course: CourseView, student: str, searches: pd.DataFrame) -> None:
    episodes = course.kept(("episodes", student), lambda: gather_episodes(course.activity(student)))
    wanted = set(zip(searches.time.tolist(), searches["query"].tolist(), strict=True))
    chosen = [search for search in episodes.queries.itertuples() if (search.time, search.text) in wanted]
    numbers = [search.Index for search in chosen]
    pages: dict[int, list[tuple[Markup, str]]] = {}
    for click in episodes.clicks[episodes.clicks.episode.isin(numbers)].itertuples():
        pages.setdefault(click.episode, []).append(_page(click))
    rows = [_search_row(search, pages.get(search.Index, [])) for search in chosen[:_MOST_ROWS]]
    more = (
        f"And {len(chosen) - _MOST_ROWS} more. Choose a smaller part of the tree to see them."
        if len(chosen) > _MOST_ROWS
        else ""
    )
    table = markup.table(("Search, and the pages opened from it", "When"), rows)
    markup.show('<div class="trail-scroll" tabindex="0">{}<p class="trail-quiet">{}</p></div>', table, more)
    _code(episodes.snapshots[episodes.snapshots.episode.isin(numbers)], searches)


def _search_row(search: Any, pages: list[tuple[Markup, str]]) -> tuple[Markup, Markup]:
    opened = markup.each("<small>↳ {}{}</small>", pages[:8])
    when = spelling.moment(search.local, search.time_is_date)
    return (
        Markup("{}{}").format(shortened(search.text, 300), opened),
        Markup('<small class="trail-when">{}</small>').format(when),
    )


def _page(click: pd.Series) -> tuple[Markup, str]:
    name = next(
        (text for text in (click.title, click.url, click.resource) if isinstance(text, str)),
        "a page was opened",
    )
    time_spent = "" if pd.isna(click.seconds) else f" · {spelling.duration(click.seconds)}"
    return spelling.link(shortened(name, 70), click.url), time_spent


def _code(snapshots: pd.DataFrame, searches: pd.DataFrame) -> None:
    if snapshots.empty:
        return
    worked = snapshots[snapshots.status.fillna(0) == 0]
    added = "\n".join(filter(None, (worked if len(worked) else snapshots).added))
    concepts = ", ".join(
        dict.fromkeys(name for some in searches.code_concepts for name in some.split(", ") if name)
    )
    if not added:
        lines = "No new lines."
    elif concepts:
        lines = f"New lines, using {concepts}:"
    else:
        lines = "New lines:"
    markup.quiet(f"{counted(len(snapshots), 'code run')}, {len(snapshots) - len(worked)} failed. {lines}")
    if added:
        st.code(
            added[:5000], language=None, wrap_lines=True, height=200 if added.count("\n") > 8 else "content"
        )
