"""Downloads of students' data. Streamlit's own would go to anyone who has the link."""

import asyncio
import hmac
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from studytrail.engine.errors import StudytrailError
from studytrail.engine.exporting.files import Files, current_file
from studytrail.engine.viewing.course import CourseView

from ..ui import markup, visitor
from . import jobs, passes
from .sign_in import sign_in

Maker = Callable[[Files], bytes]

_MOST_OFFERS = 5000
_WAIT_SECONDS = 0.1
_REFUSAL = "This link is not yours, or is out of date. Open the page again."
_FAILURE = "The course has changed and its analysis failed, so no file was made. Its pages say what to do."
_secret = secrets.token_bytes(32)
_changing = threading.Lock()


@dataclass(frozen=True)
class _Offer:
    store: Path
    course_key: str
    teacher: str | None
    pass_: str | None
    name: str
    hides_names: bool
    make: Maker


_offers: dict[str, _Offer] = {}


def offer(course: CourseView, label: str, name: str, make: Maker) -> None:
    """A link to a file that is made when it is asked for. `name` is ours, and says what the file holds."""
    offered = _Offer(
        course.store, course.record.key, course.visitor, visitor.own_pass(), name, course.hides_names, make
    )
    identity = f"{offered.pass_} {offered.store} {offered.course_key} {course.hides_names} {name}"
    token = hmac.new(_secret, identity.encode(), "sha256").hexdigest()
    with _changing:
        _offers.pop(token, None)
        _offers[token] = offered
        if len(_offers) > _MOST_OFFERS:
            del _offers[next(iter(_offers))]
    # A tab of its own shows the wait, or why there is no file, and closes itself when the file comes.
    link = '<a class="trail-download" href="/download/{}" target="_blank">{}</a>'
    st.html(markup.each(link, [(token, label)]), width="content")


async def download(request: Request) -> Response:
    """Waits for the analysis if the course has changed, holding neither the store nor a thread meanwhile."""
    offered = _offers.get(request.path_params["token"])
    while offered and _is_for(offered, request) and not await request.is_disconnected():
        try:
            outcome = await run_in_threadpool(_file_or_job, offered)
        except StudytrailError:
            break
        if isinstance(outcome, bytes):
            headers = {
                "Content-Disposition": f'attachment; filename="{offered.name}"',
                "Cache-Control": "no-store",
            }
            return Response(outcome, headers=headers, media_type="application/octet-stream")
        while outcome.is_running():
            await asyncio.sleep(_WAIT_SECONDS)
        if outcome.failure:
            return PlainTextResponse(_FAILURE, 503)
    return PlainTextResponse(_REFUSAL, 403)


def _is_for(offered: _Offer, request: Request) -> bool:
    """With sign-in, a link works only in the sign-in that it was made for, and never without its cookie."""
    if sign_in() is None:
        return True
    return passes.holds(offered.pass_) and offered.pass_ == passes.pass_of(request.cookies)


def _file_or_job(offered: _Offer) -> bytes | jobs.Job:
    """The file, or the analysis that it must wait for."""
    found = current_file(
        offered.store, offered.course_key, offered.teacher, offered.make, hides_names=offered.hides_names
    )
    if isinstance(found, bytes):
        return found
    return jobs.job_for(jobs.Order(offered.store, found.name), found.revision)
