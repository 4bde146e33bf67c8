"""A store's courses, cached for every visitor until the store's file changes."""

from pathlib import Path

import streamlit as st

from studytrail.engine.viewing import course as viewing
from studytrail.engine.viewing.cache import Host
from studytrail.engine.viewing.course import CourseView

from . import visitor

_WAITING = "Waiting for the store, which an import or an analysis is using…"


def courses_in(store: Path) -> list[CourseView]:
    if not store.exists():
        return []
    state = store.stat()
    return _courses_in(store, (state.st_mtime_ns, state.st_size, state.st_ino))


def forget() -> None:
    """After a write of our own. Some file systems keep times too coarsely to show it."""
    _courses_in.clear()


# Each teacher's demo is a store too.
@st.cache_resource(max_entries=16, show_spinner=_WAITING)
def _courses_in(store: Path, state: tuple[int, ...]) -> list[CourseView]:
    return viewing.courses_in(store, Host(visitor.teacher, forget, lambda: st.spinner(_WAITING)))
