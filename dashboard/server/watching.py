"""Telling open tabs that their sign-in has ended, and ending it for a teacher who is taken off a course."""

import asyncio
import logging
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import streamlit as st
from starlette.websockets import WebSocket, WebSocketDisconnect

from studytrail.engine.location import store_path
from studytrail.engine.viewing.cache import Host
from studytrail.engine.viewing.course import courses_in

from ..ui import markup
from . import passes

_EVERY_SECONDS = 0.4
_AFTER_FAILURE_SECONDS = 5


@dataclass
class _Visit:
    """What one sign-in has been given, in all its tabs. `token` is of no use but to hear that it has ended."""

    teacher: str
    course_keys: frozenset[str] = frozenset()
    token: str = field(default_factory=lambda: secrets.token_hex(16))


_visits: dict[str, _Visit] = {}


def watch(pass_: str, teacher: str, course_keys: set[str]) -> None:
    """Have this tab reload when its sign-in ends, which it does if the teacher loses one of these courses."""
    visit = _visits.setdefault(pass_, _Visit(teacher))
    visit.course_keys |= course_keys
    _draw(visit.token)


def stop_watching() -> None:
    _draw("")


def _draw(token: str) -> None:
    component = st.components.v2.component(
        "watch", js=markup.asset("watch.js"), css=".st-key-watch { display: none; }", isolate_styles=False
    )
    component(data=token, key="watch")


async def tell_when_ended(socket: WebSocket) -> None:
    """A token from before a restart is unknown, so that tab reloads too, and is checked afresh."""
    token = socket.query_params.get("token")
    pass_ = next((pass_ for pass_, visit in _visits.copy().items() if visit.token == token), None)
    await socket.accept()
    while passes.holds(pass_):
        with suppress(TimeoutError):
            # A tab says nothing, so whatever comes is its leaving.
            await asyncio.wait_for(socket.receive(), _EVERY_SECONDS)
            return
    with suppress(WebSocketDisconnect):
        await socket.send_text("ended")
        await socket.close()


def sign_out_removed_teachers() -> None:
    """Runs as long as the server, since the command line and a restore also change who teaches what."""
    while True:
        time.sleep(_EVERY_SECONDS)
        try:
            _check_visits(store_path())
        except Exception:
            logging.getLogger(__name__).exception("The teachers could not be read")
            time.sleep(_AFTER_FAILURE_SECONDS)


def _check_visits(store: Path) -> None:
    # Taken before the store is read, or a teacher who has only just been added would seem removed.
    given = {pass_: (visit.teacher, visit.course_keys) for pass_, visit in _visits.copy().items()}
    if not given or not store.exists():
        return
    state = store.stat()
    teachers = _teachers_by_course(store, (state.st_mtime_ns, state.st_size, state.st_ino))
    for pass_, (teacher, course_keys) in given.items():
        if any(teacher not in teachers[key] for key in course_keys & teachers.keys()):
            passes.end(pass_)
        if not passes.holds(pass_):
            del _visits[pass_]


@lru_cache(maxsize=1)
def _teachers_by_course(store: Path, state: tuple[int, ...]) -> dict[str, frozenset[str]]:
    return {course.record.key: course.teachers for course in courses_in(store, Host())}
