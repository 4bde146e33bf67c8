"""The web application: `streamlit run dashboard/app.py`, or `studytrail serve`."""

import logging
import os
import threading
import traceback
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route

from studytrail.dashboard.failures import show_failure
from studytrail.dashboard.files import download
from studytrail.dashboard.guard import OwnPagesOnly
from studytrail.dashboard.sign_in import sign_in


def vis_network(_: Request) -> FileResponse:
    """The copy of vis-network that pyvis ships. pyvis's own page would fetch it from a CDN."""
    spec = find_spec("pyvis")
    assert spec and spec.origin
    return FileResponse(
        Path(spec.origin).parent / "lib/vis-9.1.2/vis-network.min.js", media_type="text/javascript"
    )


def without_details(record: logging.LogRecord) -> bool:
    """An error's text may quote a student's, so the log has only its kind and place."""
    if record.exc_info and record.exc_info[0]:
        places = "".join(
            f"\n  {frame.filename}:{frame.lineno}" for frame in traceback.extract_tb(record.exc_info[2])
        )
        record.msg, record.args, record.exc_info = f"{record.exc_info[0].__name__}{places}", None, None
    return True


os.umask(0o077)
for name in ("streamlit.error_util", "uvicorn.error"):
    logging.getLogger(name).addFilter(without_details)
# pyvis loads IPython, which takes longer than any page: do it while the browser starts.
threading.Thread(target=import_module, args=["pyvis.network"], daemon=True).start()
app = st.App(
    Path(__file__).with_name("shell.py"),
    routes=[Route("/vendor/vis-network.js", vis_network), Route("/download/{token}", download)],
    middleware=[Middleware(OwnPagesOnly)],
    secrets={"auth": shared.auth} if (shared := sign_in()) else None,
    on_script_error=show_failure,
)
