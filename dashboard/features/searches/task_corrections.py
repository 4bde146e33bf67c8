"""Renaming, merging and moving tasks, scoring a tree, and removing a search."""

import pandas as pd
import streamlit as st

from studytrail.engine.viewing.course import CourseView

from ...ui import markup
from .log import Log
from .tree_chart import Node

_SCORES = {0: "0: not at all", 1: "1: in part", 2: "2: mostly", 3: "3: fully"}
_NEW_TASK = 0


def correction_buttons(course: CourseView, log: Log, node: Node, chosen: pd.DataFrame) -> None:
    with st.container(horizontal=True):
        if node.kind == "task":
            rename = st.popover("Rename", key="rename", on_change="rerun")
            if rename.open:
                with rename:
                    _rename(course, log, node, chosen)
        if node.kind != "root":
            label = "Merge" if node.kind == "task" else "Move"
            move = st.popover(label, key="move", on_change="rerun")
            if move.open:
                with move:
                    _move(course, log, chosen, is_whole=node.kind == "task")
        remove = st.popover("Remove a private search", key="remove", on_change="rerun")
        if remove.open:
            with remove:
                _remove(course, log, chosen)


def _rename(course: CourseView, log: Log, node: Node, chosen: pd.DataFrame) -> None:
    with st.form(f"rename-{node.id}", border=False):
        title = st.text_input("Title", node.text, max_chars=200, placeholder="The automatic title", width=360)
        if st.form_submit_button("Save title"):
            course.correct.rename_task(log.student, chosen, title, log.grain)
            st.rerun()


def _move(course: CourseView, log: Log, chosen: pd.DataFrame, *, is_whole: bool) -> None:
    source = chosen.task.iloc[0]
    targets = {
        task: f"{task}. {title}"
        for task, title in zip(log.tasks.task, log.tasks.title, strict=True)
        if task != source
    }
    if not is_whole:
        targets[_NEW_TASK] = "A new task"
    target = st.selectbox(
        "Into", targets, None, targets.__getitem__, key=f"into-{course.record.revision}", width=360
    )
    if st.button("Merge the tasks" if is_whole else "Move there", disabled=target is None):
        searches = log.searches
        joined = pd.concat([searches[searches.task == target], chosen])
        left_behind = searches[searches.task == source].drop(chosen.index)
        course.correct.regroup(log.student, [joined, left_behind])
        st.session_state.pop("node", None)
        st.rerun()


def _remove(course: CourseView, log: Log, chosen: pd.DataFrame) -> None:
    words = st.selectbox(
        "Search", chosen["query"].unique(), key=f"private-{course.record.revision}", width=420
    )
    markup.quiet("It goes for good, with the pages opened from it, and later uploads will not bring it back.")
    if st.button("Remove for good", type="primary"):
        course.correct.remove_search(log.student, words)
        st.rerun()


def tree_score(course: CourseView, log: Log) -> None:
    scores = course.tree_scores()
    given = scores.score[(scores.student == log.student) & (scores.assignment == log.assignment)]
    score = int(given.iloc[-1]) if len(given) else None
    key = f"tree-score-{course.students.key[log.student]}-{log.assignment}-{score}"
    st.segmented_control(
        "Does this tree match what the student was doing?",
        _SCORES,
        default=score,
        format_func=_SCORES.__getitem__,
        key=key,
        on_change=lambda: course.correct.score_tree(log.student, log.assignment, st.session_state[key]),
    )
