"""Middleware that keeps the dashboard, and the browser showing it, to its own address."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .sign_in import LOOPBACK, sign_in

# Of the one line of script in Streamlit's own page. Should that line change, the browser refuses to run it.
_STREAMLITS_SCRIPT = "sha256-THxz9J9+wf7rhwR2YkXJoSZ13UCmYyC+3lNDv2+8ugA="
_HEADERS = {
    # A second line of defence: should a student's text ever be taken for markup, it can still fetch nothing.
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; "
        f"script-src 'self' blob: 'wasm-unsafe-eval' '{_STREAMLITS_SCRIPT}'; "
        "img-src 'self' data: blob:; font-src 'self' data:; object-src 'none'; base-uri 'self'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}


class OwnPagesOnly:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] == "lifespan" or _is_ours(scope):
            await self._app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse("Studytrail answers only its own pages.", 403)(scope, receive, send)


def _is_ours(scope: Scope) -> bool:
    """Another site's page is turned away here. Streamlit would first look up this computer's public address."""
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if shared := sign_in():
        is_return = scope["path"] == "/oauth2callback"
        return host == urlsplit(shared.origin).netloc and (
            is_return or headers.get("origin", shared.origin) == shared.origin
        )
    client_address, _ = scope.get("client") or ("", 0)
    try:
        is_local = urlsplit(f"//{host}").hostname in LOOPBACK and client_address in LOOPBACK
    except ValueError:
        return False
    return is_local and headers.get("origin", f"http://{host}") == f"http://{host}"
