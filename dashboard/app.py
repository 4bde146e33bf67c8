"""The web application: `streamlit run dashboard/app.py`, or `studytrail serve`."""

import os
import threading
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import BaseRoute, Route, WebSocketRoute

from studytrail.dashboard import shell
from studytrail.dashboard.server import watching
from studytrail.dashboard.server.door import SignedInOnly
from studytrail.dashboard.server.downloads import download
from studytrail.dashboard.server.guard import OwnPagesOnly
from studytrail.dashboard.server.logs import keep_error_texts_out
from studytrail.dashboard.server.sign_in import sign_in
from studytrail.dashboard.ui.failures import show_failure


def vis_network(_: Request) -> FileResponse:
    """The copy of vis-network that pyvis ships. pyvis's own page would fetch it from a CDN."""
    spec = find_spec("pyvis")
    assert spec and spec.origin
    return FileResponse(
        Path(spec.origin).parent / "lib/vis-9.1.2/vis-network.min.js", media_type="text/javascript"
    )


os.umask(0o077)
keep_error_texts_out()
# pyvis loads IPython, which takes longer than any page: do it while the browser starts.
threading.Thread(target=import_module, args=["pyvis.network"], daemon=True).start()
routes: list[BaseRoute] = [Route("/vendor/vis-network.js", vis_network), Route("/download/{token}", download)]
middleware = [Middleware(OwnPagesOnly)]
if shared := sign_in():
    routes.append(WebSocketRoute("/watch", watching.tell_when_ended))
    middleware.append(Middleware(SignedInOnly, settings=shared))
    threading.Thread(target=watching.sign_out_removed_teachers, daemon=True).start()
app = st.App(
    shell.draw,
    routes=routes,
    middleware=middleware,
    secrets={"auth": shared.auth} if shared else None,
    on_script_error=show_failure,
)
