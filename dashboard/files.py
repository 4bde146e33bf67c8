"""Downloads of students' data. Streamlit's own would go to anyone who has the link."""

import hashlib
import hmac
import secrets
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import IO

import streamlit as st
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from studytrail.dashboard import markup
from studytrail.dashboard.stored import StoredCourse
from studytrail.engine.errors import StudytrailError
from studytrail.engine.store import courses, decisions
from studytrail.engine.store.connection import Connection, reading

Writer = Callable[[Connection, courses.CourseRecord, IO[bytes]], object]

_MOST_OFFERS = 5000
_secret, _changing = secrets.token_bytes(32), threading.Lock()


@dataclass(frozen=True)
class _Offer:
    store: Path
    course_key: str
    teacher: str | None
    cookie: bytes
    name: str
    write: Writer


_offers: dict[str, _Offer] = {}


def offer(course: StoredCourse, label: str, name: str, write: Writer) -> None:
    """A link to a file that is made when it is asked for. `name` is ours, and says what the file holds."""
    made = _Offer(
        course.store, course.record.key, course.visitor, _sign_in_cookie(st.context.cookies), name, write
    )
    token = hmac.new(
        _secret, made.cookie + f"{made.course_key} {course.hides_names} {name}".encode(), "sha256"
    ).hexdigest()
    with _changing:
        _offers.pop(token, None)
        _offers[token] = made
        if len(_offers) > _MOST_OFFERS:
            del _offers[next(iter(_offers))]
    st.html(
        markup.each('<a class="trail-download" href="/download/{}" download>{}</a>', [(token, label)]),
        width="content",
    )


def download(request: Request) -> Response:
    made, content = _offers.get(request.path_params["token"]), BytesIO()
    refusal = PlainTextResponse("This link is not yours, or is out of date. Open the page again.", 403)
    if made is None or (
        made.teacher and not hmac.compare_digest(made.cookie, _sign_in_cookie(request.cookies))
    ):
        return refusal
    try:
        with reading(made.store) as connection:
            course = next(
                (one for one in courses.every_course(connection) if one.key == made.course_key), None
            )
            if course is None:
                return refusal
            decisions.require_teacher(connection, course.id, made.teacher)
            made.write(connection, course, content)
    except StudytrailError:
        return refusal
    headers = {"Content-Disposition": f'attachment; filename="{made.name}"', "Cache-Control": "no-store"}
    return Response(content.getvalue(), headers=headers, media_type="application/octet-stream")


def _sign_in_cookie(cookies: Mapping[str, str]) -> bytes:
    """Streamlit checked this cookie when the page opened, so the same one is the same teacher."""
    parts = sorted((name, value) for name, value in cookies.items() if name.startswith("_streamlit_user"))
    return hashlib.sha256(repr(parts).encode()).digest()
