"""Middleware that lets nothing reach a shared dashboard without a sign-in that still holds."""

import re
from urllib.parse import quote, unquote, urlencode

from markupsafe import Markup
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, cookie_parser
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.user_info import generate_login_redirect_url

from ..ui import markup
from . import passes
from .sign_in import SignIn

SIGN_IN_PATH = "/sign-in"
_CALLBACK_PATH = "/oauth2callback"
# None of these gives out anything about a course.
_OPEN_PATHS = ("/auth/login", "/auth/logout", _CALLBACK_PATH, "/_stcore/health", "/watch")
_PAGE = re.compile(r"/[a-z_]*(\?[!-~]{0,1000})?")
_RETURN_COOKIE = "studytrail_return"
_REFUSED: Message = {"type": "websocket.close", "code": 1008}


class SignedInOnly:
    def __init__(self, app: ASGIApp, settings: SignIn) -> None:
        self._app = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        request = HTTPConnection(scope)
        pass_ = passes.pass_of(request.cookies)

        async def send_noting_cookies(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._note_sign_in(request, MutableHeaders(scope=message))
                self._keep_cookies_to_https(message)
            await send(message)

        async def receive_while_signed_in() -> Message:
            # Streamlit runs callbacks and fragments without the page's own check, so they are stopped here.
            message = await receive()
            if message["type"] == "websocket.receive" and not passes.holds(pass_):
                await send(_REFUSED)
                return {"type": "websocket.disconnect", "code": _REFUSED["code"]}
            return message

        if scope["path"] in _OPEN_PATHS:
            await self._app(scope, receive, send_noting_cookies)
        elif scope["type"] == "http" and scope["path"] == SIGN_IN_PATH:
            await _to_provider(request)(scope, receive, send_noting_cookies)
        elif passes.holds(pass_):
            await self._app(scope, receive_while_signed_in, send_noting_cookies)
        elif scope["type"] == "websocket":
            await send(_REFUSED)
        else:
            await _sign_in_page(request)(scope, receive, send)

    def _note_sign_in(self, request: HTTPConnection, headers: MutableHeaders) -> None:
        """Where a response replaces or deletes the sign-in cookie, the old one's pass ends."""
        cookies = cookie_parser("; ".join(line.partition(";")[0] for line in headers.getlist("set-cookie")))
        if not any(map(passes.IDENTITY_COOKIE.fullmatch, cookies)):
            return
        passes.end(passes.pass_of(request.cookies))
        new_pass = passes.pass_of(cookies)
        if new_pass and request.scope["path"] == _CALLBACK_PATH:
            passes.issue(new_pass)
            wanted = unquote(request.cookies.get(_RETURN_COOKIE, ""))
            headers["location"] = self._settings.origin + _own_page(wanted)
            headers.append("set-cookie", f"{_RETURN_COOKIE}=; Max-Age=0; Path={_CALLBACK_PATH}")

    def _keep_cookies_to_https(self, message: Message) -> None:
        """Streamlit does not mark its cookies Secure, so a browser would send them over plain HTTP too."""
        if self._settings.origin.startswith("https:"):
            message["headers"] = [
                (name, value + b"; Secure" if name == b"set-cookie" else value)
                for name, value in message["headers"]
            ]


def _own_page(link: str) -> str:
    return link if _PAGE.fullmatch(link) else "/"


def _sign_in_page(request: HTTPConnection) -> Response:
    link = request.scope["path"]
    is_page = request.scope["method"] in ("GET", "HEAD") and _PAGE.fullmatch(link)
    if query := request.scope["query_string"].decode("latin-1"):
        link = f"{link}?{query}"
    page = Markup(markup.asset("sign_in.html")).format(
        style=Markup(markup.asset("sign_in.css")),
        link=f"{SIGN_IN_PATH}?{urlencode({'next': _own_page(link)})}",
    )
    return HTMLResponse(page, 200 if is_page else 403, {"Cache-Control": "no-store"})


def _to_provider(request: HTTPConnection) -> Response:
    """The provider sends everyone back to one address, so a cookie remembers the page that was wanted."""
    response = RedirectResponse(generate_login_redirect_url("default"), 302, {"Cache-Control": "no-store"})
    wanted = _own_page(request.query_params.get("next", ""))
    response.set_cookie(
        _RETURN_COOKIE, quote(wanted, safe=""), max_age=3600, path=_CALLBACK_PATH, httponly=True
    )
    return response
